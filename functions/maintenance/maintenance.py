"""Runs on a schedule: starts the reindex that an upgrade needs, and deletes what spaces no longer keep."""

from aws_lambda_powertools.utilities.typing import LambdaContext

from minutewise.service.access import audit, spaces
from minutewise.service.access.scope import SYSTEM, Scope
from minutewise.service.changes import retention
from minutewise.service.ingest import reindex
from minutewise.service.storage import reindexing
from minutewise.service.telemetry import redact_errors

SPARE_MILLISECONDS = 60_000


@redact_errors
def handler(event: object, context: LambdaContext) -> None:
    if reindexing.needs_upgrade() and not reindexing.token_of(reindexing.ALL_SPACES):
        reindex.start()
    for space, days in spaces.retention_days().items():
        scope = Scope(space, SYSTEM)
        for meeting in retention.expire(
            scope, days, lambda: context.get_remaining_time_in_millis() > SPARE_MILLISECONDS
        ):
            audit.record(scope, audit.Action.DELETE, meeting, f"older than {days} days")
