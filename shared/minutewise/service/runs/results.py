"""How a run's result is stored, and how stored results are rid of what has been deleted since."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from minutewise.service.aws import in_parallel
from minutewise.service.runs import records, sources
from minutewise.service.runs.records import Run
from minutewise.service.storage import revision, workspace
from minutewise.service.storage.keys import fingerprint
from minutewise.service.storage.parts import SupersededError

if TYPE_CHECKING:
    from minutewise.minutes import Entity, Match, Relations
    from minutewise.service.runs.texts import Label

KEPT_RUNS = 10
TEXTS_PER_SHELF = 50
_MATCHES, _SHARED, _ENTITIES = 50, 10, 5_000


def key(run: Run, name: str) -> str:
    return f"spaces/{run.space}/results/{run.id}/{name}.json.gz"


def shelf_of(meeting: str, shelves: int) -> int:
    """Meetings are spread over shelves of a steady size, so that reading one costs the same in any archive."""
    return int(fingerprint(meeting), 16) % shelves


def store(run: Run, relations: Relations, labels: dict[str, Label]) -> int:
    """Write the result, which nobody reads until the run's row says so, and return its number of shelves."""

    def word(text: str, holder: str | None) -> dict[str, Any]:
        return {"text": text, "sources": labels[holder]["sources"] if holder else []}

    def name(text: str) -> dict[str, Any]:
        return word(text, relations.holder(text))

    def relation(match: Match) -> dict[str, Any]:
        shared = [{"names": [name(s.name)], "here": s.here, "there": s.there} for s in match.shared[:_SHARED]]
        return labels[match.id] | {"score": match.score, "shared": shared}

    def entity(found: Entity) -> dict[str, Any]:
        holders = {mention.text: mention.id for mention in found.mentions}
        spellings = [word(spelling, holder) for spelling, holder in holders.items()]
        return {"names": [name(found.name)], "spellings": spellings, "mentions": len(found.mentions)}

    count = len(labels) // TEXTS_PER_SHELF + 1
    # A repeated step must not put back what another run has scrubbed since.
    if any(workspace.listing(key(run, "sources"))):
        return count
    shelves: list[list[str]] = [[] for _ in range(count)]
    for text_id in sorted(labels):
        shelves[shelf_of(labels[text_id]["meeting"], count)].append(text_id)
    for number, ids in enumerate(shelves):
        minutes = [labels[i] | {"related": [relation(m) for m in relations.related(i, _MATCHES)]} for i in ids]
        workspace.write(key(run, f"minutes-{number}"), minutes)
    threads = [
        {"names": [name(text) for text in thread.entities], "minutes": [labels[i] for i in thread.ids]}
        for thread in relations.threads
    ]
    workspace.write(key(run, "threads"), threads)
    workspace.write(key(run, "entities"), [entity(found) for found in relations.entities[:_ENTITIES]])
    workspace.write(key(run, "sources"), [{"sources": [one]} for one in set(sources.within(list(labels.values())))])
    return count


def tidy(space: str) -> None:
    """Delete what ended and old runs left behind, and take deleted files' words out of the results that stay."""
    # Listed before the rows are read, so that a run that starts meanwhile loses nothing.
    folders = defaultdict[tuple[str, str], list[str]](list)
    for kind, prefix in (("work", f"work/{space}/"), ("results", f"spaces/{space}/results/")):
        for stored in workspace.listing(prefix):
            folders[kind, stored.removeprefix(prefix).partition("/")[0]].append(stored)
    runs = [records.settled(run) for run in records.newest_first(space)]
    # By the time they ended, so that a slow run is not forgotten before anyone has seen its result.
    ended = sorted((run for run in runs if run.finished), key=lambda run: run.finished or "", reverse=True)
    # Counted by kind, so that automatic runs do not push out one over chosen meetings or by another method.
    kinds = ([run for run in ended if run.default == default] for default in (True, False))
    old = [run for kind in kinds for run in kind[KEPT_RUNS - 1 :] if run != records.published(runs)]
    records.forget(old)
    kept, now = {run.id: run for run in runs if run not in old}, revision.current(space)
    for (kind, run_id), files in folders.items():
        run = kept.get(run_id)
        if not run or run.status == records.FAILED or (kind == "work" and run.status == records.SUCCEEDED):
            workspace.delete(files)
        elif kind == "results" and run.revision != now:
            # The result may be half written or just removed; then whoever does that tidies up.
            with contextlib.suppress(SupersededError):
                _scrub(run, files)


def _scrub(run: Run, files: list[str]) -> None:
    index = key(run, "sources")
    if index in files and (lost := sources.gone(sources.within(workspace.read(index)))):
        # The list of sources goes last, so that a scrub that is cut short is done again.
        for batch in ([file for file in files if file != index], [index]):
            in_parallel(lambda file: workspace.rewrite(file, lambda value: sources.without(value, lost)), batch)
