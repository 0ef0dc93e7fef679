"""Moving marked meetings into segments. Merges may overlap, crash and repeat: the first to replace the manifest wins.

Every segment is built from the table, so one that held a deleted meeting is written anew without a trace of it.
"""

import time
from collections.abc import Iterable, Iterator
from functools import partial

from minutewise.search.segment import FULL_SIZE, Segment
from minutewise.service.aws import in_parallel
from minutewise.service.index import documents, stored
from minutewise.service.index.documents import Loaded
from minutewise.service.index.stored import Entry, Manifest
from minutewise.service.storage import unindexed

# A step takes a minute or two at most, and the function has fifteen.
_SECONDS = 300


def merge(space: str) -> bool:
    """Take in the changes made so far; False when time ran out first. Later ones wait for the next merge."""
    began, waiting = time.monotonic(), {mark.key for mark in unindexed.of_space(space)}
    while waiting and time.monotonic() - began < _SECONDS:
        waiting &= _step(space)
    stored.collect_garbage(space)
    return not waiting


def versions(space: str) -> dict[str, str]:
    """The version of each meeting as the last merge found it."""
    manifest, _ = stored.read_manifest(space)
    return {meeting: version for entry in manifest.segments for meeting, version in entry.meetings.items()}


def _step(space: str) -> set[str]:
    """Write a bounded number of documents, and give the keys of the marks that this did not get to."""
    # A merge that clears a mark after this replaces the manifest too, and ours is then refused.
    manifest, etag = stored.read_manifest(space)
    marks = unindexed.of_space(space)
    marked = manifest.marked(marks)
    outdated = _up_to_full(entry for entry in manifest.segments if not marked.keys().isdisjoint(entry.meetings))
    kept = [entry for entry in manifest.segments if entry not in outdated]
    in_outdated = [meeting for entry in outdated for meeting in entry.meetings]
    indexed = {meeting for entry in manifest.segments for meeting in entry.meetings}

    # What has just changed is likely to change again, so it gets a small segment of its own.
    changed = documents.of_meetings(space, (meeting for meeting in in_outdated if meeting in marked))
    changed |= documents.of_meetings(space, (meeting for meeting in marked if meeting not in indexed), FULL_SIZE)
    unchanged = documents.of_meetings(space, (meeting for meeting in in_outdated if meeting not in marked))
    small = _worth_merging(kept, sum(loaded.size for loaded in unchanged.values() if loaded))
    unchanged |= documents.of_meetings(space, (meeting for entry in small for meeting in entry.meetings))

    generation = manifest.generation + 1
    written = [*_write(space, generation, changed), *_write(space, generation, unchanged)]
    segments = [entry for entry in kept if entry not in small] + written
    if not stored.replace_manifest(space, Manifest(generation, segments), etag):
        return {mark.key for mark in marks}
    left = {mark for meeting, mark in marked.items() if meeting not in changed}
    in_parallel(partial(unindexed.clear, space), [mark for mark in marks if mark not in left])
    return {mark.key for mark in left}


def _up_to_full(entries: Iterable[Entry], size: int = 0) -> list[Entry]:
    """The first of the entries, until they and `size` documents would fill a segment."""
    taken = []
    for entry in entries:
        if size >= FULL_SIZE:
            break
        taken.append(entry)
        size += entry.size
    return taken


def _worth_merging(entries: list[Entry], size: int) -> list[Entry]:
    """The smallest segments, up to the last that is no larger than those before it with `size` more documents.

    Sizes then double from one segment to the next, so there are few, and a document is rewritten only a few times.
    """
    smallest = _up_to_full(sorted((one for one in entries if one.size < FULL_SIZE), key=lambda one: one.size), size)
    count = 0
    for place, entry in enumerate(smallest, 1):
        if entry.size <= size:
            count = place
        size += entry.size
    return smallest[:count]


def _write(space: str, generation: int, meetings: dict[str, Loaded | None]) -> Iterator[Entry]:
    """As many segments as the meetings fill."""
    groups: list[dict[str, Loaded]] = []
    room = 0
    for meeting, loaded in meetings.items():
        if loaded:
            if room <= 0:
                groups, room = [*groups, {}], FULL_SIZE
            groups[-1][meeting] = loaded
            room -= loaded.size
    for group in groups:
        segment = Segment.build(loaded.meeting for loaded in group.values())
        held = {meeting: loaded.version for meeting, loaded in group.items()}
        data = segment.to_bytes()
        yield Entry(stored.write_segment(space, generation, data), held, segment.size, len(data))
