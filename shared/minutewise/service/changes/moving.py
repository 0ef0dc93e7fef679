"""Dating, renaming and moving a meeting. Its files are copied before any is deleted, so a failure loses nothing."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from posixpath import splitext

from msgspec import Struct

from minutewise.answers import Moved
from minutewise.errors import ConflictError, InputError
from minutewise.service.access import audit
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.aws import in_parallel
from minutewise.service.changes import deletion
from minutewise.service.changes.uploads import checked_date
from minutewise.service.ingest import dates, rivals
from minutewise.service.ingest.invoking import ingest_surely
from minutewise.service.queries import files
from minutewise.service.storage import bucket, keys, records, reindexing, slots
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.records import Record


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays."""

    held_at: str | None = None
    name: str | None = None
    space: str | None = None


def change_meeting(scope: Scope, meeting: str, change: Change) -> Moved:
    held_at = change.held_at and checked_date(change.held_at)
    target = scope.caller.scope(change.space, Permission.ADD) if change.space else scope
    new_id = meeting if change.name is None else keys.checked_id(change.name)
    if not (record := records.get(scope.space, meeting)):
        raise reindexing.no_such_meeting(scope.space, meeting)
    if (target.space, new_id) != (scope.space, meeting):
        _move(scope, record, Slot(target.space, new_id, Kind.TRANSCRIPT), held_at)
        audit.record(
            target, audit.Action.CHANGE, new_id, "moved here" if target != scope else f"renamed from {meeting}"
        )
    elif held_at:
        dates.save(scope.space, meeting, "given", held_at)
        # Waited for, so that the next answer already has the date.
        ingest_surely(keys.key_of(Slot(scope.space, meeting, Kind.DATE, "given")))
    return Moved(target.space, new_id, keys.name_of(new_id))


def _move(scope: Scope, record: Record, to: Slot, held_at: str | None) -> None:
    meeting = record.meeting.id
    rows = slots.of_meeting(scope.space, meeting)
    found = files.files_of(scope, meeting)
    if found.successors and to.space != scope.space:
        raise ConflictError(
            f"{found.successors[0]} would stay in this space and be shown in the meeting's place; "
            "delete it, or rename the meeting first if that file is about something else."
        )
    own = [file.key for file in found.files if file.own]
    # All are read first, so that one which cannot be leaves no part of the meeting in two places.
    data = dict(filter(None, in_parallel(_read, own)))
    rounds = _rounds(data)
    new_keys = _new_keys([file for batch in rounds for file in batch], to)
    _check_movable(record, {new_keys[file]: data[file] for file in data}, to)
    _copy_dates(scope, record, to, held_at)
    for number, batch in enumerate(rounds):
        # S3 keeps times to the second.
        time.sleep(1 if number else 0)
        in_parallel(lambda file: _write_new(new_keys[file], data[file]), batch)
    bucket.delete(file.key for file in bucket.files(keys.staging_prefix(scope.space, meeting)))
    if not all(in_parallel(bucket.delete_unchanged, data)):
        raise ConflictError("A file changed while the meeting was moving, and is still under its old name.")
    deletion.forget(scope, meeting, record, rows, own)


def _read(key: str) -> tuple[File, bytes] | None:
    try:
        return bucket.read(key)
    except bucket.UnreadableError as error:
        raise ConflictError(f"{key} cannot be moved; mend or delete it first. {error}") from None


def _rounds(originals: Iterable[File]) -> list[list[File]]:
    """A slot's rivals go into successive rounds, so that their copies compete in the same order as they did."""
    by_slot = defaultdict[Slot, list[File]](list)
    for file in sorted(originals, key=rivals.precedence):
        by_slot[keys.slot_of(file.key)].append(file)
    return [list(filter(None, batch)) for batch in zip_longest(*by_slot.values())]


def _new_keys(originals: list[File], to: Slot) -> dict[File, str]:
    """Rivals with the same extension are told apart by a number after it."""
    new_keys, repeats = dict[File, str](), Counter[str]()
    for file in originals:
        old = keys.slot_of(file.key)
        new = keys.key_of(Slot(to.space, to.meeting, old.kind, old.name), splitext(file.key)[1])
        if keys.slot_of(new).meeting != to.meeting:
            raise InputError("That name is that of a file in a Zoom recording; choose another.")
        repeats[new] += 1
        new_keys[file] = new if repeats[new] == 1 else f"{new}{repeats[new]}"
    return new_keys


def _check_movable(record: Record, copies: dict[str, bytes], to: Slot) -> None:
    # Copies have new times, by which the leftovers of an earlier meeting could no longer be told.
    if record.hidden_intervals and record.meeting.live:
        raise ConflictError("The meeting has files that are not shown; delete or move those first.")
    # The copies of an earlier attempt may be there already.
    present = bucket.files_of(to.space, to.meeting)
    if not all(file.key in copies and bucket.holds(file.key, copies[file.key]) for file in present):
        raise ConflictError("There is already a meeting or a file of that name there; choose another name.")


def _copy_dates(scope: Scope, record: Record, to: Slot, held_at: str | None) -> None:
    """The old name and the old files' times stay behind, so a date that came from them is saved."""
    source = record.meeting.held_at_source
    if source in ("name", "upload"):
        dates.save(to.space, to.meeting, source, record.meeting.held_at)
    # From the bucket, since a date that was given a moment ago may not be indexed yet.
    given = bucket.read(keys.key_of(Slot(scope.space, record.meeting.id, Kind.DATE, "given")))
    if held_at := held_at or (given and given[1].decode()):
        dates.save(to.space, to.meeting, "given", held_at)


def _write_new(key: str, data: bytes) -> None:
    if not bucket.write_over(key, data, etag=None):
        raise ConflictError(f"There is already a file {key}; choose another name.")
