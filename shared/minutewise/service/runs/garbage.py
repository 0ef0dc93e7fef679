"""Collecting garbage: what ended and old runs left behind, and deleted files' words in the results that stay."""

import contextlib
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from minutewise.service.aws import in_parallel
from minutewise.service.index import merging
from minutewise.service.runs import analysed, overview, provenance, records, results, texts
from minutewise.service.runs.records import Run
from minutewise.service.runs.results import Layout, Manifest
from minutewise.service.runs.shards import Entry, shard_of
from minutewise.service.storage import workspace
from minutewise.service.storage.keys import fingerprint
from minutewise.service.storage.parts import SupersededError

KEPT_RUNS = 10
# Of the default runs, once their results are large. The one before the newest serves whoever is paging through it.
KEPT_LARGE_RUNS = 2


def collect(this: Run) -> None:
    """Called by a run that is about to end."""
    space = this.space
    # This takes deleted meetings out of the search index, and brings its versions up to date.
    merging.merge(space)
    # Listed before the rows are read, so that a run that starts meanwhile loses nothing.
    work, stored = (list(workspace.listing(prefix)) for prefix in (f"work/{space}/", results.prefix(space)))
    runs = [records.reconcile(run) for run in records.newest_first(space)]
    records.forget(old := _old(runs, this))
    kept = {run.id: run for run in runs if run not in old and run.status != records.FAILED}
    running = {run.id for run in kept.values() if run.status == records.RUNNING}
    versions = {fingerprint(meeting): version for meeting, version in texts.versions(space, None).items()}

    shared = set[str]()
    for run in kept.values():
        if run.finished or results.key(space, run.id, "manifest") in stored:
            # Another run's collection may just have deleted the result.
            with contextlib.suppress(SupersededError):
                shared.update(results.shard_keys(space, layout := results.layout(run)))
                _scrub(run, layout, versions)
    unwanted = [key for key in work if _run_of(key) not in running]
    unwanted += [key for key in stored if _run_of(key) not in kept and key not in shared]
    workspace.delete(unwanted + analysed.outdated(space, versions))


def _old(runs: list[Run], this: Run) -> list[Run]:
    # By the time they ended, so that a slow run is not forgotten before anyone has seen its result.
    ended = sorted((run for run in runs if run.finished), key=lambda run: run.finished or "", reverse=True)
    # Counted by kind, so that automatic runs do not push out one over chosen meetings or by another method.
    default, other = ([run for run in ended if run.default == kind] for kind in (True, False))
    large = [run for run in default if run.is_large and run.status == records.SUCCEEDED]
    old = {*default[KEPT_RUNS - 1 :], *other[KEPT_RUNS - 1 :], *large[KEPT_LARGE_RUNS - 1 :]}
    if any(run.default and not run.finished and run.id != this.id for run in runs):
        # That run may be updating any of them.
        old.difference_update(large)
    return [run for run in ended if run in old and run != records.published(runs)]


def _run_of(key: str) -> str:
    return key.split("/")[-2]


def _scrub(run: Run, layout: Layout, versions: Mapping[str, str]) -> None:
    manifest = results.manifest(run)
    changed = {key: versions.get(key, "") for key, seen in manifest.scrubbed.items() if seen != versions.get(key, "")}
    if not changed:
        return

    def without_lost(value: Any) -> Any:
        lost = provenance.gone(one for one in set(provenance.within(value)) if provenance.meeting_key(one) in changed)
        return provenance.without(value, lost.__contains__) if lost else value

    files: dict[str, Any] = {
        results.key(run.space, run.id, "threads"): list[overview.Thread],
        results.key(run.space, run.id, "entities"): list[overview.Entity],
    }
    for shard in manifest.citing({shard_of(key, layout.shards) for key in changed}):
        files[results.shard_key(run.space, layout.writers[shard], shard)] = list[Entry]
    in_parallel(lambda key: workspace.rewrite(key, files[key], without_lost), files)
    # Last, so that a scrub that is cut short is done again.
    key = results.key(run.space, run.id, "manifest")
    workspace.rewrite(key, Manifest, lambda stored: replace(stored, scrubbed=stored.scrubbed | changed))
