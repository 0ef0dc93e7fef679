"""Bring the table in line with the bucket, one slot at a time.

An S3 event says only "read this key again". Workers on the same slot may overlap, crash and repeat, so each
claims the slot, then reads the bucket, writes under its claim, and publishes only if it still holds that claim.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minutewise.errors import InputError
from minutewise.keywords import ScoredInterval
from minutewise.service import events, settings
from minutewise.service.ingest import meetings, reading, rivals
from minutewise.service.runs import watcher
from minutewise.service.storage import bucket, keys, ledger, parts, slots
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind
from minutewise.service.storage.parts import Part
from minutewise.service.storage.slots import Content, Problem, Row


@dataclass(slots=True)
class Version:
    """What the bucket holds for a slot, and whether this worker was the one to publish it."""

    files: list[File] = field(default_factory=list)
    problems: dict[str, Problem] = field(default_factory=dict)
    content: Content | None = None
    parts: Mapping[int, Part] = field(default_factory=dict)
    published: bool = False


def ingest(key: str) -> Version:
    """Index a key that was written or deleted."""
    slot = keys.slot_of(key)
    row = slots.claim(slot, key)
    version = _read(row)
    written = _write(row, version)
    version.published = slots.publish(row, version.files, version.content, version.problems)
    lost_a_file = slot.kind != Kind.DATE and all(file.key != key for file in version.files)
    record = meetings.refresh(slot.space, slot.meeting, lost_a_file=lost_a_file) if slot.meeting else None
    if slot.kind != Kind.STRAY:
        watcher.note_change(slot.space)
    _sweep(row, written, version.published)
    if version.published and version.content and record and record.shows(slot):
        intervals = [part.interval for part in version.parts.values() if isinstance(part, ScoredInterval)]
        events.keywords_ready(slot, version.content, intervals)
    return version


def _read(row: Row) -> Version:
    """Read every file that competes for the slot, and choose one."""
    version, readings = Version(), dict[File, reading.Reading]()
    options = settings.current(row.slot.space)
    for key in sorted(row.keys):
        try:
            if found := _fetch(row, key):
                file, data = found
                version.files.append(file)
                readings[file] = reading.read(keys.parse(key), data, options)
        except InputError as error:
            if isinstance(error, bucket.UnreadableError):
                version.files.append(error.file)
            dismissed = bool(bucket.find(keys.dismissal_key(key, version.files[-1].etag)))
            version.problems[key] = Problem(str(error), isinstance(error, keys.PassedOverError), dismissed)
    if shown := rivals.choose_file(readings):
        summary, version.parts = readings[shown]
        others, oldest = rivals.passed_over(shown, readings), min(file.modified for file in readings)
        version.content = Content(
            row.claim, shown.key, shown.etag, shown.modified, [*version.parts], summary, others, oldest
        )
    return version


def _fetch(row: Row, key: str) -> tuple[File, bytes] | None:
    if row.slot.kind != Kind.STRAY:
        return bucket.read(key)
    # Its key already makes it a problem, so its bytes are of no use.
    return (file, b"") if (file := bucket.find(key)) else None


def _write(row: Row, version: Version) -> list[ledger.Entry]:
    """Store the version under our claim, and return everything that any claim has stored for the slot."""
    if not (content := version.content) or not version.parts:
        return ledger.entries(row.slot)
    entry = ledger.note(row.slot, row.claim, content.parts)
    parts.write(row.slot, content, version.parts)
    # A new row has a new file. If we are a retry with leftovers to erase, that file's own event is still to come.
    return [entry] if row.is_new else ledger.entries(row.slot)


def _sweep(row: Row, written: list[ledger.Entry], published: bool) -> None:
    """`written` was listed before publishing, so a claim in it that does not hold the slot now never will."""
    if published:
        alive: set[str | None] = {row.claim}
    else:
        now = slots.get(row.slot)
        alive = {now.claim, now.published} if now else set()
    dead = [entry for entry in written if entry.claim not in alive]
    ledger.erase(row.slot, dead, finished={row.claim, row.published})
