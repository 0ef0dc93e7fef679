"""A run's row in the table. It names no meeting, so that it can outlive them."""

import json
import secrets
import time
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any, Final, Literal

from minutewise.errors import NotFoundError
from minutewise.service.aws import client, resource
from minutewise.service.storage import table

RUNNING: Final = "running"
SUCCEEDED: Final = "succeeded"
FAILED: Final = "failed"
NEVER_STARTED = "The workflow never started; start another run."

# Between a run's row and its execution lies one API request, which lasts 30 s at most.
_STARTING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Run:
    space: str
    id: str
    method: str
    # Whether the run takes all meetings by the default method, and so gives the stack's related minutes.
    default: bool
    started: str
    status: Literal["running", "succeeded", "failed"] = RUNNING
    stage: str = "starting"
    finished: str | None = None
    cause: str | None = None
    texts: int = 0
    revision: str = ""
    shelves: int = 0

    @property
    def path(self) -> str:
        """What names the run in the workflow's states, and its folder of working files."""
        return f"{self.space}/{self.id}"

    @property
    def started_at(self) -> float:
        return datetime.fromisoformat(self.started).timestamp()

    @property
    def age(self) -> float:
        return time.time() - self.started_at


def create(space: str, method: str, default: bool) -> Run:
    # Ids sort by time, and are also the names of executions, which must not repeat for 90 days.
    run = Run(space, f"{time.time_ns() // 1_000_000:012x}-{secrets.token_hex(4)}", method, default, _now())
    table.put(_item(run))
    return run


def get(space: str, run_id: str) -> Run:
    if not (item := table.get((f"runs#{space}", run_id))):
        raise NotFoundError("There is no such run; only the newest ones are kept.")
    return _run(item)


def newest_first(space: str) -> list[Run]:
    return [_run(item) for item in table.query(f"runs#{space}", backwards=True)]


def published(runs: list[Run]) -> Run | None:
    return next((run for run in runs if run.default and run.status == SUCCEEDED), None)


def advance(run: Run, **changes: Any) -> Run:
    """Change a run that is still running, and return it as it then is. A finished run never changes."""
    changed = replace(run, **changes)
    if table.put(_item(changed), "run_status = :running", running=RUNNING):
        return changed
    return get(run.space, run.id)


def finish(run: Run, cause: str | None = None, **changes: Any) -> Run:
    return advance(run, status=FAILED if cause else SUCCEEDED, finished=_now(), cause=cause, **changes)


def settled(run: Run) -> Run:
    """The run, marked as failed if its execution ended without being able to say so."""
    if run.status != RUNNING:
        return run
    workflows = client("stepfunctions")
    execution = f"{resource('WORKFLOW').replace(':stateMachine:', ':execution:')}:{run.id}"
    try:
        status = workflows.describe_execution(executionArn=execution)["status"]
    except workflows.exceptions.ExecutionDoesNotExist:
        return run if run.age < _STARTING_SECONDS else finish(run, NEVER_STARTED)
    return run if status == "RUNNING" else finish(run, f"The workflow ended as {status}; start another run.")


def forget(runs: list[Run]) -> None:
    table.delete_all((f"runs#{run.space}", run.id) for run in runs)


def _item(run: Run) -> table.Item:
    return {"pk": f"runs#{run.space}", "sk": run.id, "run_status": run.status, "run": json.dumps(asdict(run))}


def _run(item: table.Item) -> Run:
    return Run(**json.loads(item["run"]))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
