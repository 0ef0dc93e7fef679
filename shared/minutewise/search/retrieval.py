"""The documents that are likeliest to be on the subject of a text: the candidates for said before, and for runs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from minutewise.language import Language, Token
from minutewise.language.english import ENGLISH
from minutewise.language.rarity import rarity
from minutewise.search.analysis import analyse
from minutewise.search.index import Index
from minutewise.search.query import Clause, Spelling
from minutewise.search.segment import Posting

_QUERY_TERMS = 30
# Only English has a model of rarity. Beyond the cap, a rarer word is more often misheard than informative.
_UNRATED, _RARITY_CAP = 5.0, 6.5


class Retriever:
    """Scores an index's documents by the terms that they share with a text. It keeps what it has read of the index."""

    def __init__(self, index: Index) -> None:
        self._index, self._segments = index, list(index.ranges)
        self._size = sum(segment.size for segment in index.segments)
        # The segments' documents are numbered on from one another.
        self._offsets = np.cumsum([0, *(segment.size for segment in self._segments)]).tolist()
        self._shown = np.zeros(self._offsets[-1], bool)
        for offset, ranges in zip(self._offsets, index.ranges.values(), strict=False):
            for ids in ranges:
                self._shown[offset + ids.start : offset + ids.stop] = True
        self._frequencies = Counter[str]()
        self._postings: dict[str, NDArray[np.intp]] = {}

    def candidates(
        self, text: str, language: Language, limit: int, heard_as: Mapping[str, Sequence[Spelling]] | None = None
    ) -> list[Posting]:
        """The best first. `heard_as` gives, for some of the text's terms, spellings that count as that term."""
        tokens = [token for token, _, _ in analyse(text, language) if token.is_content]
        counts, heard_as = Counter(token.term for token in tokens), heard_as or {}
        frequencies = self.frequencies(counts)
        weights = {
            token.term: self.weight(counts[token.term], frequencies[token.term], rarity_of(token, language))
            for token in tokens
        }
        # A term of one document is most often the text's own, and finds nothing.
        best = sorted(weights, key=lambda term: (frequencies[term] < 2 and term not in heard_as, -weights[term], term))
        scores = np.zeros(len(self._shown))
        for term in best[:_QUERY_TERMS]:
            scores[self._holders(term, heard_as.get(term, ()))] += weights[term]
        return self._best(scores, limit)

    def frequencies(self, terms: Iterable[str]) -> Counter[str]:
        """How many of the space's documents hold each of at least these terms, whatever the filters."""
        if new := sorted(set(terms) - self._frequencies.keys()):
            self._frequencies.update(dict.fromkeys(new, 0))
            for segment in self._index.segments:
                self._frequencies.update(segment.frequencies(new))
        return self._frequencies

    def weight(self, count: int, frequency: int, rarity: float) -> float:
        """Sublinear tf-idf that leans on idf, times the root of the term's rarity in general English."""
        idf = math.log((self._size + 2) / min(max(1, frequency), self._size + 1))
        return (1 + math.log(count)) * math.sqrt(idf**3 * min(rarity, _RARITY_CAP))

    def _holders(self, term: str, spellings: Sequence[Spelling]) -> NDArray[np.intp]:
        expression = f'"{term}_"* OR {Clause((tuple(spellings),), exact=False).expression([ENGLISH])}'
        if expression not in self._postings:
            numbered = zip(self._segments, self._offsets, strict=False)
            lists = (np.array(segment.ids(expression), np.intp) + offset for segment, offset in numbered)
            found = np.concatenate([np.zeros(0, np.intp), *lists])
            self._postings[expression] = found[self._shown[found]]
        return self._postings[expression]

    def _best(self, scores: NDArray[np.float64], limit: int) -> list[Posting]:
        """Ties go to the newest, so that the choice does not depend on the segments."""
        found = np.flatnonzero(scores)
        if len(found) > limit:
            found = found[scores[found] >= np.partition(scores[found], -limit)[-limit]]
        owners = (np.searchsorted(self._offsets, found, "right") - 1).tolist()
        postings = (
            self._segments[n].posting(at - self._offsets[n]) for at, n in zip(found.tolist(), owners, strict=True)
        )
        ranked = sorted(zip((-scores[found]).tolist(), postings, strict=True), key=lambda pair: (pair[0], pair[1][:3]))
        return [posting for _, posting in ranked[:limit]]


def rarity_of(token: Token, language: Language) -> float:
    return rarity(token.text) if language is ENGLISH else _UNRATED
