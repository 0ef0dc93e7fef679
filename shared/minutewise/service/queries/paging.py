"""Pages that stay well inside Lambda's 6 MB."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

Entry = TypeVar("Entry")

# Lambda escapes the body once more, which can triple it.
PAGE_BYTES = 1_500_000


def page(entries: Iterable[tuple[object, Entry]], limit: int) -> tuple[list[Entry], str | None]:
    """The first entries that fit, and the cursor of the first that does not; each comes as (cursor, entry)."""
    taken, size = list[Entry](), 0
    for cursor, entry in entries:
        size += len(msgspec.json.encode(entry))
        if taken and (len(taken) == limit or size > PAGE_BYTES):
            return taken, str(cursor)
        taken.append(entry)
    return taken, None
