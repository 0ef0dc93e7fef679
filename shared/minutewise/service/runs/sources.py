"""Which files each piece of a result was made from, so that it can vanish with them.

A result is JSON in which any object of a list may carry `sources`, the versions of the files that its words came from.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from minutewise.service.storage import slots
from minutewise.service.storage.keys import Slot
from minutewise.service.storage.slots import Content


def source(slot: Slot, content: Content) -> str:
    return f"{slot.path} {content.etag}"


def gone(sources: Iterable[str]) -> set[str]:
    """Those of the sources that have been deleted or replaced."""
    wanted = set(sources)
    rows = slots.get_all(Slot.from_path(one.rpartition(" ")[0]) for one in wanted)
    return wanted - {source(slot, row.content) for slot, row in rows.items() if row.content}


def within(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value.get("sources", ())
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from within(member)


def without(value: Any, lost: set[str]) -> Any:
    if isinstance(value, dict):
        return {name: without(member, lost) for name, member in value.items()}
    if isinstance(value, list):
        return [without(m, lost) for m in value if not isinstance(m, dict) or lost.isdisjoint(m.get("sources", ()))]
    return value
