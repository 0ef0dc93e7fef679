"""The state of the stack, and its recovery."""

import os
from http import HTTPStatus

from parameters import Cursor, Limit
from routing import app, route

from minutewise import answers
from minutewise.service import settings
from minutewise.service.access.scope import Caller, Permission, Scope
from minutewise.service.aws import resource
from minutewise.service.ingest import backlog, invoking, reindex
from minutewise.service.queries import files
from minutewise.service.storage import reindexing

SPARE_MILLISECONDS = 10_000


@route("GET /status", None, "Where the stack keeps things")
def get_status(caller: Caller) -> answers.Status:
    indexing = reindexing.needs_upgrade() or reindexing.is_under_way(reindexing.ALL_SPACES)
    # The backlog is that of all spaces.
    waiting = backlog.length() if caller.is_admin else 0
    region, seconds = os.environ["AWS_REGION"], settings.interval_seconds()
    return answers.Status(resource("BUCKET"), resource("TABLE"), region, seconds, indexing + waiting)


@route("GET /problems", Permission.READ, "The files that could not be read or were passed over, and why")
def list_problems(scope: Scope, start: Cursor = "", limit: Limit = 100) -> answers.Problems:
    return files.problems(scope, start, limit)


@route("POST /reindex", Permission.ADMINISTER, "Rebuild the table from the bucket", status=HTTPStatus.ACCEPTED)
def start_reindex() -> answers.Started:
    reindex.start()
    return answers.Started(started=True)


@route("GET /failures", Permission.ADMINISTER, "How many events have exhausted their retries")
def count_failures() -> answers.Failures:
    return answers.Failures(backlog.length("FAILURES"))


@route("POST /failures/retry", Permission.ADMINISTER, "Replay those events; call again while `more` is true")
def retry_failures() -> answers.Replayed:
    return invoking.replay_failures(lambda: app.lambda_context.get_remaining_time_in_millis() > SPARE_MILLISECONDS)
