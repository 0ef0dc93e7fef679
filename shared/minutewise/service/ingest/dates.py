"""When a meeting was held, and the small files that keep what its other files cannot tell."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from minutewise.model import DateSource
from minutewise.service.storage import bucket
from minutewise.service.storage.keys import SPEECH, Kind, Slot, dates_prefix, key_of, name_of
from minutewise.service.storage.slots import Content, Row
from minutewise.transcripts import date_in_name


def date_of(meeting: str, contents: Mapping[Slot, Content], first_upload: int) -> tuple[str, DateSource]:
    """`contents` are those that the meeting shows, and those of its date files."""
    saved = {slot.name: content.summary.held_at for slot, content in contents.items() if slot.kind == Kind.DATE}
    speech_first = sorted(contents, key=lambda slot: (slot.kind not in SPEECH, slot.kind == Kind.INTERVAL))
    files = [contents[slot] for slot in speech_first if slot.kind != Kind.DATE]
    candidates: list[tuple[str | None, DateSource]] = [
        (saved.get("given"), "given"),
        *((file.summary.held_at, "content") for file in files),
        (date_in_name(name_of(meeting)), "name"),
        (saved.get("name"), "name"),
        *((date_in_name(file.key), "name") for file in files),
    ]
    return next(((date, source) for date, source in candidates if date), (as_date(first_upload), "upload"))


def as_date(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def save(space: str, meeting: str, source: DateSource, date: str, *, replace: bool = True) -> None:
    key = key_of(Slot(space, meeting, Kind.DATE, source))
    if replace:
        bucket.write(key, date.encode())
    else:
        bucket.write_over(key, date.encode(), etag=None)


def save_first_upload(space: str, meeting: str, seconds: int) -> None:
    """Once the first file has been replaced, only the table knows its time, and the table must be rebuildable."""
    with suppress(bucket.ReadOnlyError):
        save(space, meeting, "upload", as_date(seconds))
    forget_if_deleted(space, meeting, [])


def forget_if_deleted(space: str, meeting: str, rows: list[Row]) -> None:
    # Listed first: an upload writes its date after its file, so a date seen here has its file seen below.
    if saved := [file.key for file in bucket.files(dates_prefix(space, meeting))]:
        unreadable = {(key, row.seen.get(key)) for row in rows for key in row.problems}
        if all((file.key, file.etag) in unreadable for file in bucket.files_of(space, meeting)):
            with suppress(bucket.ReadOnlyError):
                bucket.delete(saved)
