"""A space's index as it is now: its stored segments, with each marked meeting read from the table instead."""

import os
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from threading import Lock

from minutewise import limits
from minutewise.errors import InputError
from minutewise.filters import Filters
from minutewise.search.index import Index
from minutewise.search.segment import Segment
from minutewise.service.aws import in_parallel
from minutewise.service.index import documents, stored
from minutewise.service.storage import parts, unindexed
from minutewise.service.storage.keys import name_of

# Fifty hours, or a few seconds' work. After a bulk load the rest waits for later requests, or for the next merge.
MOST_READ_AT_ONCE = 3_000
# A document takes about a kilobyte of an open segment, and the cache may have half of the function's memory.
_CACHED_DOCUMENTS = 500 * int(os.environ.get("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", 2048))
# What a function needs besides its open segments: its code, its language models and the segments being unpacked.
_BASE_MEGABYTES = 350

# Each space's segments by file or by mark, the space that was opened longest ago first.
_cache: dict[str, dict[Hashable, Segment]] = {}
_cache_lock = Lock()


@dataclass(frozen=True)
class Opened:
    index: Index
    is_complete: bool


@parts.consistent
def open_index(space: str, filters: Filters, without: str = "") -> Opened:
    """`without` is the id of a meeting to leave out."""
    # A merge clears marks after it has replaced the manifest, so in this order no change is missed.
    marks = unindexed.of_space(space)
    manifest, _ = stored.read_manifest(space)
    check_fits([manifest])
    marked, files = manifest.marked(marks), [entry.file for entry in manifest.segments]
    with _cache_lock:
        cached = _cache.get(space, {})
        segments: dict[Hashable, Segment] = {key: cached[key] for key in (*files, *marks) if key in cached}
        _keep(space, segments, sum(entry.size for entry in manifest.segments))

    missing = [file for file in files if file not in segments]
    segments.update(zip(missing, in_parallel(partial(stored.read_segment, space), missing), strict=True))
    unread = [meeting for meeting, mark in marked.items() if mark not in segments]
    for meeting, found in documents.of_meetings(space, unread, MOST_READ_AT_ONCE).items():
        segments[marked[meeting]] = Segment.build([found.meeting] if found else [])

    left_out = frozenset({name_of(without)})
    outdated = left_out.union(map(name_of, marked))
    fresh = [(segments[mark], left_out) for mark in marked.values() if mark in segments]
    index = Index([*((segments[file], outdated) for file in files), *fresh], documents.read, filters)
    return Opened(index, len(fresh) == len(marked))


def check_fits(manifests: Iterable[stored.Manifest]) -> None:
    """Refuse before any segment is read, since a function that runs out of memory cannot say why."""
    needed = sum(entry.memory for manifest in manifests for entry in manifest.segments) / limits.MEGABYTE
    room = float(os.environ.get("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", "inf")) - _BASE_MEGABYTES
    if needed > room:
        raise InputError(
            f"The search index takes {needed:,.0f} MB, and the function has room for {room:,.0f} MB; "
            "search one space at a time, or move older meetings to another space."
        )


def _keep(space: str, segments: dict[Hashable, Segment], size: int) -> None:
    """Cache these for the space, in place of what it had, and make room for it to hold `size` documents."""
    _cache.pop(space, None)
    while _cache and size + sum(one.size for other in _cache.values() for one in [*other.values()]) > _CACHED_DOCUMENTS:
        del _cache[next(iter(_cache))]
    _cache[space] = segments
