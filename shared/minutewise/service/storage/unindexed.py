"""Marks on the meetings that have changed since the search index took them in."""

import secrets
import time
from typing import NamedTuple

from minutewise.service.storage import table
from minutewise.service.storage.keys import fingerprint


class Mark(NamedTuple):
    """`key` is the fingerprint of the meeting's id. Once the meeting is deleted, the mark holds nothing else of it."""

    key: str
    meeting: str | None
    # Each change adds a random number, so that no repeated write or new mark brings back an earlier value.
    version: int
    time: int


def mark(space: str, meeting: str) -> Mark:
    expression = "SET #format = :format, meeting = :meeting, marked_at = :now ADD version :change"
    key = _partition(space), fingerprint(meeting)
    item = table.update(key, expression, meeting=meeting, now=int(time.time()), change=1 + secrets.randbits(48))
    assert item, "an update with no condition cannot be refused"
    return _mark(item)


def forget_name(space: str, seen: Mark) -> None:
    """For a meeting that was found to be gone after it was marked. One that has come back has a newer mark."""
    table.update((_partition(space), seen.key), "REMOVE meeting", "version = :seen", seen=seen.version)


def of_space(space: str) -> list[Mark]:
    """The newest first."""
    return sorted(map(_mark, table.query(_partition(space))), key=lambda mark: -mark.time)


def clear(space: str, seen: Mark) -> None:
    """Unless the meeting has changed again."""
    table.delete((_partition(space), seen.key), "version = :seen", seen=seen.version)


def _mark(item: table.Item) -> Mark:
    return Mark(item["sk"], item.get("meeting"), item["version"], item["marked_at"])


def _partition(space: str) -> str:
    return f"unindexed#{space}"
