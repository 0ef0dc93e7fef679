"""Search in one space or several. The cursor says how far each space's ranking has been read."""

import heapq
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from minutewise.answers import Hits
from minutewise.errors import InputError
from minutewise.filters import Filters
from minutewise.search.index import Order, Ranked
from minutewise.search.query import parse_query
from minutewise.service.access.scope import Scope
from minutewise.service.aws import in_parallel
from minutewise.service.index.opening import check_fits, open_index
from minutewise.service.index.stored import read_manifest
from minutewise.service.storage import reindexing
from minutewise.service.storage.keys import id_of, name_of

_CURSOR = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,7})*")


def search(
    scopes: Sequence[Scope],
    text: str,
    filters: Filters,
    order: Order = "relevance",
    start: str = "",
    limit: int = 20,
    spellings_of: Callable[[str, str], Sequence[str]] = lambda space, name: (),
) -> Hits:
    """One page of hits, which is full whenever another follows. `spellings_of` knows each space's entities."""
    query, starts = parse_query(text), _positions(start, len(scopes))
    # A meeting may be given by its id or its name.
    filters = replace(filters, meeting=filters.meeting and name_of(id_of(name_of(filters.meeting))))
    indexing = any(reindexing.is_under_way(scope.space) for scope in scopes)
    if len(scopes) > 1:
        check_fits(in_parallel(lambda scope: read_manifest(scope.space)[0], scopes))
    opened = [open_index(scope.space, filters) for scope in scopes]

    def ranking(place: int) -> Iterator[tuple[int, Ranked]]:
        spellings = spellings_of(scopes[place].space, query.text)
        found = opened[place].index.search(query, order, spellings, starts[place], limit + 1)
        return ((place, ranked) for ranked in found)

    found = list(islice(heapq.merge(*map(ranking, range(len(scopes))), key=lambda one: one[1].key), limit + 1))
    reached = dict(enumerate(starts)) | {place: ranked.next for place, ranked in found[:limit]}
    return Hits(
        [replace(one.hit, meeting=id_of(one.hit.meeting), space=scopes[place].space) for place, one in found[:limit]],
        indexing or not all(one.is_complete for one in opened),
        next=".".join(map(str, reached.values())) if len(found) > limit else None,
    )


def _positions(cursor: str, spaces: int) -> list[int]:
    if not cursor:
        return [0] * spaces
    if not _CURSOR.fullmatch(cursor) or cursor.count(".") + 1 != spaces:
        raise InputError("The cursor is not one that this search gave; pass `next` as it came.")
    return list(map(int, cursor.split(".")))
