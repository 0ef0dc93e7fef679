"""The table's parts as the documents of an index."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minutewise.model import MinuteText
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.service import settings
from minutewise.service.aws import in_parallel
from minutewise.service.storage import parts, records, slots
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.parts import Address
from minutewise.service.storage.records import Record

_MEETINGS_AT_ONCE = 100


class Loaded(NamedTuple):
    meeting: MeetingDocuments
    version: str
    size: int


def read(addresses: Sequence[str]) -> dict[str, Document]:
    """Those of the documents that still exist, in the order asked for."""
    wanted = {address: _parsed(address) for address in addresses}
    found = parts.find(wanted.values())
    return {address: _document(found[one]) for address, one in wanted.items() if one in found}


def of_meetings(space: str, meetings: Iterable[str], budget: float = math.inf) -> dict[str, Loaded | None]:
    """The meetings, with None for one that is gone. It stops once `budget` documents have been reached."""
    taken: dict[str, Record | None] = {}
    for meeting, record in _records(space, list(meetings)):
        if budget <= 0:
            break
        taken[meeting] = record
        budget -= record.meeting.intervals + record.minute_count if record else 0
    loaded = in_parallel(lambda record: _load(space, record) if record else None, taken.values())
    return dict(zip(taken, loaded, strict=True))


def _load(space: str, record: Record) -> Loaded:
    """A part that has just been replaced is left out, since its worker has marked the meeting again."""
    meeting = record.meeting
    shown = records.shown_among(slots.of_meeting(space, meeting.id), {meeting.id: record})
    addresses = [*parts.speech_addresses(shown), *parts.addresses(shown, Kind.MINUTE)]
    found = read([f"{slot.path}/{claim}/{number}" for slot, claim, number in addresses])
    return Loaded(MeetingDocuments(meeting.name, meeting.held_at, found), meeting.version, len(found))


def _records(space: str, meetings: list[str]) -> Iterator[tuple[str, Record | None]]:
    for start in range(0, len(meetings), _MEETINGS_AT_ONCE):
        found = records.get_all(space, batch := meetings[start : start + _MEETINGS_AT_ONCE])
        yield from ((meeting, found.get(meeting)) for meeting in batch)


def _parsed(address: str) -> Address:
    path, claim, number = address.rsplit("/", 2)
    return Address(Slot.from_path(path), claim, int(number))


def _document(part: parts.Part) -> Document:
    if isinstance(part, MinuteText):
        return Document.of_minute(part.name, part.text, part.keywords, settings.language())
    return Document.of_interval(part)
