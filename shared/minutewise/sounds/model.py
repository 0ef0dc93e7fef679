"""The classifier that every fitted model here uses, and the weights that `python -m benchmarks.sounds` writes."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Features = dict[str, NDArray[Any]]
"""For each feature, its value in each case."""

PATH = Path(__file__).with_name("model.json")


@dataclass(frozen=True)
class Network:
    """A classifier with one hidden layer. `hidden` has the weights from each feature to the hidden units."""

    hidden: Mapping[str, list[float]]
    biases: list[float]
    output: list[float]
    offset: float

    def probabilities(self, features: Features) -> NDArray[np.float64]:
        values = np.array([features[name] for name in self.hidden], np.float64).T
        units = np.maximum(values @ self._weights + self.biases, 0)
        return np.asarray(0.5 + 0.5 * np.tanh((units @ self.output + self.offset) / 2))

    @functools.cached_property
    def _weights(self) -> NDArray[np.float64]:
        return np.array(list(self.hidden.values()))


@dataclass(frozen=True)
class Model:
    """The log odds of hearing each phoneme for each other, and the classifier of (name, heard) pairs."""

    confusions: NDArray[np.float32]
    mishearings: Network


@functools.cache
def fitted() -> Model:
    saved = json.loads(PATH.read_text(encoding="utf-8"))
    return Model(np.array(saved["confusions"], np.float32), Network(**saved["mishearings"]))
