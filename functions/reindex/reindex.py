"""Walks the bucket and the table, handing each key to the ingest function."""

from typing import Any

import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext

from minutewise.service.ingest.reindex import Step, walk
from minutewise.service.telemetry import redact_errors

# The ingest function, for which each batch waits, may run for five minutes.
SPARE_MILLISECONDS = 330_000


@redact_errors
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    walk(msgspec.convert(event, Step), lambda: context.get_remaining_time_in_millis() > SPARE_MILLISECONDS)
