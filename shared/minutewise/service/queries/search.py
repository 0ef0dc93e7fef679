"""Search over the table: read a few shards of postings, then the parts that they hint at.

Exact hints are walked through the whole archive before near ones, a window of postings at a time, newest first.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from minutewise.answers import Hits
from minutewise.errors import InputError
from minutewise.model import MinuteText
from minutewise.search.hits import Part, best_hits
from minutewise.search.query import NEAR, Query, parse_query, worst_rank_to_read
from minutewise.service.access.scope import Scope
from minutewise.service.aws import in_parallel
from minutewise.service.storage import parts, records, reindexing, table
from minutewise.service.storage.keys import Slot
from minutewise.service.storage.parts import Address

# Together these keep a shard's window within one of DynamoDB's 1 MB pages.
_WINDOW_POSTINGS = 2000
_WINDOW_BYTES = 500_000
_PARTS_PER_PAGE = 100
_CURSOR = re.compile(r"([01])_([0-9a-f.]{0,60})_([0-9]{1,9})_([0-9]{1,3})")

Shelf = tuple[list[table.Item], str]
"""A shard's postings, newest first, and the sort key of the first that was left out, if any."""


class Hint(NamedTuple):
    rank: int
    address: Address


@dataclass(frozen=True, slots=True)
class Position:
    """A window, by its kind of hints and its newest sort key; a batch of its hints; and the hits already given."""

    near: bool = False
    end: str = ""
    batch: int = 0
    given: int = 0

    def __str__(self) -> str:
        return f"{self.near:d}_{self.end.replace('/', '.')}_{self.batch}_{self.given}"

    @classmethod
    def parse(cls, cursor: str) -> "Position":
        if not (found := _CURSOR.fullmatch(cursor)):
            raise InputError("The cursor is not one that a search gave; pass `next` as it came.")
        return cls(found[1] == "1", found[2].replace(".", "/"), int(found[3]), int(found[4]))


def search(scope: Scope, text: str, start: str = "", limit: int = 20) -> Hits:
    """One page of hits. It may be short, or even empty, while `next` leads to more."""
    query, at = parse_query(text), Position.parse(start) if start else Position()
    indexing = reindexing.is_under_way(scope.space)
    hints, following = _window(query, at, cache(partial(shelf, scope.space)))
    first = at.batch * _PARTS_PER_PAGE
    hits = best_hits(
        query, _current_parts(scope.space, (hint.address for hint in hints[first : first + _PARTS_PER_PAGE]))
    )
    if len(hits) > at.given + limit:
        following = replace(at, given=at.given + limit)
    elif len(hints) > first + _PARTS_PER_PAGE:
        following = replace(at, batch=at.batch + 1, given=0)
    return Hits(hits[at.given :][:limit], indexing, next=str(following) if following else None)


def shelf(space: str, shard: str, end: str = "") -> Shelf:
    postings, size = list[table.Item](), 0
    partition, _ = parts.posting_key(space, shard, 0, "")
    for posting in table.query(partition, end=end, backwards=True, page=_WINDOW_POSTINGS + 1):
        if len(postings) == _WINDOW_POSTINGS or size > _WINDOW_BYTES:
            return postings, posting["sk"]
        postings.append(posting)
        size += len(posting["hints"]) + len(posting["slot"])
    return postings, ""


def by_source(postings: Iterable[table.Item]) -> dict[tuple[Slot, str], bytes]:
    """The entries of each slot and claim, newest first."""
    payloads: dict[tuple[str, str], bytes] = defaultdict(bytes)
    for posting in sorted(postings, key=lambda posting: posting["sk"], reverse=True):
        payloads[posting["slot"], posting["claim"]] += posting["hints"]
    return {(Slot.from_path(path), claim): payload for (path, claim), payload in payloads.items()}


def _window(query: Query, at: Position, read: Callable[[str, str], Shelf]) -> tuple[list[Hint], Position | None]:
    """The window's hints, best first, and the window after it."""
    shelves = in_parallel(lambda shard: read(shard, at.end), query.shards if at.near else query.exact_shards)
    # A source counts only where every shard has been read that far back.
    older = max(left_out for _, left_out in shelves)
    sources = by_source(posting for postings, _ in shelves for posting in postings if posting["sk"] > older)
    hints = [
        Hint(rank, Address(slot, claim, number))
        for (slot, claim), payload in sources.items()
        for number, rank in sorted(query.hints([payload]).items())
        if (rank >= NEAR) == at.near
    ]
    worst = worst_rank_to_read(hint.rank for hint in hints)
    hints = sorted((hint for hint in hints if hint.rank <= worst), key=lambda hint: hint.rank)
    if older or at.near or query.quoted:
        return hints, Position(at.near, older) if older else None
    near, following = _window(query, Position(near=True), read)
    return hints + near, following


def _current_parts(space: str, hinted: Iterable[Address]) -> Iterable[Part]:
    addresses = list(hinted)
    contents = records.shown_slots(space, (address.slot for address in addresses))
    current = (one for one in addresses if one.slot in contents and contents[one.slot].claim == one.claim)
    for address, part in parts.find(current).items():
        if isinstance(part, MinuteText):
            yield Part.of_minute(address.slot.meeting, part.name, part.text, part.keywords)
        else:
            estimated = part.interval.times_estimated
            yield Part(
                address.slot.meeting,
                part.utterances,
                parts.keywords_of(part),
                address.number,
                times_estimated=estimated,
            )
