"""Related minutes, threads and entities from a stored result, less whatever has been deleted since its run."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from minutewise.answers import Entities, Related, Threads
from minutewise.errors import InputError
from minutewise.service.access.scope import Scope
from minutewise.service.queries.meetings import summary
from minutewise.service.queries.paging import page
from minutewise.service.runs import provenance, records, results
from minutewise.service.runs.overview import Entity, Thread
from minutewise.service.runs.records import Run
from minutewise.service.runs.shards import Entry, shard_of
from minutewise.service.storage import revision
from minutewise.service.storage.keys import fingerprint
from minutewise.service.storage.parts import consistent

Stored = TypeVar("Stored", Entry, Thread, Entity)
Answer = TypeVar("Answer")

PER_PAGE = 100
_ENTITIES_PER_PAGE = 1_000


class Cursor(NamedTuple):
    """A place in a shard of one run's result, so that a list that spans pages is all of that run."""

    run: str = ""
    shard: int = 0
    place: int = 0

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        run, shard, place = (text or ".0.0").split(".")
        return cls(run, int(shard), int(place))

    def over(self, stored: list[Stored]) -> Iterator[tuple[str, Stored]]:
        return ((f"{self.shard}.{place}", one) for place, one in enumerate(stored[self.place :], self.place))


@consistent
def related(scope: Scope, meeting: str, start: str = "") -> Related:
    summary(scope, meeting)
    entries = []
    if run := published(scope.space, at := Cursor.parse(start)):
        layout = results.layout(run)
        entries = results.entries(run.space, layout, shard_of(fingerprint(meeting), layout.shards))
    return answer(Related, scope, run, at.over([entry for entry in entries if entry.ref.meeting == meeting]))


def whole_related(scope: Scope, meeting: str) -> Related:
    pages = [related(scope, meeting)]
    while pages[-1].next:
        pages.append(related(scope, meeting, pages[-1].next))
    return replace(pages[-1], minutes=[text for one in pages for text in one.minutes])


def all_related(scope: Scope, run: Run | None, start: str) -> Related:
    def entries(run: Run, at: Cursor) -> Iterator[tuple[str, Entry]]:
        layout = results.layout(run)
        for shard in range(at.shard, layout.shards):
            yield from (at if shard == at.shard else Cursor(shard=shard)).over(
                results.entries(run.space, layout, shard)
            )

    return answer(Related, scope, run, entries(run, Cursor.parse(start)) if run else iter(()))


@consistent
def archive(scope: Scope, start: str = "") -> Related:
    return all_related(scope, published(scope.space, Cursor.parse(start)), start)


@consistent
def threads(scope: Scope, start: str = "") -> Threads:
    run = published(scope.space, at := Cursor.parse(start))
    return answer(Threads, scope, run, at.over(results.threads(run) if run else []))


@consistent
def entities(scope: Scope, start: str = "") -> Entities:
    run = published(scope.space, at := Cursor.parse(start))
    return answer(Entities, scope, run, at.over(results.entities(run) if run else []), _ENTITIES_PER_PAGE)


def published(space: str, at: Cursor | None = None) -> Run | None:
    """The newest default run that has succeeded, or the one that a cursor is of."""
    wanted = at.run if at else ""
    run = records.published([run for run in records.newest_first(space) if wanted in ("", run.id)])
    if wanted and not run:
        raise InputError("That cursor is of a run that is no longer kept; start again from the first page.")
    return run


def is_stale(run: Run | None) -> bool:
    return not run or run.revision != revision.current(run.space)


def without_deleted(stored: list[Stored]) -> list[Stored]:
    return provenance.without(stored, provenance.gone(provenance.within(stored)).__contains__)


def answer(
    shape: Callable[..., Answer], scope: Scope, run: Run | None, stored: Iterable[tuple[str, Stored]], limit: int = 0
) -> Answer:
    found, place = page(stored, limit or PER_PAGE)
    stale = is_stale(run)
    shown: list[Any] = [one.shown() for one in (without_deleted(found) if stale else found)]
    cursor = f"{run.id}.{place}" if run and place else None
    failure = _failure(scope.space) if stale else None
    return shape(list(filter(None, shown)), run=run and run.id, stale=stale, failure=failure, next=cursor)


def _failure(space: str) -> str | None:
    """Why the newest default run that has ended gave no result."""
    return next((run.cause for run in records.newest_first(space) if run.default and run.finished), None)
