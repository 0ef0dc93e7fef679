"""A glossary's names, and the parts of them that people say alone, ready to be compared with English speech."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from minutewise.language.english import ENGLISH
from minutewise.language.rarity import UNKNOWN, rarity
from minutewise.names.words import Word, stops_from, words_of
from minutewise.sounds import blur, english_sound

LONGEST_NAME = 4
FEWEST_PHONEMES, MOST_PHONEMES = 3, 32

_RARE = 4.3
_FAMILIAR = 6.0
_SHORTEST_HALF = 4
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])(?<!^Mc)(?<!^Mac)")


@dataclass(frozen=True, slots=True, eq=False)
class Name:
    """An entry, or a run of its words such as a surname."""

    text: str
    words: tuple[Word, ...]
    letters: tuple[str, ...]
    sounds: tuple[str, ...]
    sound: str
    is_whole: bool


class Index:
    """`names` are those that can be compared by sound, and `blurred` and `lengths` are of their sounds."""

    def __init__(self, entries: Sequence[str]) -> None:
        self.size = len(entries)
        self.by_letters: dict[tuple[str, ...], Name] = {}
        # For each word, the entries that hold it; and the numbers of words of those that open with it.
        self.entries_with: dict[str, list[tuple[str, ...]]] = {}
        self.entry_lengths: dict[str, set[int]] = {}
        for name in (name for entry in entries for name in _names_in(entry)):
            if name.letters not in self.by_letters or name.is_whole > self.by_letters[name.letters].is_whole:
                self.by_letters[name.letters] = name
            if name.is_whole:
                self.entry_lengths.setdefault(name.letters[0], set()).add(len(name.letters))
                for word in name.letters:
                    self.entries_with.setdefault(word, []).append(name.letters)
        sayable = (name for name in self.by_letters.values() if all(name.sounds) and len(name.words) <= LONGEST_NAME)
        self.names = [name for name in sayable if FEWEST_PHONEMES <= len(name.sound) <= MOST_PHONEMES]
        self.blurred = [blur(name.sound) for name in self.names]
        self.lengths = np.array([*map(len, self.blurred)], np.int16)
        self.by_sound: dict[str, list[int]] = {}
        for number, sound in enumerate(self.blurred):
            self.by_sound.setdefault(sound, []).append(number)


def _names_in(entry: str) -> list[Name]:
    words = tuple(words_of([entry], ENGLISH))
    runs = (words[first:stop] for first in range(len(words)) for stop in islice(stops_from(words, first), LONGEST_NAME))
    names = []
    for run in [words, *(run for run in runs if run != words and _is_said_alone(run))] if words else []:
        text = entry.rstrip(".") if run is words else entry[run[0].start : run[-1].end]
        letters, sounds = (
            tuple(word.letters for word in run),
            tuple(_sound(word.written, word.spelling) for word in run),
        )
        names.append(Name(text, run, letters, sounds, "".join(sounds), run is words))
    return names


def _is_said_alone(run: tuple[Word, ...]) -> bool:
    has_ends = all(word.token.is_content and len(word.letters) > 1 for word in (run[0], run[-1]))
    return has_ends and any(rarity(word.spelling) >= _RARE for word in run)


@functools.lru_cache(10_000)
def _sound(written: str, spelling: str) -> str:
    """Coined names are often words run together, as are "GitLab" and "Eversource", and sound like those words."""
    if len(spelling) <= MOST_PHONEMES and rarity(spelling) == UNKNOWN:
        if _HUMP.search(written):
            return "".join(english_sound(part.lower()) for part in _HUMP.split(written))
        for cut in range(_SHORTEST_HALF, len(spelling) - _SHORTEST_HALF + 1):
            if max(rarity(spelling[:cut]), rarity(spelling[cut:])) < _FAMILIAR:
                return english_sound(spelling[:cut]) + english_sound(spelling[cut:])
    return english_sound(spelling)
