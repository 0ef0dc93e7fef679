"""Which files each piece of a result was made from, so that it can vanish with them.

Any struct in a list may have `sources`, the versions of the files that its words came from.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct, structs

from minutewise.service.storage import slots
from minutewise.service.storage.keys import Slot, fingerprint
from minutewise.service.storage.slots import Content

Value = TypeVar("Value")


def source(slot: Slot, content: Content) -> str:
    return f"{slot.path} {content.etag}"


@functools.lru_cache(maxsize=50_000)
def meeting_key(source: str) -> str:
    """The fingerprint of the source's meeting."""
    return fingerprint(_slot(source).meeting)


def gone(sources: Iterable[str]) -> set[str]:
    """Those of the sources that have been deleted or replaced."""
    wanted = set(sources)
    rows = slots.get_all(map(_slot, wanted))
    return wanted - {source(slot, row.content) for slot, row in rows.items() if row.content}


def within(value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        yield from getattr(value, "sources", ())
        value = [field for field in structs.astuple(value) if isinstance(field, list)]
    if isinstance(value, list):
        for member in value:
            yield from within(member)


def without(value: Value, is_lost: Callable[[str], bool]) -> Value:
    """The value less every struct that has a lost source."""
    kept: Any = value
    if isinstance(value, list):
        kept = [without(one, is_lost) for one in value if not any(map(is_lost, getattr(one, "sources", ())))]
    elif isinstance(value, Struct):
        kept = type(value)(*[without(one, is_lost) if isinstance(one, list) else one for one in structs.astuple(value)])
    return kept  # type: ignore[no-any-return]


def _slot(source: str) -> Slot:
    return Slot.from_path(source.rpartition(" ")[0])
