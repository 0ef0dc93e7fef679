"""A meeting's record: its summary and date, and which of its slots are shown. It is published like a slot."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice

import msgspec
from msgspec import Struct

from minutewise.filters import instant
from minutewise.keywords import PhraseCounts
from minutewise.model import Meeting
from minutewise.service.storage import parts, slots, table
from minutewise.service.storage.keys import Kind, Slot, fingerprint
from minutewise.service.storage.slots import Content, Row

# The years 1000 and 9000, between which ISO 8601 sorts as text.
_EARLIEST, _LATEST = -30_610_224_000, 221_845_392_000


class Record(Struct, frozen=True):
    meeting: Meeting
    # The meeting's keywords are chosen from these on reading, since that needs a model which ingest does not load.
    phrases: PhraseCounts
    # When the meeting's first file came, in seconds since the epoch.
    first_upload: int
    speech_bytes: int
    minute_count: int
    # The speech that is stored but not shown.
    hides_transcript: bool = False
    hidden_intervals: frozenset[int] = frozenset()

    def shows(self, slot: Slot) -> bool:
        if slot.kind == Kind.INTERVAL:
            return int(slot.name) not in self.hidden_intervals
        return slot.kind == Kind.MINUTE or (slot.kind == Kind.TRANSCRIPT and not self.hides_transcript)


class Claim(Struct, frozen=True):
    space: str
    meeting: str
    token: str
    previous: Record | None
    # True also when a deletion has withdrawn the record.
    was_published: bool


def claim(space: str, meeting: str) -> Claim:
    token = secrets.token_hex(8)
    item = table.update(_key(space, meeting), "SET claim = :claim, #format = :format", claim=token)
    assert item, "an update with no condition cannot be refused"
    return Claim(space, meeting, token, _record(item), "published" in item)


def publish(claimed: Claim, record: Record | None) -> bool:
    """False when another worker has claimed the record since. That one reads the slots later, and so knows better."""
    pk, sk = key = _key(claimed.space, claimed.meeting)
    if not record:
        return table.delete(key, "claim = :claim", claim=claimed.token)
    item = {"pk": pk, "sk": sk, "claim": claimed.token, "published": record.meeting.version}
    item |= {"record_json": table.as_json(record), "dated": claimed.space, "held": date_cursor(record.meeting)}
    return table.put(item, "claim = :claim", claim=claimed.token)


def withdraw(space: str, record: Record) -> None:
    """Hide a meeting ahead of the events for its deleted files, unless they have been handled already."""
    key = _key(space, record.meeting.id)
    table.update(key, "REMOVE record_json, dated, held", "published = :old", old=record.meeting.version)


def get(space: str, meeting: str) -> Record | None:
    return _record(table.get(_key(space, meeting)) or {})


def get_all(space: str, meetings: Iterable[str]) -> dict[str, Record]:
    found = map(_record, table.get_all(_key(space, meeting) for meeting in meetings))
    return {record.meeting.id: record for record in found if record}


def by_id(space: str, prefix: str = "", start: str = "", page: int = 0) -> Iterator[Record]:
    return filter(None, map(_record, table.query(_key(space, "")[0], prefix, start=start, page=page)))


def ids_by_date(space: str, earliest: str = "", latest: str = "", page: int = 0) -> Iterator[str]:
    """Newest first, between two values that sort like `date_cursor`. The index may lag behind by a moment."""
    return (
        item["sk"] for item in table.query(space, start=earliest, end=latest, backwards=True, page=page, index="dated")
    )


def by_date(space: str, earliest: str = "", latest: str = "", page: int = 100) -> Iterator[Record]:
    ids = ids_by_date(space, earliest, latest, page)
    while batch := list(islice(ids, page)):
        found = get_all(space, batch)
        yield from (found[meeting] for meeting in batch if meeting in found)


def is_up_to_date(space: str, meeting: str) -> bool:
    """Whether the record, or the lack of one, has taken in all that the meeting's slots have published."""
    record, rows = get(space, meeting), [row for row in slots.of_meeting(space, meeting) if row.content]
    if not record:
        return all(row.slot.kind == Kind.DATE for row in rows)
    return record.meeting.version == version_of(row.content for row in rows if row.content)


def version_of(contents: Iterable[Content]) -> str:
    return fingerprint(" ".join(content.claim for content in contents))


def date_cursor(meeting: Meeting) -> str:
    return f"{sortable(instant(meeting.held_at))}/{meeting.id}"


def sortable(seconds: float) -> str:
    return datetime.fromtimestamp(min(max(seconds, _EARLIEST), _LATEST), UTC).isoformat(timespec="seconds")


def shown(space: str, meeting: str) -> dict[Slot, Content]:
    """The content that a meeting's answers are made from; empty if there is no such meeting."""
    record = get(space, meeting)
    return shown_among(slots.of_meeting(space, meeting), {meeting: record}) if record else {}


def shown_among(rows: Iterable[Row], records: Mapping[str, Record]) -> dict[Slot, Content]:
    contents = {
        row.slot: row.content
        for row in rows
        if row.content and row.slot.meeting in records and records[row.slot.meeting].shows(row.slot)
    }
    # A record follows its slots by a moment, and meanwhile no interval may be shown twice.
    transcribed = {(slot.meeting, number) for slot, _, number in parts.addresses(contents, Kind.TRANSCRIPT)}
    return {
        slot: content
        for slot, content in contents.items()
        if slot.kind != Kind.INTERVAL or (slot.meeting, int(slot.name)) not in transcribed
    }


def _record(item: table.Item) -> Record | None:
    return msgspec.json.decode(item["record_json"], type=Record) if "record_json" in item else None


def _key(space: str, meeting: str) -> table.Key:
    return f"meetings#{space}", meeting
