"""A run's row in the table. It names no meeting, so that it can outlive them."""

import secrets
import time
from datetime import UTC, datetime
from typing import Any, Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from minutewise.errors import NotFoundError
from minutewise.service.aws import client, resource
from minutewise.service.storage import table

RUNNING: Final = "running"
SUCCEEDED: Final = "succeeded"
FAILED: Final = "failed"
NEVER_STARTED = "The workflow never started; start another run."

# Between a run's row and its execution lies one API request, which lasts 30 s at most.
_STARTING_SECONDS = 60


class Run(Struct, frozen=True):
    space: str
    id: str
    method: str
    # Whether the run takes all meetings by the default method, and so gives the space's related minutes.
    default: bool
    started: str
    status: Literal["running", "succeeded", "failed"] = RUNNING
    stage: str = "starting"
    finished: str | None = None
    cause: str | None = None
    texts: int = 0
    revision: str = ""
    # Whether the next run may update this result, and share its files.
    is_large: bool = False

    @property
    def path(self) -> str:
        """What names the run in the workflow's states, and its folder of working files."""
        return f"{self.space}/{self.id}"

    @property
    def request_key(self) -> str:
        return f"work/{self.path}/request.json.gz"

    def work(self, name: str) -> str:
        """The key of a value that passes between the run's steps."""
        return f"work/{self.path}/{name}.pickle"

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


def observed(run: Run) -> Run:
    """The run, as failed if its execution ended without being able to say so. Nothing is written."""
    if not (cause := _unreported_end(run)):
        return run
    # It may have finished after its row was read.
    run = get(run.space, run.id)
    return run if run.finished else replace(run, status=FAILED, finished=_now(), cause=cause)


def reconcile(run: Run) -> Run:
    """As `observed`, and the row is brought in line."""
    cause = _unreported_end(run)
    return finish(run, cause) if cause else run


def _unreported_end(run: Run) -> str | None:
    if run.status != RUNNING:
        return None
    workflows = client("stepfunctions")
    execution = f"{resource('WORKFLOW').replace(':stateMachine:', ':execution:')}:{run.id}"
    try:
        status = workflows.describe_execution(executionArn=execution)["status"]
    except workflows.exceptions.ExecutionDoesNotExist:
        return None if run.age < _STARTING_SECONDS else NEVER_STARTED
    return None if status == "RUNNING" else f"The workflow ended as {status}; start another run."


def forget(runs: list[Run]) -> None:
    table.delete_all((f"runs#{run.space}", run.id) for run in runs)


def _item(run: Run) -> table.Item:
    return {"pk": f"runs#{run.space}", "sk": run.id, "run_status": run.status, "run": table.as_json(run)}


def _run(item: table.Item) -> Run:
    return msgspec.json.decode(item["run"], type=Run)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
