"""Deleting a meeting or one of its files, and dismissing a problem, which deletes nothing."""

from collections.abc import Collection

from minutewise.answers import Deleted
from minutewise.errors import ConflictError, NotFoundError
from minutewise.service.access.scope import Scope
from minutewise.service.aws import in_parallel
from minutewise.service.ingest.invoking import ingest_surely
from minutewise.service.ingest.meetings import mark_as_gone
from minutewise.service.queries import files
from minutewise.service.runs import watcher
from minutewise.service.storage import bucket, keys, parts, records, reindexing, slots
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.records import Record
from minutewise.service.storage.slots import Row


def delete_meeting(scope: Scope, meeting: str) -> Deleted:
    record, rows = records.get(scope.space, meeting), slots.of_meeting(scope.space, meeting)
    found = files.described(scope, meeting, rows)
    # First, so that no upload that was permitted before now can bring the meeting back.
    bucket.delete(file.key for file in bucket.files(keys.staging_prefix(scope.space, meeting)))
    if not (own := {file.key for file in found if file.own}):
        raise reindexing.no_such_meeting(scope.space, meeting)
    bucket.delete(own)
    forget(scope, meeting, record, rows, own)
    return Deleted(len(own), [file.key for file in found if not file.own])


def forget(scope: Scope, meeting: str, record: Record | None, rows: list[Row], deleted: Collection[str]) -> None:
    """Take a meeting whose own files are gone out of every answer, ahead of the bucket's events."""
    if record:
        records.withdraw(scope.space, record)
    in_parallel(slots.withdraw, [row for row in rows if not row.keys.isdisjoint(deleted)])
    mark_as_gone(scope.space, meeting)
    watcher.note_change(scope.space)
    bucket.delete(file.key for file in bucket.files(keys.dates_prefix(scope.space, meeting)))


def delete_file(scope: Scope, key: str) -> Deleted:
    if keys.is_hidden(key) or not files.may_see(scope, key) or not bucket.find(key):
        raise NotFoundError("There is no file with that key.")
    return _delete([key])


def delete_interval(scope: Scope, meeting: str, index: int) -> Deleted:
    if own := _own_files(scope, Slot.interval(scope.space, meeting, index)):
        return _delete(own)
    contents = records.shown(scope.space, meeting)
    for slot, _, number in parts.addresses(contents, Kind.TRANSCRIPT):
        if number == index:
            raise ConflictError(f"That interval is part of {contents[slot].key}; upload the file again without it.")
    raise NotFoundError(f"The meeting has no interval {index}.")


def delete_minute(scope: Scope, meeting: str, name: str) -> Deleted:
    """`name` is the id of a file of minutes, which takes all its sections with it."""
    if own := _own_files(scope, Slot(scope.space, meeting, Kind.MINUTE, name)):
        return _delete(own)
    for slot, content in records.shown(scope.space, meeting).items():
        if slot.kind == Kind.MINUTE and keys.name_of(name) in content.summary.words:
            raise ConflictError(f"That section is part of {content.key}; upload the file again without it.")
    raise NotFoundError("The meeting has no minutes of that name.")


def dismiss_problem(scope: Scope, key: str) -> Deleted:
    """It is listed again if its file changes and still cannot be read."""
    row = slots.get(keys.slot_of(key)) if files.may_see(scope, key) else None
    if not (row and key in row.problems):
        raise NotFoundError("No problem is listed under that key.")
    bucket.write(keys.dismissal_key(key, row.seen[key]), b"")
    ingest_surely(key)
    return Deleted(0, [key])


def _own_files(scope: Scope, slot: Slot) -> list[str]:
    found = files.described(scope, slot.meeting, slots.of_meeting(scope.space, slot.meeting))
    return [file.key for file in found if file.own and keys.slot_of(file.key) == slot]


def _delete(unwanted: list[str]) -> Deleted:
    bucket.delete(unwanted)
    # Waited for, so that the next answer is already without them.
    in_parallel(ingest_surely, unwanted)
    return Deleted(len(unwanted), [])
