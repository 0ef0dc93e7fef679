"""What an upload may not do unasked: replace a file, hide speech, mix two meetings or backdate one."""

import time
from collections.abc import Mapping
from contextlib import suppress

from minutewise.errors import ConflictError, InputError
from minutewise.filters import instant
from minutewise.service import settings
from minutewise.service.access import spaces
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.aws import in_parallel
from minutewise.service.ingest import meetings, reading, rivals
from minutewise.service.storage import bucket, keys, parts, records, slots
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind, Slot

_ANOTHER_NAME = "use another name, or replace it on purpose (replace=true)"
_DAY_SECONDS = 86_400


def check_free(slot: Slot) -> None:
    """Asks the bucket, since the table may be behind it. A namesake that is known to be unreadable is no obstacle."""
    row = slots.get(slot)
    for file in bucket.files_of(slot.space, slot.meeting):
        is_unreadable = row and file.key in row.problems and row.seen.get(file.key) == file.etag
        if keys.slot_of(file.key) == slot and file.key != keys.key_of(slot) and not is_unreadable:
            raise taken(slot, file.key)


def taken(slot: Slot, key: str) -> ConflictError:
    what = {Kind.TRANSCRIPT: "a transcript", Kind.MINUTE: "minutes of that name"}.get(slot.kind, "that interval")
    return ConflictError(f"The meeting already has {what}, {key}; {_ANOTHER_NAME}.")


def check_still_live(slot: Slot, *, replace: bool = False) -> None:
    """Refuse live speech that would not be shown, or would be mixed into an earlier meeting of the same name."""
    contents = records.shown(slot.space, slot.meeting)
    covered = {address.number for address in parts.addresses(contents, Kind.TRANSCRIPT)}
    written = [content.modified for other, content in contents.items() if other.kind == Kind.INTERVAL]
    # The table may be behind the bucket. Listing that for every interval would double a live meeting's cost.
    if not (covered or written):
        files = bucket.files_of(slot.space, slot.meeting)
        covered = set(_speech_in(slot.space, _of_kind(files, Kind.TRANSCRIPT)))
        written = [file.modified for file in _of_kind(files, Kind.INTERVAL)]
    if int(slot.name) in covered:
        raise ConflictError("The meeting's transcript already covers that interval; use another name for new speech.")
    if written and not replace:
        check_same_sitting(max(written))


def check_same_sitting(written: int) -> None:
    if time.time() - written > rivals.SITTING_SECONDS:
        raise ConflictError(f"The live meeting of that name ended over six hours ago; {_ANOTHER_NAME}.")


def check_hides_no_live_speech(slot: Slot, read: reading.Reading) -> None:
    contents = records.shown(slot.space, slot.meeting)
    live = meetings.texts_by_interval(contents, Kind.INTERVAL)
    if slot not in contents:
        files = _of_kind(bucket.files_of(slot.space, slot.meeting), Kind.INTERVAL)
        live |= _speech_in(slot.space, [file for file in files if keys.slot_of(file.key) not in contents])
    texts = {index: parts.text_of(part) for index, part in read.parts.items()}
    choice = rivals.choose_speech(texts, live, timed=not read.summary.times_estimated, chosen=False)
    hidden, unheard = (sum(len(live[index]) for index in some) for some in (choice.hidden, choice.unheard))
    if choice.hides_transcript or unheard > hidden / 2:
        raise ConflictError(f"The meeting has live speech that this file lacks; add it as minutes, {_ANOTHER_NAME}.")


def check_not_backdated(scope: Scope, slot: Slot, held_at: str | None) -> None:
    """An earlier date in an added file would have retention delete the meeting sooner. Days allow for time zones."""
    record = records.get(slot.space, slot.meeting) if held_at else None
    if held_at and record and record.meeting.held_at_source != "given":
        is_earlier = instant(held_at) < instant(record.meeting.held_at) - 2 * _DAY_SECONDS
        if is_earlier and slot.space in spaces.retention_days():
            scope.require(Permission.EDIT)


def _of_kind(files: list[File], kind: Kind) -> list[File]:
    return [file for file in files if keys.slot_of(file.key).kind == kind]


def _speech_in(space: str, files: list[File]) -> dict[int, str]:
    """By interval, for files that may not be indexed yet."""

    def read(file: File) -> Mapping[int, parts.Part]:
        with suppress(InputError):
            if found := bucket.read(file.key):
                return reading.read(keys.slot_of(file.key), found[1], settings.current(space)).parts
        return {}

    return {index: parts.text_of(part) for found in in_parallel(read, files) for index, part in found.items()}
