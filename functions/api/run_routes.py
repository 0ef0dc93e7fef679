"""Runs of the workflow, and what they found."""

from http import HTTPStatus
from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Path
from msgspec import Meta, Struct
from parameters import Id, Name, ResultCursor
from routing import route

from minutewise import limits
from minutewise.answers import Entities, Proposals, Related, Run, Runs, Stored, Threads
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.changes import proposals
from minutewise.service.runs import answers, names, requests
from minutewise.service.storage.keys import checked_id, name_of

READ = Permission.READ


class RunRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `meetings` the run takes them all, and without `method` the best one.

    In a large space it relates only what has changed, unless it is to `rebuild`.
    """

    meetings: Annotated[list[str], Meta(min_length=1, max_length=limits.RUN_NAMED_MEETINGS)] | None = None
    method: Annotated[str, Meta(max_length=40)] | None = None
    rebuild: bool = False


@route("POST /runs", Permission.EDIT, "Start a run", status=HTTPStatus.ACCEPTED)
def start_run(scope: Scope, request: RunRequest) -> Run:
    meetings = request.meetings and [checked_id(name_of(meeting)) for meeting in request.meetings]
    return requests.start(scope, meetings, request.method, request.rebuild)


@route("GET /runs", READ, "The newest runs")
def list_runs(scope: Scope) -> Runs:
    return requests.recent(scope)


@route("GET /runs/<id>", READ, "A run's progress, result or cause of failure")
def get_run(scope: Scope, id: Annotated[str, Path(max_length=200)], start: ResultCursor = "") -> Run:
    return requests.status(scope, id, start)


@route("GET /meetings/<id>/related", READ, "What relates to a meeting's texts, from the newest default run")
def get_related(scope: Scope, id: Id, start: ResultCursor = "") -> Related:
    return answers.related(scope, id, start)


@route("GET /related", READ, "The same for every meeting")
def list_related(scope: Scope, start: ResultCursor = "") -> Related:
    return answers.archive(scope, start)


@route("GET /threads", READ, "Groups of related texts across meetings")
def list_threads(scope: Scope, start: ResultCursor = "") -> Threads:
    return answers.threads(scope, start)


@route("GET /entities", READ, "The most telling entities, each with the spellings heard")
def list_entities(scope: Scope, start: ResultCursor = "") -> Entities:
    return answers.entities(scope, start)


@route("GET /entities/vocabulary", READ, "An Amazon Transcribe custom vocabulary", media_types=("text/plain",))
def get_vocabulary(scope: Scope, language: Name = None) -> Response[str]:
    return Response(HTTPStatus.OK, "text/plain; charset=utf-8", names.custom_vocabulary(scope, language))


@route("GET /proposals", READ, "Names for the glossary, each with what it was misheard as")
def list_proposals(scope: Scope) -> Proposals:
    return names.proposals(scope)


@route("POST /proposals/accept", Permission.EDIT, "Add a name and its mishearings to the glossary")
def accept_proposal(scope: Scope, request: proposals.Decision) -> Stored:
    return proposals.accept(scope, request)


@route("POST /proposals/reject", Permission.EDIT, "Never propose a name again")
def reject_proposal(scope: Scope, request: proposals.Decision) -> Stored:
    return proposals.reject(scope, request)
