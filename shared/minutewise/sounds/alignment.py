"""How much likelier a sound is as a mishearing of another than by chance."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minutewise.sounds.phonemes import PHONEMES

_NUMBER_OF = bytes(max(PHONEMES.find(chr(code)), 0) for code in range(256))
_BATCH = 4096
# From this many pairs on, a loop over rows is faster than numpy's own running maximum.
_WIDE = 150


def align(said: Sequence[str], heard: Sequence[str], confusions: NDArray[Any]) -> NDArray[np.float32]:
    """The score of each pair's best alignment.

    `confusions[a, b]` is the log odds of hearing `PHONEMES[b]` for `PHONEMES[a]`.
    """
    (said_codes, said_lengths), (heard_codes, heard_lengths) = _encode(said), _encode(heard)
    scores, by_length = np.zeros(len(said), np.float32), np.argsort(heard_lengths)
    for start in range(0, len(said), _BATCH):
        pairs = by_length[start : start + _BATCH]
        pairs = pairs[np.argsort(-said_lengths[pairs])]
        padded = heard_codes[pairs, : heard_lengths[pairs].max()].T
        prefixes = _align_prefixes(said_codes[pairs].T, said_lengths[pairs], padded, confusions)
        scores[pairs] = prefixes[heard_lengths[pairs], np.arange(len(pairs))]
    return scores


def _encode(sounds: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    lengths = np.fromiter(map(len, sounds), np.intp, len(sounds))
    codes = np.zeros((len(sounds), lengths.max(initial=0)), np.intp)
    numbers = "".join(sounds).encode("latin-1", "replace").translate(_NUMBER_OF)
    codes[np.arange(codes.shape[1]) < lengths[:, None]] = np.frombuffer(numbers, np.uint8)
    return codes, lengths


def _align_prefixes(
    said: NDArray[np.intp], lengths: NDArray[np.intp], heard: NDArray[np.intp], confusions: NDArray[Any]
) -> NDArray[np.float32]:
    """Needleman-Wunsch on all pairs at once: a column for each, longest first, and a row for each prefix of `heard`.

    Cells are kept less the cost of inserting all that was heard so far, which makes insertion a running maximum.
    """
    gains = (confusions - confusions[0]).ravel()
    best = np.zeros((len(heard) + 1, len(lengths)), np.float32)
    for step in range(lengths[0]):
        active = np.count_nonzero(lengths > step)
        phonemes, cells = said[step, :active], best[:, :active]
        replaced = cells[:-1] + gains.take(phonemes * len(PHONEMES) + heard[:, :active])
        cells += confusions[phonemes, 0]
        np.maximum(replaced, cells[1:], out=cells[1:])
        if active < _WIDE:
            np.maximum.accumulate(cells, out=cells)
        else:
            for place in range(len(heard)):
                np.maximum(cells[place], cells[place + 1], out=cells[place + 1])
    best[1:] += confusions[0, heard].cumsum(axis=0)
    return best
