"""Each text's nearest others, found without comparing all pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from minutewise.minutes.sparse import CsrMatrix, Floats, highest

NEAREST = 32
CANDIDATES = 36
POSTINGS = 12_000
"""How many entries of the inverted index one text may read. That keeps a run's time in step with its size."""


@dataclass(frozen=True)
class Index:
    vectors: CsrMatrix

    def block(self, rows: range) -> tuple[CsrMatrix, Floats]:
        """For each of these texts, the cosines with its nearest others, and the sum of its cosines with all."""
        vectors = self.vectors
        everything, dense = self._postings.sums(), np.zeros(vectors.width, np.float32)
        nearest, totals = [], []
        for row in rows:
            columns, values = vectors[row]
            others = highest(scores := self._estimates(row), CANDIDATES)
            others = others[scores[others] > 0]
            dense[columns] = values
            theirs = map(vectors.__getitem__, others.tolist())
            cosines = np.array([dense.take(features).dot(weights) for features, weights in theirs])
            dense[columns] = 0
            best = highest(cosines, NEAREST)
            nearest.append((others[best], cosines[best]))
            totals.append((everything[columns] - values) @ values)
        return CsrMatrix.of(nearest, len(vectors)), np.array(totals)

    def roughly(self) -> tuple[CsrMatrix, Floats]:
        """The same for all texts, by the features that the index was read for."""
        nearest, totals = [], []
        for row in range(len(self.vectors)):
            others = highest(scores := self._estimates(row), NEAREST)
            others = others[scores[others] > 0]
            nearest.append((others, scores[others]))
            totals.append(scores.sum())
        return CsrMatrix.of(nearest, len(self.vectors)), np.array(totals)

    def _estimates(self, row: int) -> Floats:
        """The cosines with all others, on the features that tell most for what they cost to read."""
        columns, values = self.vectors[row]
        costs = self._postings.bounds[columns + 1] - self._postings.bounds[columns]
        if costs.sum() > POSTINGS:
            order = np.argsort(costs / values**2)
            read = order[: np.searchsorted(np.cumsum(costs[order]), POSTINGS) + 1]
            columns, values = columns[read], values[read]
        scores = self._postings.combine(columns, values)
        scores[row] = 0
        return scores

    @cached_property
    def _postings(self) -> CsrMatrix:
        return self.vectors.transposed()
