"""Plain rapidfuzz, as a careful programmer would use it: each run of words against each entry, by their letters."""

import re

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from benchmarks.names.corpora import Recording, plain
from minutewise.names import Correction

THRESHOLDS = (80, 85, 90, 95, 100)
LONGEST_WINDOW, FEWEST_LETTERS = 4, 6


def corrections(recording: Recording, glossary: list[str]) -> list[Correction]:
    """The best matches that do not overlap. Short entries, words that are listed and plurals are left alone."""
    listed = {tuple(plain(entry)): entry for entry in glossary}
    entries = {"".join(words): entry for words, entry in listed.items() if len("".join(words)) >= FEWEST_LETTERS}
    windows, letters = list(_windows(recording)), list(entries)
    scores = cdist(["".join(words) for *_, words in windows], letters, scorer=fuzz.ratio, dtype=np.uint8)
    best, nearest = scores.max(axis=1), scores.argmax(axis=1)
    found, taken = [], set()
    near = np.flatnonzero(best >= THRESHOLDS[0]).tolist()
    for at in sorted(near, key=lambda at: (windows[at][2] in listed, best[at]), reverse=True):
        (number, span, words), name = windows[at], letters[nearest[at]]
        places = [(number, place) for place in range(*span)]
        if taken.isdisjoint(places):
            taken.update(places)
            if words not in listed and name + "s" != "".join(words) and "".join(words) + "s" != name:
                heard = recording.utterances[number].text[slice(*span)]
                found.append(Correction(heard, entries[name], 0, int(best[at]), number, span))
    return found


def _windows(recording: Recording):
    for number, utterance in enumerate(recording.utterances):
        pieces = re.finditer(r"\w+(?:[&.]\w+|'(?!s\b)\w+)*", utterance.text)
        words = [(piece.span(), plain(piece[0])) for piece in pieces]
        for first, ((start, _), _) in enumerate(words):
            run = ()
            for (_, end), word in words[first : first + LONGEST_WINDOW]:
                run += tuple(word)
                yield number, (start, end), run
