"""The workflow's steps. States carry a run's id and small numbers; everything else goes through the working bucket."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from minutewise.errors import InputError
from minutewise.service import events
from minutewise.service.index import merging
from minutewise.service.runs import analysed, garbage, pieces, planning, records, results, texts
from minutewise.service.runs.planning import Plan, Request
from minutewise.service.runs.records import Run
from minutewise.service.storage import revision, workspace
from minutewise.service.telemetry import QuietError, measure


class Failure(Struct, frozen=True, rename="pascal"):
    """Step Functions names the error, and wraps what Lambda said of it in JSON."""

    error: str
    cause: str = ""

    @property
    def message(self) -> str:
        try:
            return str(msgspec.json.decode(self.cause)["errorMessage"]) or self.error
        except (KeyError, TypeError, ValueError):
            return self.error


class Task(Struct, frozen=True):
    """`run` is a space and an id, and `number` that of a batch or a piece."""

    step: str
    run: str
    number: int = 0
    error: Failure | None = None


class Outcome(Struct, frozen=True):
    """What the state machine needs to know. Only planning has anything to tell."""

    ready: bool = True
    batches: list[int] = []
    pieces: list[int] = []


class RunEndedError(QuietError):
    """The run has failed for good, so the state machine does not retry."""


def perform(task: Task) -> Outcome:
    """Do one step of a run. Every step can be repeated."""
    run = records.get(*task.run.split("/"))
    if task.step == "close":
        _close(run, task.error)
        return Outcome()
    stage, step = _STEPS[task.step]
    run = records.advance(run, stage=stage)
    if run.status == records.RUNNING:
        try:
            return step(run, task.number) or Outcome()
        except InputError as error:
            records.finish(run, str(error))
    elif run.status == records.SUCCEEDED:
        return Outcome()
    raise RunEndedError


def _plan(run: Run, _: int) -> Outcome:
    request = workspace.read(run.request_key, Request)
    if request.waits and not texts.are_indexed(run.space, request.meetings, run.started_at, run.age):
        return Outcome(ready=False)
    # Read before the texts are, so that any later change marks the result as stale.
    run = records.advance(run, revision=revision.current(run.space))
    if not merging.merge(run.space):
        return Outcome(ready=False)
    workspace.save(run.work("plan"), plan := planning.plan(run, request))
    return Outcome(batches=list(range(len(plan.batches))), pieces=list(range(len(plan.pieces))))


def _extract(run: Run, batch: int) -> None:
    plan = _plan_of(run)
    for _ in analysed.load(run.space, plan, plan.batches[batch]):
        pass


def _publish(run: Run, _: int) -> None:
    plan = _plan_of(run)
    # A repeated step must not put back what another run has scrubbed since.
    if not results.is_written(run):
        pieces.join(run, plan)
    garbage.collect(run)
    records.finish(run, texts=sum(results.manifest(run).sizes.values()), is_large=bool(plan.manifest.rebuilt_at))


def _close(run: Run, failure: Failure | None) -> None:
    """The last step of every run, which comes with a failure when another step has run out of retries."""
    if failure:
        garbage.collect(run)
        run = records.finish(run, f"The run failed during {run.stage}: {failure.message}. Start another run.")
    folders = [f"work/{run.path}/"] + [f"{results.prefix(run.space)}{run.id}/"] * (run.status == records.FAILED)
    workspace.delete([key for folder in folders for key in workspace.listing(folder)])
    events.run_finished(
        {name: getattr(run, name) for name in ("space", "id", "status", "method", "default", "texts", "cause")}
    )
    measure(RunSeconds=run.age, RunFailures=run.status == records.FAILED)


def _plan_of(run: Run) -> Plan:
    plan: Plan = workspace.restore(run.work("plan"))
    return plan


_STEPS: dict[str, tuple[str, Callable[[Run, int], Outcome | None]]] = {
    "plan": ("planning", _plan),
    "extract": ("stop-word elimination", _extract),
    "eliminate": ("stop-word elimination", lambda run, piece: pieces.eliminate(run, _plan_of(run), piece)),
    "cluster": ("clustering", pieces.cluster),
    "compare": ("similarity", lambda run, piece: pieces.compare(run, _plan_of(run), piece)),
    "publish": ("publishing", _publish),
}
