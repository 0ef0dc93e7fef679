"""Deleting the meetings that a space no longer keeps."""

import time
from collections.abc import Callable, Iterator

from minutewise.errors import ConflictError, NotFoundError
from minutewise.service.access.scope import Scope
from minutewise.service.changes.deletion import delete_meeting
from minutewise.service.storage import bucket, keys, records, reindexing, slots
from minutewise.service.telemetry import logger

_DAY_SECONDS = 86_400


def count_expiring(scope: Scope, days: int) -> int:
    return sum(1 for _ in records.ids_by_date(scope.space, latest=_first_day_kept(days)))


def expire(scope: Scope, days: int, has_time: Callable[[], bool]) -> Iterator[str]:
    """Delete them, and give the id of each. What there is no time for is left to the next sweep."""
    if reindexing.token_of(scope.space) or reindexing.token_of(reindexing.ALL_SPACES):
        return
    for meeting in records.ids_by_date(scope.space, latest=_first_day_kept(days)):
        if not has_time():
            return
        try:
            if _has_expired(scope, meeting, days):
                delete_meeting(scope, meeting)
                yield meeting
        except NotFoundError:
            continue
        except (bucket.ReadOnlyError, ConflictError) as error:
            # Such as under a legal hold, which must not keep every other meeting too.
            logger.warning("expired meeting not deleted", space=scope.space, meeting=meeting, cause=str(error))


def _first_day_kept(days: int) -> str:
    """In UTC. Whole days count, so that a meeting whose date has no time is never kept for too short."""
    return records.sortable(time.time() - days * _DAY_SECONDS)[:10]


def _has_expired(scope: Scope, meeting: str, days: int) -> bool:
    """Judged only on a record that is up to date, since a file that has just landed may change the date."""
    stored = [*bucket.files_of(scope.space, meeting), *bucket.files(keys.dates_prefix(scope.space, meeting))]
    indexed = {key: etag for row in slots.of_meeting(scope.space, meeting) for key, etag in row.seen.items()}
    if indexed != {file.key: file.etag for file in stored} or not records.is_up_to_date(scope.space, meeting):
        return False
    record = records.get(scope.space, meeting)
    return record is not None and records.date_cursor(record.meeting) < _first_day_kept(days)
