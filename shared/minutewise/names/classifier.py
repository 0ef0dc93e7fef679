"""The fitted classifier of candidates, which `python -m benchmarks.names.fit` writes."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from minutewise.sounds.model import Features, Network

PATH = Path(__file__).with_name("model.json")


@dataclass(frozen=True)
class Trees:
    """Boosted trees of one depth, a row each. Node n asks of feature `columns[n]`; its children are 2n+1 and 2n+2."""

    features: list[str]
    columns: list[list[int]]
    thresholds: list[list[float]]
    leaves: list[list[float]]
    offset: float

    def probabilities(self, features: Features) -> NDArray[np.float64]:
        columns, thresholds, leaves = self._arrays
        values = np.array([features[name] for name in self.features], np.float32)
        (trees, splits), cases = columns.shape, np.arange(values.shape[1])
        rows, nodes = np.arange(trees)[:, None], np.zeros((trees, len(cases)), np.intp)
        for _ in range(splits.bit_length()):
            at = rows * splits + nodes
            nodes = 2 * nodes + 1 + (values.take(columns.take(at) * len(cases) + cases) > thresholds.take(at))
        return np.asarray(0.5 + 0.5 * np.tanh((leaves[rows, nodes - splits].sum(axis=0) + self.offset) / 2))

    @functools.cached_property
    def _arrays(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        return np.array(self.columns), np.array(self.thresholds, np.float32), np.array(self.leaves)


@dataclass(frozen=True)
class Classifier:
    """The two make different mistakes, so that their mean is better than either."""

    network: Network
    trees: Trees

    def odds(self, features: Features) -> NDArray[np.float64]:
        """The geometric mean of their odds that each candidate is right."""
        both = np.clip([self.network.probabilities(features), self.trees.probabilities(features)], 1e-6, 1 - 1e-6)
        return np.asarray(np.sqrt((both / (1 - both)).prod(axis=0)))


@functools.cache
def fitted() -> Classifier:
    return msgspec.json.decode(PATH.read_bytes(), type=Classifier)
