"""How alike a name and some heard words are, in sound and in spelling. No feature belongs to a particular word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from minutewise.sounds.model import Features


class Phrases(NamedTuple):
    """One side of each pair: its letters, in lower case and without spaces, and its phonemes."""

    letters: Sequence[str]
    sounds: Sequence[str]


def pair_features(names: Phrases, heard: Phrases, odds: NDArray[Any]) -> Features:
    """`odds` are the scores of `align`, by which callers first prune their candidates."""
    name_lengths, lengths = (np.fromiter(map(len, side.sounds), np.intp, len(odds)) for side in (names, heard))
    edits = cpdist(names.sounds, heard.sounds, scorer=Levenshtein.distance)
    spelt = cpdist(names.letters, heard.letters, scorer=Indel.normalized_similarity)
    return {
        "odds": odds,
        "odds for each phoneme": odds / np.maximum(lengths + name_lengths, 1),
        "phonemes": name_lengths,
        "more phonemes": lengths - name_lengths,
        "edits": edits,
        "sound": 1 - edits / np.maximum(lengths, name_lengths).clip(min=1),
        "same sound": edits == 0,
        "letters": spelt,
        "same letters": spelt == 1,
        "same start": cpdist(names.letters, heard.letters, scorer=Prefix.normalized_similarity),
        "letters in common": cpdist(names.letters, heard.letters, scorer=Prefix.similarity).clip(max=7),
        "within the phrase": np.array([*map(str.__contains__, heard.letters, names.letters)]),
        "within the anchor": np.array([*map(str.__contains__, names.letters, heard.letters)]),
        "same end": cpdist(names.sounds, heard.sounds, scorer=Postfix.normalized_similarity),
    }
