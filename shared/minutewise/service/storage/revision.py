"""A count of a space's changes, by which a run's result is known to be stale, and the watcher's lease on it."""

import time
from typing import NamedTuple

from minutewise.service.storage import table


class Change(NamedTuple):
    revision: int
    time: int
    is_watched: bool = True
    # The revision at which the watcher last stopped.
    released: int = 0


def current(space: str) -> str:
    return str((table.get(_key(space)) or {}).get("revision", ""))


def advance(space: str) -> Change:
    now = int(time.time())
    # Counting up, since a repeated write of one value could bring back an earlier mark.
    row = table.update(_key(space), "SET #format = :format, changed_at = :now ADD revision :one", now=now, one=1)
    assert row, "an update with no condition cannot be refused"
    return Change(row["revision"], now, row.get("watched_until", 0) >= now, row.get("released_revision", 0))


def lease(space: str, holder: str, previous: str, seconds: int) -> Change | None:
    """Take the lease, if it is free or `previous` holds it, and give the latest change."""
    now = int(time.time())
    row = table.update(
        _key(space),
        "SET watcher = :holder, watched_until = :until",
        "attribute_not_exists(watched_until) OR watched_until < :now OR watcher = :holder OR watcher = :previous",
        holder=holder,
        previous=previous,
        now=now,
        until=now + seconds,
    )
    return Change(row["revision"], row["changed_at"]) if row and "revision" in row else None


def release(space: str, seen: Change) -> bool:
    """Give up the lease; False when there has been another change, whose worker counts on it."""
    expression = "SET released_revision = :seen REMOVE watched_until"
    return table.update(_key(space), expression, "revision = :seen", seen=seen.revision) is not None


def _key(space: str) -> table.Key:
    return f"revision#{space}", "revision"
