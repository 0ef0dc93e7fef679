"""Jac and Cos (section IV-C), and the verdict of the paper's experiment (section VI-A)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from minutewise.minutes.sparse import CsrMatrix, Floats, Ints, highest

NEAREST = 5
# Sums in a different order may differ by this much, which must not decide whether a pair reaches the mean.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Measure:
    """The Jaccard coefficient of rows of ones, or the cosine of unit rows."""

    vectors: CsrMatrix
    jaccard: bool

    @cached_property
    def _postings(self) -> CsrMatrix:
        return self.vectors.transposed()

    def similarity(self, a: int, b: int) -> float:
        shared = self.vectors.dot(a, b)
        if self.jaccard and shared:
            return shared / (len(self.vectors[a][0]) + len(self.vectors[b][0]) - shared)
        return shared

    def to_others(self, row: int) -> Floats:
        columns, values = self.vectors[row]
        scores = self._postings.combine(columns, values.astype(np.float64))
        if self.jaccard:
            scores /= np.maximum(len(columns) + np.diff(self.vectors.bounds) - scores, 1)
        scores[row] = 0
        return scores

    def block(self, rows: range) -> tuple[CsrMatrix, Floats]:
        """For each of these texts, its nearest others and the sum of its similarities to all others."""
        nearest, totals = [], []
        for row in rows:
            best = highest(scores := self.to_others(row), NEAREST)
            nearest.append((best, scores[best]))
            totals.append(scores.sum())
        return CsrMatrix.of(nearest, len(self.vectors)), np.array(totals)


@dataclass(frozen=True)
class AboveMean:
    """Two texts are related if their similarity reaches the mean of all pairs."""

    measure: Measure
    mean: float
    links: CsrMatrix

    @classmethod
    def of(cls, measure: Measure, nearest: CsrMatrix, totals: Floats) -> "AboveMean":
        mean = float(totals.sum()) / max(len(totals) * (len(totals) - 1), 1) - _ROUNDING
        return cls(measure, mean, nearest.where((nearest.values >= np.float32(mean)) & (nearest.values > 0)))

    def similarity(self, a: int, b: int) -> float:
        return self.measure.similarity(a, b)

    def related(self, row: int) -> Ints:
        scores = self.measure.to_others(row)
        return np.flatnonzero((scores >= self.mean) & (scores > 0))
