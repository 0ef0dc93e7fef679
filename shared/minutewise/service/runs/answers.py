"""Related minutes, threads and entities from a stored result, less whatever has been deleted since its run."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec

from minutewise import minutes
from minutewise.answers import Entities, Related, Threads
from minutewise.errors import InputError
from minutewise.service.access.scope import Scope
from minutewise.service.queries.meetings import summary
from minutewise.service.queries.paging import page
from minutewise.service.runs import records, results, sources
from minutewise.service.runs.records import Run
from minutewise.service.storage import revision, workspace
from minutewise.service.storage.parts import consistent

Answer = dict[str, Any]
Entries = Iterable[tuple[str, Answer]]

PER_PAGE = 100
_ENTITIES_PER_PAGE = 1_000
_MINUTES_PER_THREAD = 1_000


class Cursor(NamedTuple):
    """A place on a shelf of one run's result, so that a list that spans pages is all of that run."""

    run: str = ""
    shelf: int = 0
    place: int = 0

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        run, shelf, place = (text or ".0.0").split(".")
        return cls(run, int(shelf), int(place))


@consistent
def related(scope: Scope, meeting: str, start: str = "") -> Related:
    summary(scope, meeting)
    run = _run_of(scope, at := Cursor.parse(start))
    shelf = _read(run, f"minutes-{results.shelf_of(meeting, run.shelves)}") if run else []
    entries = _from(at, [minute for minute in shelf if minute["meeting"] == meeting])
    return msgspec.convert(_answer(scope, run, "minutes", entries, _minute), Related)


def whole_related(scope: Scope, meeting: str) -> Related:
    pages = [related(scope, meeting)]
    while pages[-1].next:
        pages.append(related(scope, meeting, pages[-1].next))
    return msgspec.structs.replace(pages[-1], minutes=[text for one in pages for text in one.minutes])


def all_related(scope: Scope, run: Run | None, start: str) -> Related:
    def entries(at: Cursor) -> Entries:
        while run and at.shelf < run.shelves:
            yield from _from(at, _read(run, f"minutes-{at.shelf}"))
            at = Cursor(shelf=at.shelf + 1)

    return msgspec.convert(_answer(scope, run, "minutes", entries(Cursor.parse(start)), _minute), Related)


@consistent
def archive(scope: Scope, start: str = "") -> Related:
    return all_related(scope, _run_of(scope, Cursor.parse(start)), start)


@consistent
def threads(scope: Scope, start: str = "") -> Threads:
    run = _run_of(scope, at := Cursor.parse(start))
    stored = [thread | {"minutes": thread["minutes"][:_MINUTES_PER_THREAD]} for thread in _read(run, "threads")]
    return msgspec.convert(_answer(scope, run, "threads", _from(at, stored), _thread), Threads)


@consistent
def entities(scope: Scope, start: str = "") -> Entities:
    run = _run_of(scope, at := Cursor.parse(start))
    entries = _from(at, _read(run, "entities"))
    return msgspec.convert(_answer(scope, run, "entities", entries, _entity, _ENTITIES_PER_PAGE), Entities)


def custom_vocabulary(scope: Scope, language: str | None = None) -> str:
    return minutes.custom_vocabulary([entity.name for entity in entities(scope).entities], language)


def is_stale(run: Run | None) -> bool:
    return not run or run.revision != revision.current(run.space)


def _run_of(scope: Scope, at: Cursor) -> Run | None:
    run = records.published([run for run in records.newest_first(scope.space) if at.run in ("", run.id)])
    if at.run and not run:
        raise InputError("That cursor is of a run that is no longer kept; start again from the first page.")
    return run


def _failure(scope: Scope) -> str | None:
    """Why the newest default run that has ended gave no result."""
    return next((run.cause for run in records.newest_first(scope.space) if run.default and run.finished), None)


def _read(run: Run | None, name: str) -> Any:
    return workspace.read(results.key(run, name)) if run else []


def _from(at: Cursor, stored: list[Answer]) -> Entries:
    return ((f"{at.shelf}.{place}", entry) for place, entry in enumerate(stored[at.place :], at.place))


def _answer(
    scope: Scope, run: Run | None, name: str, entries: Entries, show: Callable[[Answer], Answer | None], limit: int = 0
) -> Answer:
    found, place = page(entries, limit or PER_PAGE)
    if stale := is_stale(run):
        found = sources.without(found, sources.gone(sources.within(found)))
    cursor = run and place and f"{run.id}.{place}"
    return {
        name: list(filter(None, map(show, found))),
        "run": run and run.id,
        "stale": stale,
        "failure": _failure(scope) if stale else None,
        "next": cursor,
    }


def _label(stored: Answer) -> Answer:
    return {name: stored[name] for name in ("meeting", "name", "start", "end", "times_estimated", "held_at")}


def _minute(stored: Answer) -> Answer:
    def shared(entity: Answer) -> Answer:
        # The best spelling may have come from a third text, which may be gone.
        name = entity["names"][0]["text"] if entity["names"] else entity["here"][0]
        return {"name": name, "here": entity["here"], "there": entity["there"]}

    return _label(stored) | {
        "related": [
            _label(other) | {"score": other["score"], "shared": [shared(entity) for entity in other["shared"]]}
            for other in stored["related"]
        ]
    }


def _thread(stored: Answer) -> Answer | None:
    names = [name["text"] for name in stored["names"]]
    members = [_label(minute) for minute in stored["minutes"]]
    return {"title": ", ".join(names[:3]), "entities": names, "minutes": members} if len(members) > 1 else None


def _entity(stored: Answer) -> Answer | None:
    spellings = [spelling["text"] for spelling in stored["spellings"]]
    name = [*(name["text"] for name in stored["names"]), *spellings]
    return {"name": name[0], "spellings": spellings, "mentions": stored["mentions"]} if spellings else None
