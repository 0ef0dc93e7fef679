"""Each method is a rule for stop words (section IV-A) and a measure of similarity (section IV-C)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from minutewise import limits
from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.paper.similarity import AboveMean, Measure
from minutewise.minutes.paper.vectors import cluster_keywords
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats

# The paper gives no thresholds. Freq's is a share of the texts, but never so few that no noun could be shared.
FREQ_SHARE = 0.3
FREQ_TEXTS = 2
TFIDF_THRESHOLD = 1.5


@dataclass(frozen=True)
class PaperMethod:
    keywords: Callable[[Collection], Flags]
    jaccard: bool = False
    resolves: bool = True

    @property
    def most_texts(self) -> int:
        return limits.PAPER_RUN_TEXTS

    def cluster(self, collection: Collection) -> tuple[Mentions, CsrMatrix]:
        return cluster_keywords(collection, jaccard=self.jaccard, resolves=self.resolves)

    def compare(self, vectors: CsrMatrix, rows: range) -> tuple[CsrMatrix, Floats]:
        return Measure(vectors, self.jaccard).block(rows)

    def classifier(self, mentions: Mentions, vectors: CsrMatrix, nearest: CsrMatrix, totals: Floats) -> AboveMean:
        return AboveMean.of(Measure(vectors, self.jaccard), nearest, totals)


def _nouns(collection: Collection) -> Flags:
    return collection.having("part", "noun")


def _noun_counts(collection: Collection) -> CsrMatrix:
    nouns, shape = _nouns(collection), (len(collection), len(collection.term_numbers))
    return CsrMatrix.summing(collection.rows[nouns], collection.terms[nouns], None, shape)


def _by_frequency(collection: Collection) -> Flags:
    texts = _noun_counts(collection).frequencies()[collection.terms]
    return _nouns(collection) & (texts <= max(FREQ_SHARE * len(collection), FREQ_TEXTS))


def _by_tfidf(collection: Collection) -> Flags:
    counts, terms = _noun_counts(collection), collection.terms
    tfidf = counts.at(collection.rows, terms) * np.log(len(collection) / np.maximum(counts.frequencies()[terms], 1))
    # Among three texts the threshold would take every shared noun, so it gives way as Freq's does.
    threshold = min(TFIDF_THRESHOLD, np.log(max(len(collection), FREQ_TEXTS) / FREQ_TEXTS))
    return np.asarray(_nouns(collection) & (tfidf >= threshold))


PAPER_METHODS = {
    "freq-jac": PaperMethod(_by_frequency, jaccard=True),
    "tfidf-jac": PaperMethod(_by_tfidf, jaccard=True),
    "freq-cos": PaperMethod(_by_frequency),
    "tfidf-cos": PaperMethod(_by_tfidf),
    "cos": PaperMethod(_nouns, resolves=False),
}
