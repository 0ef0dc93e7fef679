"""The texts that a run takes: each meeting's minutes, and the passages of its transcript."""

import math
from collections.abc import Iterable
from itertools import accumulate

from minutewise import limits
from minutewise.errors import InputError, NotFoundError
from minutewise.minutes import check_run_size
from minutewise.model import TextRef
from minutewise.service.aws import in_parallel
from minutewise.service.index import merging
from minutewise.service.runs.provenance import source
from minutewise.service.storage import bucket, keys, parts, records, slots
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.records import Record
from minutewise.texts import texts_of

_PASSAGE_BYTES = 2_200
# Longer than this, a file is not late but stuck, and the run goes on without it.
_INGEST_SECONDS = 120


def versions(space: str, meetings: list[str] | None) -> dict[str, str]:
    """As of the index's last merge. Its manifest is far smaller than the meetings' records."""
    found = merging.versions(space)
    return found if meetings is None else {meeting: found[meeting] for meeting in meetings if meeting in found}


def sizes(space: str, meetings: list[str]) -> dict[str, int]:
    """About how many texts each meeting brings, by its fingerprint."""
    return {keys.fingerprint(record.meeting.id): _size(record) for record in _records(space, meetings)}


def check_size(count: int, method: str, is_default: bool) -> None:
    if not is_default:
        try:
            check_run_size(count, method)
        except InputError as error:
            raise InputError(f'{error} To narrow it, name the meetings, as in {{"meetings": ["monday"]}}.') from None
    elif count > limits.SPACE_TEXTS:
        raise InputError(
            f"{count:,} texts are more than the {limits.SPACE_TEXTS:,} that one space can relate: "
            "move older meetings to another space."
        )


def check_fits(space: str, meetings: list[str] | None, method: str, is_default: bool) -> None:
    """Stops reading as soon as the total is past the limit."""
    for total in accumulate(map(_size, _records(space, meetings))):
        check_size(total, method, is_default)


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
def of_meeting(space: str, meeting: str) -> list[tuple[TextRef, str, tuple[str, ...]]]:
    """Each text with its sources."""
    if not (record := records.get(space, meeting)):
        return []
    contents = records.shown_among(slots.of_meeting(space, meeting), {meeting: record})
    written, spoken = parts.addresses(contents, Kind.MINUTE), parts.speech_addresses(contents)
    sections, intervals = parts.load_minutes(written), parts.load_intervals(spoken)
    minutes, slot_of_minute = dict[str, str](), dict[str, Slot]()
    for address, section in zip(written, sections, strict=True):
        # A file may have the name of another file's section.
        name = section.name if section.name not in minutes else f"{section.name} ({len(minutes) + 1})"
        minutes[name], slot_of_minute[name] = section.text, address.slot
    found = []
    for ref, text in texts_of(meeting, minutes, intervals, record.meeting.held_at):
        if ref.start is None or ref.end is None:
            used = {slot_of_minute[ref.name]}
        else:
            pairs = zip(spoken, (scored.interval for scored in intervals), strict=True)
            used = {address.slot for address, one in pairs if one.start <= ref.end and ref.start < one.end}
        found.append((ref, text, tuple(sorted(source(slot, contents[slot]) for slot in used))))
    return found


def _size(record: Record) -> int:
    return record.minute_count + math.ceil(record.speech_bytes / _PASSAGE_BYTES)


def _records(space: str, meetings: list[str] | None) -> Iterable[Record]:
    return records.by_id(space) if meetings is None else records.get_all(space, meetings).values()
