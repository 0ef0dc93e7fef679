"""Search over the segments of one space, in an order that does not depend on how they were merged."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from minutewise.errors import InputError
from minutewise.filters import Filters, name_words
from minutewise.model import Hit
from minutewise.search import phonetic
from minutewise.search.documents import Document
from minutewise.search.hits import hit_in
from minutewise.search.query import Clause, Query, Spelling
from minutewise.search.segment import Posting, Segment

Order = Literal["relevance", "date"]
Reader = Callable[[Sequence[str]], Mapping[str, Document]]
"""Gives the documents at some addresses, but for any that have gone."""

# A similar hit scores this much of its probability, and so less than any exact one.
_SIMILAR = 0.9
# A name is misheard only so often, so each further similar hit must be likelier: the nth needs √n times the least
# probability, up to that of a likely one. benchmarks/search/names.py measures what these trade.
_LEAST_PROBABILITY = 0.07
_LIKELY = 0.4
# For each word of several, and for hits by date, which have no "nth".
_FAIR = 0.15
_MOST_WORDS_HEARD_ALIKE = 4


class Ranked(NamedTuple):
    """A hit, the key by which it sorts among those of any space, and the `start` that leads on past it."""

    key: tuple[float, ...]
    hit: Hit
    next: int


class _Candidate(NamedTuple):
    key: tuple[float, ...]
    posting: Posting
    clauses: Sequence[Clause]


class Index:
    """The meetings of some segments that pass the filters. Each segment comes with the meetings to hide in it."""

    def __init__(self, segments: Iterable[tuple[Segment, frozenset[str]]], read: Reader, filters: Filters) -> None:
        ranges = {segment: segment.ranges(filters, hidden) for segment, hidden in segments}
        self.segments = list(ranges)
        self.ranges = {segment: ids for segment, ids in ranges.items() if ids}
        self._read, self._filters = read, filters

    def search(
        self, query: Query, order: Order = "relevance", spellings: Sequence[str] = (), start: int = 0, batch: int = 100
    ) -> Iterator[Ranked]:
        """Every hit, reading `batch` documents at a time. `spellings` are other ways in which the query is written."""
        if order not in ("relevance", "date"):
            raise InputError(f"The order can be relevance or date, but not {order!r}.")
        candidates = self._candidates(query, spellings)
        if order == "date":
            candidates = self._by_date([*query.exact_clauses, *self._similar_clauses(query, spellings, _FAIR)])
        numbered = islice(enumerate(candidates, 1), start, None)
        while some := list(islice(numbered, batch)):
            hits = self._hits([candidate for _, candidate in some])
            yield from (Ranked(one.key, hit, n) for (n, one), hit in zip(some, hits, strict=True) if hit)

    def documents(self, postings: Sequence[Posting], step: int = 0) -> list[Document | None]:
        """The postings' documents, or those `step` places on in their meetings."""
        addresses = [posting.segment.address(posting, step) for posting in postings]
        found = self._read([address for address in addresses if address is not None])
        return [None if address is None else found.get(address) for address in addresses]

    def heard_alike(self, text: str, least: float) -> list[Spelling]:
        """What `text` may have been misheard or misspelt as in these segments, likeliest first."""
        keys = phonetic.keys_near(text)
        found = phonetic.mishearings(text, (line for segment in self.ranges for line in segment.sounds(keys)), least)
        spellings = (Spelling(heard, _SIMILAR * probability, literal=True) for heard, probability in found.items())
        return sorted(spellings, key=lambda spelling: (-spelling.score, spelling.text))

    def _candidates(self, query: Query, spellings: Sequence[str]) -> Iterator[_Candidate]:
        """Each document under the best clause that it matches. Similar clauses are worked out only if reached."""
        seen: set[tuple[str, int]] = set()

        def unseen(clause: Clause, tried: list[Clause]) -> Iterator[_Candidate]:
            for posting in self._matching([clause]):
                if (posting.meeting, posting.position) not in seen:
                    seen.add((posting.meeting, posting.position))
                    yield _Candidate((-clause.best_score, not clause.on_keyword, posting.age), posting, tried)

        for clause in query.exact_clauses:
            yield from unseen(clause, query.exact_clauses)
        exact = len(seen)
        for clause in self._similar_clauses(query, spellings, _LEAST_PROBABILITY):
            probability = clause.best_score / _SIMILAR
            room = max(0, int((probability / _LEAST_PROBABILITY) ** 2) - len(seen) + exact)
            yield from islice(unseen(clause, [clause]), None if probability >= _LIKELY else room)

    def _by_date(self, clauses: list[Clause]) -> Iterator[_Candidate]:
        return (_Candidate((posting.age,), posting, clauses) for posting in self._matching(clauses))

    def _similar_clauses(self, query: Query, spellings: Sequence[str], least: float) -> list[Clause]:
        if query.quoted:
            return []
        whole = [Spelling(text, _SIMILAR, literal=True) for text in spellings] + self.heard_alike(query.text, least)
        clauses = [Clause(((spelling,),), exact=False) for spelling in whole]
        if 0 < len(query.words) <= _MOST_WORDS_HEARD_ALIKE:
            # Each word in turn is the one that was misheard.
            for word in query.words:
                others = tuple((Spelling(other, _SIMILAR),) for other in query.words if other != word)
                if alike := tuple(self.heard_alike(word, _FAIR)):
                    clauses.append(Clause((alike, *others), exact=False))
        return sorted(clauses, key=lambda clause: -clause.best_score)

    def _matching(self, clauses: Sequence[Clause]) -> Iterator[Posting]:
        speaker = "".join(f' AND speakers:"{word}"' for word in name_words(self._filters.speaker or ""))
        expressions = {
            languages: f"({' OR '.join(clause.expression(languages) for clause in clauses)}){speaker}"
            for languages in {segment.languages for segment in self.ranges}
        }
        found = (segment.matching(expressions[segment.languages], ids) for segment, ids in self.ranges.items())
        return heapq.merge(*found, key=lambda posting: posting[:3])

    def _hits(self, candidates: list[_Candidate]) -> list[Hit | None]:
        """The text has the last word: the index cannot tell who said a word, or in which interval a phrase begins."""
        postings = [candidate.posting for candidate in candidates]
        documents = self.documents(postings)
        hits = [
            hit_in(one.posting, document, one.clauses, self._filters) if document else None
            for one, document in zip(candidates, documents, strict=True)
        ]
        missed = [n for n, hit in enumerate(hits) if not hit]
        for n, following in zip(missed, self.documents([postings[n] for n in missed], step=1), strict=True):
            if (document := documents[n]) and following and document.runs_into(following):
                hits[n] = hit_in(postings[n], document, candidates[n].clauses, self._filters, following)
        return hits
