"""The texts that a run takes: each meeting's minutes, and the passages of its transcript."""

import math
from collections.abc import Iterable
from typing import Any

import msgspec

from minutewise.errors import InputError, NotFoundError
from minutewise.minutes import check_run_size
from minutewise.service.aws import in_parallel
from minutewise.service.runs.sources import source
from minutewise.service.storage import bucket, keys, parts, records, slots
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.records import Record
from minutewise.texts import texts_of

# A text as results show it: meeting, name, times and sources.
Label = dict[str, Any]

_PASSAGE_BYTES = 2_200
# Longer than this, a file is not late but stuck, and the run goes on without it.
_INGEST_SECONDS = 120


def sizes(space: str, meetings: list[str] | None, method: str) -> dict[str, int]:
    """About how many texts each meeting brings. Stops as soon as the total is past the limit."""
    found, total = dict[str, int](), 0
    for record in _records(space, meetings):
        found[record.meeting.id] = size = record.minute_count + math.ceil(record.speech_bytes / _PASSAGE_BYTES)
        try:
            check_run_size(total := total + size, method)
        except InputError as error:
            raise InputError(f'{error} To narrow it, name the meetings, as in {{"meetings": ["monday"]}}.') from None
    return {meeting: size for meeting, size in sorted(found.items()) if size}


def check_known(space: str, meetings: list[str]) -> None:
    """A meeting whose files have just landed has no record yet."""
    unindexed = sorted(set(meetings) - records.get_all(space, meetings).keys())
    for meeting, files in zip(unindexed, in_parallel(lambda one: bucket.files_of(space, one), unindexed), strict=True):
        if not files:
            raise NotFoundError(f"There is no meeting with the id {meeting!r}.")


def are_indexed(space: str, meetings: list[str] | None, moment: float, waited: float) -> bool:
    """Whether the files that landed just before a run have reached the table, so that it will not miss them."""
    if waited > _INGEST_SECONDS:
        return True
    landed = (
        file for file in bucket.files(keys.prefix_of(space)) if moment - _INGEST_SECONDS <= file.modified <= moment + 1
    )
    recent = {file: keys.slot_of(file.key) for file in landed if keys.is_indexed(file.key)}
    recent = {
        f: slot for f, slot in recent.items() if slot.space == space and (meetings is None or slot.meeting in meetings)
    }
    rows = slots.get_all(recent.values())
    return all(slot in rows and rows[slot].seen.get(file.key) == file.etag for file, slot in recent.items()) and all(
        in_parallel(lambda meeting: records.is_up_to_date(space, meeting), {slot.meeting for slot in rows} - {""})
    )


@parts.consistent
def of_meeting(space: str, meeting: str) -> dict[str, tuple[Label, str]]:
    if not (record := records.get(space, meeting)):
        return {}
    contents = records.shown_among(slots.of_meeting(space, meeting), {meeting: record})
    written, spoken = parts.addresses(contents, Kind.MINUTE), parts.speech_addresses(contents)
    sections, intervals = parts.load_minutes(written), parts.load_intervals(spoken)
    minutes, slot_of_minute = dict[str, str](), dict[str, Slot]()
    for address, section in zip(written, sections, strict=True):
        # A file may have the name of another file's section.
        name = section.name if section.name not in minutes else f"{section.name} ({len(minutes) + 1})"
        minutes[name], slot_of_minute[name] = section.text, address.slot
    labelled = {}
    for number, (ref, text) in enumerate(texts_of(meeting, minutes, intervals, record.meeting.held_at)):
        if ref.start is None or ref.end is None:
            used = {slot_of_minute[ref.name]}
        else:
            pairs = zip(spoken, (scored.interval for scored in intervals), strict=True)
            used = {address.slot for address, one in pairs if one.start <= ref.end and ref.start < one.end}
        sources = sorted(source(slot, contents[slot]) for slot in used)
        labelled[f"{meeting}/{number:06}"] = msgspec.to_builtins(ref) | {"sources": sources}, text
    return labelled


def _records(space: str, meetings: list[str] | None) -> Iterable[Record]:
    return records.by_id(space) if meetings is None else records.get_all(space, meetings).values()
