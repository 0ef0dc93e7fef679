"""Storing a file. It is read first, so that a bad one is refused with its cause and replaces nothing."""

from datetime import date, datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from minutewise.answers import Stored
from minutewise.errors import ConflictError, InputError
from minutewise.filters import instant
from minutewise.service import settings
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.aws import in_parallel
from minutewise.service.changes import guards
from minutewise.service.ingest import dates, reading
from minutewise.service.storage import bucket, keys, parts, records
from minutewise.service.storage.keys import Kind, Slot
from minutewise.transcripts import date_in_name

_RESTORED_NAME_BYTES = 160


class Upload(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A whole transcript, unless an interval or a minute is named.

    With `replace` false nothing is replaced. Left out, the same thing is, but no other speech is hidden or mixed in.
    """

    meeting: str
    interval: Annotated[int, Meta(ge=0, le=999_999)] | None = None
    minute: str | None = None
    replace: bool | None = None
    held_at: str | None = None
    filename: Annotated[str, Meta(max_length=1024)] | None = None

    def slot(self, space: str) -> Slot:
        meeting = keys.checked_id(keys.name_of(self.meeting))
        if self.minute is not None and self.interval is not None:
            raise InputError("A file is an interval or a minute; name only one of them.")
        if self.minute is not None:
            return Slot(space, meeting, Kind.MINUTE, keys.checked_id(keys.name_of(self.minute)))
        if self.interval is not None:
            return Slot.interval(space, meeting, self.interval)
        return Slot(space, meeting, Kind.TRANSCRIPT)


class _Section(Struct):
    name: str
    text: str


class _Export(Struct):
    utterances: msgspec.Raw
    minutes: list[_Section]


def store(scope: Scope, upload: Upload, data: bytes) -> Stored:
    slot, given = upload.slot(scope.space), upload.held_at and checked_date(upload.held_at)
    replace = allowed_replacement(scope, upload)
    read = reading.read(slot, data, settings.current(scope.space))
    sections = _exported_minutes(data) if slot.kind == Kind.TRANSCRIPT else []
    if not (read.texts or sections or slot.kind == Kind.INTERVAL):
        raise InputError("There is no text in what was sent; check that the file is not empty.")
    if not (given or read.texts) and sections and not bucket.files_of(scope.space, slot.meeting):
        # An export of minutes alone leaves no transcript to hold its date.
        given = read.summary.held_at
    named = upload.filename and date_in_name(upload.filename)
    # A date decides when retention deletes a meeting, so whoever may not edit one may date only a new one.
    may_date = bool(given or named) and (scope.may(Permission.EDIT) or not bucket.files_of(scope.space, slot.meeting))
    if not scope.may(Permission.EDIT):
        guards.check_not_backdated(scope, slot, read.summary.held_at or date_in_name(keys.key_of(slot)))
    if slot.kind == Kind.INTERVAL:
        guards.check_still_live(slot, replace=bool(replace))
        if read.texts:
            _store_interval(slot, data, replace)
        else:
            _store_silence(slot, data)
    elif read.texts:
        if slot.kind == Kind.TRANSCRIPT and not replace:
            guards.check_hides_no_live_speech(slot, read)
        _store_file(slot, data, replace)
    if may_date and (held_at := given or named):
        # Minutes are often named after the day on which they were written up.
        is_final = bool(given) or slot.kind == Kind.TRANSCRIPT
        dates.save(scope.space, slot.meeting, "given" if given else "name", held_at, replace=is_final)
    if sections:
        _restore_minutes(scope, slot.meeting, sections, bool(replace))
    return Stored(keys.key_of(slot))


def allowed_replacement(scope: Scope, upload: Upload) -> bool | None:
    """Whoever may only add may still revise an interval of a meeting that is going on."""
    if upload.replace:
        scope.require(Permission.EDIT)
    return upload.replace if scope.may(Permission.EDIT) or upload.interval is not None else False


def checked_date(text: str) -> str:
    """An ISO 8601 day or instant, in one spelling."""
    instant(text)
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        return datetime.fromisoformat(text).isoformat()


def _store_file(slot: Slot, data: bytes, replace: bool | None) -> None:
    if replace is not False:
        return bucket.write(keys.key_of(slot), data)
    guards.check_free(slot)
    if not bucket.write_over(keys.key_of(slot), data, etag=None):
        raise guards.taken(slot, keys.key_of(slot))
    return None


def _store_interval(slot: Slot, data: bytes, replace: bool | None) -> None:
    if replace is None:
        if bucket.write_over(keys.key_of(slot), data, etag=None):
            return
        if existing := bucket.find(keys.key_of(slot)):
            guards.check_same_sitting(existing.modified)
    _store_file(slot, data, replace)


def _store_silence(slot: Slot, data: bytes) -> None:
    try:
        _store_file(slot, data, replace=False)
    except ConflictError:
        raise ConflictError("An empty body does not replace an interval; to remove its speech, delete it.") from None


def _exported_minutes(data: bytes) -> list[_Section]:
    try:
        return msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Export).minutes
    except (ValueError, RecursionError):
        return []


def _restore_minutes(scope: Scope, meeting: str, sections: list[_Section], replace: bool) -> None:
    """Each section of an export is uploaded as a file of its own, unless the meeting shows it already."""
    shown = parts.find(parts.addresses(records.shown(scope.space, meeting), Kind.MINUTE))
    present = {parts.text_of(part) for part in shown.values()}

    def restore(section: _Section) -> None:
        name = section.name.replace("/", "-").lstrip(".~") or "minutes"
        if len(name.encode()) > _RESTORED_NAME_BYTES:
            name = f"{name.encode()[:_RESTORED_NAME_BYTES].decode(errors='ignore')} {keys.fingerprint(name)[:8]}"
        store(scope, Upload(meeting=meeting, minute=keys.id_of(name), replace=replace), section.text.encode())

    in_parallel(restore, [section for section in sections if section.text.strip() and section.text not in present])
