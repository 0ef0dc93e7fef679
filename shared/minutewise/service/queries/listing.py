"""The list of a space's meetings."""

from collections.abc import Iterator
from typing import Literal

from minutewise.answers import Meetings, Revision
from minutewise.filters import Filters, instant
from minutewise.model import Meeting
from minutewise.service.access.scope import Scope
from minutewise.service.queries.meetings import with_keywords
from minutewise.service.queries.paging import page
from minutewise.service.storage import records, reindexing, revision
from minutewise.service.storage.keys import id_of
from minutewise.service.storage.records import Record

# A page ends after this many records, however few have passed the filters, so that it costs the same in any archive.
MOST_EXAMINED = 5_000
# The index is in UTC, from which no meeting's own day lies further than this.
_ZONE_SECONDS = 14 * 3600


def list_meetings(scope: Scope, filters: Filters, order: Literal["id", "date"], start: str, limit: int) -> Meetings:
    # Asked first, since a reindex that ends during the listing may still have left a meeting out of it.
    indexing = reindexing.is_under_way(scope.space)
    passed, stopped_at = list[tuple[str, Meeting]](), None
    is_sparse = filters.speaker or (filters.folder if order == "date" else filters.after or filters.before)
    for examined, (cursor, record) in enumerate(
        _ordered(scope, filters, order, start, 100 if is_sparse else limit + 1)
    ):
        if examined == MOST_EXAMINED:
            stopped_at = cursor
            break
        meeting = record.meeting
        speaks = not filters.speaker or any(map(filters.admits_speaker, meeting.speakers))
        if speaks and filters.admits(meeting.name, meeting.held_at):
            passed.append((cursor, with_keywords(record)))
            if len(passed) > limit:
                break
    found, following = page(passed, limit)
    return Meetings(found, indexing, next=following or stopped_at)


def revision_of(scope: Scope) -> Revision:
    return Revision(revision.current(scope.space), reindexing.is_under_way(scope.space))


def _ordered(scope: Scope, filters: Filters, order: str, start: str, batch: int) -> Iterator[tuple[str, Record]]:
    """Each meeting with the cursor that starts at it."""
    if order == "date":
        earliest = records.sortable(instant(filters.after) - _ZONE_SECONDS) if filters.after else ""
        latest = f"{records.sortable(instant(filters.before) + _ZONE_SECONDS)}~" if filters.before else ""
        found = records.by_date(scope.space, earliest, start or latest, batch)
        return ((records.date_cursor(record.meeting), record) for record in found)
    folder = (filters.folder or "").strip("/")
    found = records.by_id(scope.space, folder and id_of(f"{folder}/"), start, batch)
    return ((record.meeting.id, record) for record in found)
