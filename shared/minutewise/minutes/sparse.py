"""The few sparse-matrix operations that we need. SciPy has them all, but would not fit in a Lambda function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def spread(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The ranges from each start laid end to end: for each element, which range it is in, and its value."""
    return np.repeat(np.arange(len(starts)), lengths), _ranges(starts, lengths)


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    shifts = (starts + lengths - lengths.cumsum()).repeat(lengths)
    return np.asarray(shifts + np.arange(len(shifts)))


def add_up(groups: Ints, values: Floats | Flags, count: int) -> Floats:
    """The sum of the values in each of `count` groups."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def ranks(groups: Ints, scores: Floats | Ints) -> Ints:
    """Each score's place in its group, from 0 for the highest. Of equal scores the earlier comes first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return places


def best_of(groups: Ints, scores: Floats | Ints) -> Ints:
    """Where the highest score of each group is, in the order of the groups. Of equal scores the earlier is taken."""
    highs = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highs, groups, scores.astype(np.float64))
    at = np.flatnonzero(scores == highs[groups])
    return at[np.unique(groups[at], return_index=True)[1]]


def highest(scores: Floats, count: int) -> Ints:
    """Where the `count` highest scores are, in order of place. Of equal scores the earlier are taken."""
    if len(scores) <= count:
        return np.arange(len(scores))
    least = np.partition(scores, -count)[-count]
    places = np.flatnonzero(scores >= least)
    if len(places) == count:
        return places
    return np.delete(places, np.flatnonzero(scores[places] == least)[count - len(places) :])


def look_up(keys: Ints, values: NDArray[Any], wanted: Ints, default: float = 0) -> NDArray[Any]:
    """The value of each wanted key, where `keys` is sorted."""
    if not len(keys):
        return np.full(wanted.shape, default, values.dtype)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, values[at], default)


@dataclass(frozen=True)
class CsrMatrix:
    """A matrix in compressed sparse rows, with each row's columns in order."""

    bounds: Ints
    columns: Ints
    values: Floats
    width: int

    @classmethod
    def summing(cls, rows: Ints, columns: Ints, values: Floats | None, shape: tuple[int, int]) -> Self:
        """The matrix whose cells add up the values given for them, or count them if there are no values."""
        height, width = shape
        keys = rows.astype(np.int64) * width + columns
        if values is None:
            cells, sums = np.unique(keys, return_counts=True)
        else:
            cells, cell_of = np.unique(keys, return_inverse=True)
            sums = np.bincount(cell_of, values, len(cells))
        bounds = np.searchsorted(cells, np.arange(height + 1) * width)
        return cls(bounds, (cells % max(width, 1)).astype(np.int32), sums.astype(np.float32), width)

    @classmethod
    def of(cls, rows: Sequence[tuple[Ints, Floats]], width: int) -> Self:
        """The matrix with these columns and values in each row."""
        bounds = np.cumsum([0, *(len(columns) for columns, _ in rows)])
        columns, values = map(np.concatenate, zip(np.zeros((2, 0)), *rows, strict=True))
        return cls(bounds, columns.astype(np.int32), values.astype(np.float32), width)

    @classmethod
    def side_by_side(cls, parts: list[Self]) -> Self:
        sizes = np.array([np.diff(part.bounds) for part in parts])
        bounds = np.append(0, np.cumsum(sizes.sum(axis=0)))
        columns, values, width = np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.float32), 0
        for part, size, before in zip(parts, sizes, np.cumsum(sizes, axis=0) - sizes, strict=True):
            cells = _ranges(bounds[:-1] + before, size)
            columns[cells], values[cells] = part.columns + width, part.values
            width += part.width
        return cls(bounds, columns, values, width)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __iter__(self) -> Iterator[tuple[Ints, Floats]]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, row: int) -> tuple[Ints, Floats]:
        cells = slice(self.bounds[row], self.bounds[row + 1])
        return self.columns[cells], self.values[cells]

    @property
    def rows(self) -> Ints:
        """The row of each cell."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    def at(self, rows: Ints, columns: Ints) -> Floats:
        keys = self.rows.astype(np.int64) * self.width + self.columns
        return look_up(keys, self.values, rows.astype(np.int64) * self.width + columns)

    def cells_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each cell of the given rows, the row's place among them and the cell's index."""
        return spread(self.bounds[rows], self.bounds[rows + 1] - self.bounds[rows])

    def take(self, rows: Ints) -> "CsrMatrix":
        owners, cells = self.cells_of(rows)
        return CsrMatrix(
            np.searchsorted(owners, np.arange(len(rows) + 1)), self.columns[cells], self.values[cells], self.width
        )

    def with_values(self, values: Floats) -> "CsrMatrix":
        return CsrMatrix(self.bounds, self.columns, values.astype(np.float32), self.width)

    def where(self, kept: Flags) -> "CsrMatrix":
        cells = np.flatnonzero(kept)
        return CsrMatrix(np.searchsorted(cells, self.bounds), self.columns[cells], self.values[cells], self.width)

    def without_columns(self, dropped: Flags) -> "CsrMatrix":
        """The other columns, numbered afresh."""
        kept, numbers = self.where(~dropped[self.columns]), np.cumsum(~dropped, dtype=np.int32) - 1
        return CsrMatrix(kept.bounds, numbers[kept.columns], kept.values, int((~dropped).sum()))

    def top(self, count: int) -> "CsrMatrix":
        """Only the highest `count` cells of each row."""
        rows = [(columns[best], values[best]) for columns, values in self for best in [highest(values, count)]]
        return CsrMatrix.of(rows, self.width)

    def sums(self, power: int = 1) -> Floats:
        return add_up(self.rows, self.values**power, len(self))

    def unit(self) -> "CsrMatrix":
        """Each row scaled to length 1, so that dot products are cosines."""
        return self.with_values(self.values / np.sqrt(self.sums(2))[self.rows])

    def frequencies(self) -> Ints:
        """In how many rows each column has a cell."""
        return np.bincount(self.columns, minlength=self.width)

    def transposed(self) -> "CsrMatrix":
        order = np.argsort(self.columns, kind="stable")
        return CsrMatrix(np.append(0, np.cumsum(self.frequencies())), self.rows[order], self.values[order], len(self))

    def times(self, other: "CsrMatrix") -> "CsrMatrix":
        owners, cells = other.cells_of(self.columns)
        products = self.values[owners] * other.values[cells]
        return CsrMatrix.summing(self.rows[owners], other.columns[cells], products, (len(self), other.width))

    def combine(self, rows: Ints, weights: Floats) -> Floats:
        """The weighted sum of some rows, as a dense vector."""
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        cells = _ranges(self.bounds[rows], lengths)
        return add_up(self.columns.take(cells), weights.repeat(lengths) * self.values.take(cells), self.width)

    def dots(self, a: Ints, b: Ints) -> Floats:
        """The dot product of row `a[n]` with row `b[n]`, for each `n`. It is quickest with `a` in order."""
        products, dense = np.zeros(len(a)), np.zeros(self.width, np.float32)
        for start, stop in pairwise([*np.flatnonzero(np.diff(a, prepend=-1)).tolist(), len(a)]):
            columns, values = self[a[start]]
            owners, cells = self.cells_of(b[start:stop])
            dense[columns] = values
            products[start:stop] = np.bincount(owners, dense[self.columns[cells]] * self.values[cells], stop - start)
            dense[columns] = 0
        return products

    def dot(self, a: int, b: int) -> float:
        (columns, values), (other_columns, other_values) = self[min(a, b)], self[max(a, b)]
        return float(look_up(columns, values, other_columns).astype(np.float64) @ other_values)
