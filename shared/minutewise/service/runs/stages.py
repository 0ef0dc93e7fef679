"""The workflow's steps. States carry a run's id and small numbers; everything else goes through the working bucket."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from minutewise import minutes
from minutewise.errors import InputError
from minutewise.service import events, settings
from minutewise.service.aws import in_parallel
from minutewise.service.index import merging
from minutewise.service.runs import records, results, texts
from minutewise.service.runs.records import Run
from minutewise.service.storage import revision, workspace
from minutewise.service.storage.keys import GLOSSARY, IGNORE
from minutewise.service.telemetry import QuietError, measure

TEXTS_PER_BATCH = 250
TEXTS_PER_BLOCK = 1_000

State = dict[str, Any]


class RunEndedError(QuietError):
    """The run has failed for good, so the state machine does not retry."""


def perform(state: State) -> State:
    """Do one step of a run. Every step can be repeated."""
    run = records.get(*state["run"].split("/"))
    if state["step"] == "close":
        return _close(run, state)
    stage, step = _STEPS[state["step"]]
    run = records.advance(run, stage=stage)
    if run.status == records.RUNNING:
        try:
            return step(run, state)
        except InputError as error:
            records.finish(run, str(error))
    elif run.status == records.SUCCEEDED:
        return {}
    raise RunEndedError


def _plan(run: Run, _: State) -> State:
    meetings = workspace.read(f"work/{run.path}/request.json.gz")
    if not texts.are_indexed(run.space, meetings, run.started_at, run.age):
        return {"ready": False}
    # Read before the texts are, so that any later change marks the result as stale.
    records.advance(run, revision=revision.current(run.space))
    if not merging.merge(run.space):
        return {"ready": False}
    batches, room = list[list[str]](), 0
    for meeting, size in texts.sizes(run.space, meetings, run.method).items():
        if room <= 0:
            batches.append([])
            room = TEXTS_PER_BATCH
        batches[-1].append(meeting)
        room -= size
    lists = settings.word_lists(run.space)
    options = minutes.Settings(
        run.method, lists.get(GLOSSARY, ()), lists.get(IGNORE, ()), settings.current(run.space).language
    )
    workspace.save(run.path, "plan", (batches, options))
    return {"ready": True, "batches": list(range(len(batches)))}


def _extract(run: Run, state: State) -> State:
    batches, options = workspace.restore(run.path, "plan")
    of_meetings = in_parallel(partial(texts.of_meeting, run.space), batches[state["batch"]])
    found = {text_id: text for of_meeting in of_meetings for text_id, text in of_meeting.items()}
    labels = {text_id: label for text_id, (label, _) in found.items()}
    terms = {text_id: minutes.extract_terms(text, options) for text_id, (_, text) in found.items()}
    workspace.save(run.path, f"terms-{state['batch']}", (labels, terms))
    return {}


def _eliminate(run: Run, _: State) -> State:
    batches, options = workspace.restore(run.path, "plan")
    labels, terms = dict[str, Any](), dict[str, Any]()
    for more_labels, more_terms in _restore_all(run, "terms", len(batches)):
        labels |= more_labels
        terms |= more_terms
    minutes.check_run_size(len(terms), run.method)
    workspace.save(run.path, "labels", labels)
    workspace.save(run.path, "kept", minutes.eliminate_stop_words(terms, options))
    records.advance(run, texts=len(terms))
    return {}


def _cluster(run: Run, _: State) -> State:
    workspace.save(run.path, "clustered", minutes.cluster(workspace.restore(run.path, "kept")))
    return {"blocks": list(range(len(_blocks(run))))}


def _compare(run: Run, state: State) -> State:
    block = minutes.compare(workspace.restore(run.path, "clustered"), _blocks(run)[state["block"]])
    workspace.save(run.path, f"block-{state['block']}", block)
    return {}


def _publish(run: Run, _: State) -> State:
    relations = minutes.assemble(
        workspace.restore(run.path, "clustered"), _restore_all(run, "block", len(_blocks(run)))
    )
    shelves = results.store(run, relations, workspace.restore(run.path, "labels"))
    results.tidy(run.space)
    records.finish(run, shelves=shelves)
    return {}


def _close(run: Run, state: State) -> State:
    """The last step of every run, which comes with an `error` when another step has run out of retries."""
    if error := state.get("error"):
        results.tidy(run.space)
        run = records.finish(run, f"The run failed during {run.stage}: {_cause(error)}. Start another run.")
    workspace.delete(list(workspace.listing(f"work/{run.path}/")))
    events.run_finished(
        {name: getattr(run, name) for name in ("space", "id", "status", "method", "default", "texts", "cause")}
    )
    measure(RunSeconds=run.age, RunFailures=run.status == records.FAILED)
    if error:
        # It may have failed before its first merge, which is what takes deleted meetings out of the index.
        merging.merge(run.space)
    return {"status": run.status}


def _cause(error: dict[str, str]) -> str:
    """Step Functions names the error, and wraps what Lambda said of it in JSON."""
    try:
        return str(json.loads(error["Cause"])["errorMessage"]) or error["Error"]
    except (KeyError, TypeError, ValueError):
        return error["Error"]


def _blocks(run: Run) -> list[range]:
    return [range(start, min(start + TEXTS_PER_BLOCK, run.texts)) for start in range(0, run.texts, TEXTS_PER_BLOCK)]


def _restore_all(run: Run, name: str, count: int) -> list[Any]:
    return in_parallel(lambda number: workspace.restore(run.path, f"{name}-{number}"), range(count))


_STEPS: dict[str, tuple[str, Callable[[Run, State], State]]] = {
    "plan": ("planning", _plan),
    "extract": ("stop-word elimination", _extract),
    "eliminate": ("stop-word elimination", _eliminate),
    "cluster": ("clustering", _cluster),
    "compare": ("similarity", _compare),
    "publish": ("publishing", _publish),
}
