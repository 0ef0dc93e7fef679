"""Whether some heard words are a mishearing or misspelling of a name, judged from the two alone."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA, Indel

from minutewise.language.rarity import UNKNOWN, rarity, surprisals
from minutewise.sounds.alignment import align
from minutewise.sounds.features import Phrases, pair_features
from minutewise.sounds.model import Features, Model, fitted
from minutewise.sounds.phonemes import blur
from minutewise.sounds.pronunciation import english_sound

LEAST_PROBABILITY = 0.1
LEAST_SIMILARITY = 0.6

_EVERYDAY_RARITY = 5.0
_TYPO_PROBABILITY = 0.5
_TYPO_LETTERS = 5


@dataclass(frozen=True)
class Phrase:
    """One or more words run together. `symbols` are its digits and the signs of C++ and C#."""

    words: tuple[str, ...]
    letters: str
    symbols: str
    sound: str
    blurred: str
    has_capital: bool

    @functools.cached_property
    def rarity(self) -> float:
        """That of the rarest word."""
        return max(map(rarity, self.words))

    @functools.cached_property
    def surprisal(self) -> float:
        """How unlikely the words are in a row: a recogniser that meets an unknown name writes unlikely things."""
        return float(surprisals(self.words[max(0, at - 2) : at + 1][::-1] for at in range(len(self.words))).sum())

    @property
    def is_everyday_word(self) -> bool:
        return len(self.words) == 1 and self.rarity < _EVERYDAY_RARITY


@functools.lru_cache(50_000)
def phrase_of(words: tuple[str, ...], has_capital: bool = False, reading: str | None = None) -> Phrase:
    """`words` are in lower case. `reading` is their sound in a language that is not read by English rules."""
    letters = "".join(character for character in "".join(words) if character.isalnum() or character in "+#")
    symbols = "".join(character for character in letters if not character.isalpha())
    sound = reading or "".join(english_sound(word) if word.isascii() else word for word in words)
    return Phrase(words, letters, symbols, sound, blur(sound), has_capital)


def probabilities(
    name: Phrase, heard: Sequence[Phrase], least: float = LEAST_PROBABILITY, model: Model | None = None
) -> list[float]:
    """For each heard phrase, the probability that `name` was meant, or 0 when it is below `least`."""
    model, near = model or fitted(), [phrase for phrase in dict.fromkeys(heard) if could_be(name, phrase)]
    estimates = model.mishearings.probabilities(features_of(name, near, model)).tolist() if near else []
    found = {phrase: _with_typos(name, phrase, estimate) for phrase, estimate in zip(near, estimates, strict=True)}
    return [found[phrase] if found.get(phrase, -1) >= least else 0 for phrase in heard]


def could_be(name: Phrase, heard: Phrase) -> bool:
    """S3 is not S4, nor C++ C, however alike they are; but the 4 of Q4 may be heard as "for"."""
    if name.letters == name.symbols or heard.letters == heard.symbols:
        return False
    if name.symbols != heard.symbols and (heard.symbols or not name.symbols.isdigit()):
        return False
    pairs = (name.blurred, heard.blurred), (name.letters, heard.letters)
    return any(Indel.normalized_similarity(*pair) >= LEAST_SIMILARITY for pair in pairs)


def features_of(name: Phrase, heard: Sequence[Phrase], model: Model) -> Features:
    names = Phrases([name.letters] * len(heard), [name.sound] * len(heard))
    phrases = Phrases([phrase.letters for phrase in heard], [phrase.sound for phrase in heard])
    more_words = np.array([len(phrase.words) - len(name.words) for phrase in heard])
    return pair_features(names, phrases, align(names.sounds, phrases.sounds, model.confusions)) | {
        "name's rarity": np.full(len(heard), name.rarity),
        "unknown name": np.full(len(heard), name.rarity == UNKNOWN),
        "rarity": np.array([phrase.rarity for phrase in heard]),
        "surprisal": np.array([min(phrase.surprisal, 2 * UNKNOWN) for phrase in heard]),
        "capital": np.array([phrase.has_capital for phrase in heard]),
        "fewer words": more_words < 0,
        "more words": more_words > 0,
        "other symbols": np.array([phrase.symbols != name.symbols for phrase in heard]),
    }


def _with_typos(name: Phrase, heard: Phrase, estimate: float) -> float:
    """The classifier was fitted on English speech, and knows neither typing nor other scripts."""
    is_typo = max(len(name.letters), len(heard.letters)) >= _TYPO_LETTERS and name.symbols == heard.symbols
    is_typo = is_typo and OSA.distance(name.letters, heard.letters) == 1
    if not (name.letters + heard.letters).isascii():
        return _TYPO_PROBABILITY * (is_typo or name.sound == heard.sound)
    # Whoever looks for "contact" does not want "contract".
    if name.is_everyday_word and heard.is_everyday_word and name.blurred != heard.blurred:
        return 0
    # A typo makes a word that does not exist.
    return max(estimate, _TYPO_PROBABILITY) if is_typo and UNKNOWN in (name.rarity, heard.rarity) else estimate
