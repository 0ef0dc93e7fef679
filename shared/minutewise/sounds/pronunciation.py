"""How English and Japanese words are said."""

import functools
import re
import unicodedata
from pathlib import Path

from minutewise.language.numerals import spell_out
from minutewise.sounds.phonemes import from_arpabet, sound_by_rule

# Unicode does not take these for a plain letter with an accent.
_PLAIN = str.maketrans({"&": " an ", "ø": "o", "æ": "a", "œ": "e", "ß": "ss", "ł": "l", "đ": "d", "ı": "i"})
_INITIALS = re.compile(r"[a-z]{1,3}|[^aeiouy]+|(?!s|[bcfgp][lr]|[dt]r|[cptw]h)[^aeiouy]{2}[a-z]{2,3}")


@functools.cache
def _dictionary() -> dict[str, str]:
    """The CMU Pronouncing Dictionary."""
    from pocketsphinx import get_model_path  # Functions that need only Japanese sounds go without it.

    lines = Path(get_model_path("en-us/cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)


@functools.lru_cache(50_000)
def english_sound(word: str) -> str:
    """The phonemes of a word in lower case, from the dictionary or else by rule. Digits and initials are read out."""
    if word in _dictionary():
        return from_arpabet(_dictionary()[word])
    if word.endswith("'s"):
        return english_sound(word[:-2].rstrip("'")) + "z"
    plain = unicodedata.normalize("NFKD", word).translate(_PLAIN)
    parts = re.findall("[a-z]+", spell_out(re.sub("[\u0300-\u036f']", "", plain)))
    if parts != [word]:
        return "".join(_letter_names(part) if len(part) == 1 else english_sound(part) for part in parts)
    if are_initials(word):
        return _letter_names(word)
    return sound_by_rule(word)


def _letter_names(letters: str) -> str:
    return "".join("e" if letter == "a" else english_sound(letter) for letter in letters)


def are_initials(word: str) -> bool:
    """Whether an abbreviation in lower case is too short or too awkward to be said as a word."""
    return bool(_INITIALS.fullmatch(word))


@functools.lru_cache(50_000)
def is_spelt_out(word: str) -> bool:
    """Whether a word in lower case is said letter by letter, as "ibm" and "r&d" are and "inc" is not."""
    return "&" in word or (word.isascii() and word.isalpha() and english_sound(word) == _letter_names(word))


def japanese_sound(reading: str) -> str:
    """Kana in Roman letters, which the paper takes as phonemes. The mark for a long vowel is optional, so it goes."""
    sound = ""
    for character in unicodedata.normalize("NFKC", reading).lower().replace("ー", ""):
        name = unicodedata.name(character, "").lower().split()
        if name[:2] not in (["katakana", "letter"], ["hiragana", "letter"]):
            sound += character
        elif name[2:] == ["small", "tu"]:
            sound += "q"
        else:
            sound = (sound[:-1] if name[2] == "small" else sound) + name[-1]
    return sound
