"""One text as words, with everything about them that needs no other text."""

import functools
import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minutewise.errors import InputError
from minutewise.language import Token, language_of
from minutewise.language.nouns import Part, english_part
from minutewise.language.rarity import rarity
from minutewise.minutes.settings import DEFAULT_METHOD, Settings
from minutewise.names import correct_interval
from minutewise.sounds import english_sound, japanese_sound
from minutewise.transcripts import Utterance
from minutewise.transcripts.sections import TEMPLATE_LABEL

# A single line break is no pause: captions and editors wrap lines in the middle of a name. Nor is the full
# stop after an initial.
_PAUSE = re.compile(r"[,;:?!()。、，．？！「」]|\.(?!\w)(?<![ .][A-Za-z]\.)|\n\s*[-*•\n]")
# Only English has a model of rarity. The words of other languages all count as fairly rare.
_USUAL_RARITY = 5.0

PLACE = np.dtype([("start", "i4"), ("end", "i4"), ("pause", "?"), ("capital", "?")])
"""A word's character offsets, whether punctuation precedes it, and whether it has a capital that neither a sentence's
start nor a text all in capitals explains."""


class Lexeme(NamedTuple):
    """What entity resolution needs to know of a word, wherever it stands."""

    spelling: str
    term: str
    kind: str
    part: Part
    sound: str
    rarity: float
    language: str


@dataclass(frozen=True)
class Terms:
    """`places[n]` tells where `words[n]` stands. Equal words are one object, which keeps pickles small.

    `corrections` has the glossary's names that were misheard, each after the words from one index to another.
    """

    text: str
    words: list[Lexeme]
    places: NDArray[np.void]
    corrections: list[tuple[int, int, str]]


def extract_terms(text: str, settings: Settings) -> Terms:
    """The morphological analysis that opens the paper's first stage."""
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    language = language_of(text, settings.language)
    plain = re.sub(TEMPLATE_LABEL, lambda label: " " * len(label[0]), text)
    located = language.locate(plain, split_hyphens=True)
    tokens, starts, ends = zip(*located, strict=True) if located else ((), (), ())
    words = [*map(_lexeme, map(plain.__getitem__, map(slice, starts, ends)), tokens, repeat(language.name))]

    places = np.zeros(len(words), PLACE)
    places["start"], places["end"] = starts, ends
    paused = np.searchsorted(places["start"], [0, *(pause.end() for pause in _PAUSE.finditer(text))])
    places["pause"][paused[paused < len(words)]] = True
    if not text.isupper():
        initials = np.array([text]).view("U1")[places["start"]]
        places["capital"] = np.strings.isupper(initials) & ~places["pause"]
    corrections = []
    # The paper's methods know nothing of a glossary's names.
    if settings.glossary and settings.method == DEFAULT_METHOD:
        for found in correct_interval([Utterance(0, 0, None, plain)], settings.lines, settings.language):
            first, stop = bisect_right(ends, found.span[0]), bisect_left(starts, found.span[1])
            corrections += [(first, stop, found.name)] * (first < stop)
    return Terms(text, words, places, corrections)


@functools.lru_cache(maxsize=100_000)
def _lexeme(written: str, token: Token, language: str) -> Lexeme:
    spelling = re.sub(r"[._\s]", "", unicodedata.normalize("NFKC", written).lower().replace("’", "'"))
    if language == "english":
        part = english_part(spelling) if token.is_content else "other"
        sound = english_sound(written.lower() if re.search(r"[._\s]", written) else spelling)
        return Lexeme(spelling, token.term, token.kind, part, sound, rarity(spelling), language)
    sound = japanese_sound(token.reading) if token.reading else spelling
    part = "noun" if token.is_candidate else "other"
    return Lexeme(spelling, token.term, token.kind, part, sound, _USUAL_RARITY, language)
