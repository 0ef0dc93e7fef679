"""How unlikely a word is in general English, by CMU Sphinx's trigram model. Values are -log10 of a probability."""

import functools
import math
import threading
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pocketsphinx import NGramModel, get_model_path

UNKNOWN = 8.0
"""The rarity of a word that the model lacks, and the most that any word gets."""

_SCALE = -math.log10(1.0001)
# The model remembers its last context between calls.
_LOCK = threading.Lock()


@functools.cache
def _model() -> Any:
    return NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))


def rarity(word: str) -> float:
    with _LOCK:
        return min(float(_model().prob([word])) * _SCALE, UNKNOWN)


def surprisals(trigrams: Iterable[Sequence[str]]) -> NDArray[np.float32]:
    """The rarity of each word in its place. A trigram is the word, the one before it, and the one before that."""
    with _LOCK:
        logs = np.fromiter(map(_model().prob, trigrams), np.float32)
    return np.asarray(np.minimum(logs * _SCALE, UNKNOWN), np.float32)
