"""Blocking: the few runs of an interval's words that are worth weighing as a mishearing of a name.

Comparing every run with every name would take too long. So the runs that look most like errors are compared with all
names, and the others only with names of the same blurred sound. A short glossary leaves time for every run.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from minutewise.names.change import Candidate, Change
from minutewise.names.index import MOST_PHONEMES, Index, Name
from minutewise.names.speech import Speech
from minutewise.sounds import blur
from minutewise.sounds.alignment import align
from minutewise.sounds.model import fitted

LONGEST_WINDOW = 4

# The work allowed for each word of speech. A short interval is allowed as much as one of _FEWEST_WORDS.
_COMPARISONS, _ALIGNMENTS, _CANDIDATES = 2200, 1.8, 0.12
_FEWEST_WORDS = 100
# Doubt and promise only order the work. They are set by hand, on the scale of the alignment's log odds.
_LEAST_PROMISE, _FOR_WHOLE_ENTRY, _FOR_AN_EDIT = 13.0, 2.0, -2.5
_FOR_A_CAPITAL, _FOR_A_STOP_WORD, _FOR_ONE_WORD, _FOR_A_PAUSE = 2.5, -1.5, -5.0, -4.0
_FOR_A_LISTED_WORD = 2.0


class _Windows(NamedTuple):
    """Runs of words, from `firsts[n]` to `stops[n]`, the most doubtful first."""

    firsts: list[int]
    stops: list[int]
    sounds: list[str]
    doubts: NDArray[np.float64]


def find_candidates(speech: Speech) -> list[Candidate]:
    windows, size = _windows(speech), max(len(speech.words), _FEWEST_WORDS)
    pairs = [pair for index in speech.indexes for pair in _near(windows, index, size)]
    odds = align([name.sound for _, name in pairs], [windows.sounds[row] for row, _ in pairs], fitted().confusions)
    promises = odds + windows.doubts[[row for row, _ in pairs]]
    promises += [_FOR_WHOLE_ENTRY * name.is_whole - len(name.sound) for _, name in pairs]
    rivals: dict[Name, list[tuple[float, int, int]]] = {}
    for score, (row, name) in zip(odds.tolist(), pairs, strict=True):
        rivals.setdefault(name, []).append((score, windows.firsts[row], windows.stops[row]))
    found: dict[Candidate, None] = {}
    for at in np.argsort(-promises, kind="stable")[: np.count_nonzero(promises >= _LEAST_PROMISE)].tolist():
        (row, name), score = pairs[at], float(odds[at])
        first, stop = windows.firsts[row], windows.stops[row]
        # Of overlapping windows only the one that sounds most like the name stays, so that it swallows no neighbour.
        if speech.letters[first:stop] == name.letters or any(
            other > score and a < stop and first < b for other, a, b in rivals[name]
        ):
            continue
        lead = _shared(speech.letters[first:stop], name.letters)
        tail = _shared(speech.letters[first + lead : stop][::-1], name.letters[lead:][::-1])
        if Change(speech, candidate := Candidate(first, stop, name, score, lead, tail)).is_allowed():
            found[candidate] = None
            if len(found) >= _CANDIDATES * size:
                break
    return list(found)


def _windows(speech: Speech) -> _Windows:
    """Every run that has a content word or a capital.

    A recogniser that meets a name which it does not know writes unlikely words, often with capitals.
    """
    count, offsets = len(speech.words), np.cumsum([0, *map(len, speech.sounds)])
    at = np.arange(count) + np.arange(LONGEST_WINDOW)[:, None]
    last, is_first = at.clip(max=count - 1), at == at[0]
    surprisals, is_content = np.array(speech.surprisals), np.array([w.token.kind == "content" for w in speech.words])
    phonemes = offsets[last + 1] - offsets[:-1]
    is_kept = np.logical_and.accumulate(
        (at < count) & (np.diff(offsets) > 0)[last] & (is_first | np.array(speech.joined)[last])
    )
    is_kept &= np.logical_or.accumulate((is_content | speech.capital)[last]) & (phonemes <= MOST_PHONEMES)
    is_kept &= [spelling != "'s" for spelling in speech.spellings]
    edges = surprisals / 2 + _FOR_A_CAPITAL * np.array(speech.upper) + _FOR_A_STOP_WORD * ~is_content
    doubts = edges + edges[last] + np.minimum.accumulate(surprisals[last])
    doubts += _FOR_ONE_WORD * is_first + _FOR_A_PAUSE * np.logical_or.accumulate(
        np.array(speech.pause)[last] > is_first
    )
    # A word that was heard right may stand beside one that was not, as a first name does.
    is_in_entry = np.any([[word in index.entries_with for word in speech.letters] for index in speech.indexes], axis=0)
    doubts += _FOR_A_LISTED_WORD * (np.logical_or.accumulate((is_content & is_in_entry)[last]) > is_first)
    order = np.argsort(-doubts[is_kept], kind="stable")
    firsts, stops, sound = np.nonzero(is_kept)[1][order], last[is_kept][order] + 1, "".join(speech.sounds)
    sounds = [sound[start:end] for start, end in zip(offsets[firsts].tolist(), offsets[stops].tolist(), strict=True)]
    return _Windows(firsts.tolist(), stops.tolist(), sounds, doubts[is_kept][order])


def _near(windows: _Windows, index: Index, size: int) -> list[tuple[int, Name]]:
    """The likeliest pairs of a window's number and a name, of those whose blurred sounds are two thirds the same."""
    if not (windows.sounds and index.names):
        return []
    blurred = blur(" ".join(windows.sounds)).split(" ")
    compared = blurred[: max(_COMPARISONS * size // len(index.names), size // 4)]
    edits = cdist(compared, index.blurred, scorer=Indel.distance, dtype=np.int16)
    lengths = np.array([*map(len, compared)], np.int16)
    rows, columns = np.divmod(np.flatnonzero(3 * edits - index.lengths <= lengths[:, None]), len(index.names))
    promises = windows.doubts[rows] + index.lengths[columns] + _FOR_AN_EDIT * edits[rows, columns]
    best = np.argsort(-promises, kind="stable")[: int(_ALIGNMENTS * size)]
    pairs = [*zip(rows[best].tolist(), columns[best].tolist(), strict=True)]
    pairs += [(row, n) for row, sound in enumerate(blurred) if sound in index.by_sound for n in index.by_sound[sound]]
    return [(row, index.names[number]) for row, number in pairs]


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
