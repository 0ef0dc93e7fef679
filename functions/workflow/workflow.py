"""Does one step for a state machine: a run's, of the Workflow in template.yaml, or the check in watcher.asl.json."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from minutewise.service.runs import automatic, steps
from minutewise.service.runs.watcher import Check
from minutewise.service.telemetry import logger, redact_errors


@redact_errors
def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    if event["step"] == "check":
        automatic.check(msgspec.convert(event["check"], Check))
        return {}
    logger.info("step", run=event["run"], step=event["step"])
    return asdict(steps.perform(msgspec.convert(event, steps.Task)))
