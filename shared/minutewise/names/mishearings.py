"""The misheard names in English speech: candidates, their features, their probabilities, and which to accept."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from minutewise.names.candidates import find_candidates
from minutewise.names.change import Candidate
from minutewise.names.classifier import fitted
from minutewise.names.features import features_of
from minutewise.names.index import Index
from minutewise.names.speech import Speech
from minutewise.names.words import Found, Word
from minutewise.sounds.model import Features

_LEAST, _LEAST_FOR_A_PHRASE, _LEAST_FOR_A_HOMOPHONE = 0.6, 0.4, 0.3
_LONG_GLOSSARY, _LEAST_FOR_A_PHRASE_OF_A_LONG_GLOSSARY = 1000, 0.35
# So that "Ann Lee" is put right as one name, unless its surname alone is far likelier.
_PREFERENCE_FOR_WHOLE = 5
# Several times what is said in 60 seconds. A longer interval is weighed in pieces, to bound time and memory.
_PIECE = 600


def misheard(words: Sequence[Word], indexes: Sequence[Index]) -> Iterator[Found]:
    """The likely mishearings, which may overlap, in order of preference."""
    for candidates, features in cases(words, indexes):
        odds = dict(zip(candidates, fitted().odds(features).tolist(), strict=True))
        least = dict(zip(candidates, _thresholds(features, sum(index.size for index in indexes)).tolist(), strict=True))
        for candidate in sorted(odds, key=lambda one: -odds[one] * (_PREFERENCE_FOR_WHOLE if one.name.is_whole else 1)):
            if (
                odds[candidate] >= least[candidate]
                and (probability := _probability(candidate, odds)) >= least[candidate]
            ):
                yield Found(candidate.first, candidate.stop, candidate.name.text, round(probability, 2))


def cases(words: Sequence[Word], indexes: Sequence[Index]) -> Iterator[tuple[list[Candidate], Features]]:
    for start in range(0, len(words), _PIECE):
        speech = Speech(words[start : start + _PIECE], indexes)
        if found := find_candidates(speech):
            yield [c._replace(first=start + c.first, stop=start + c.stop) for c in found], features_of(speech, found)


def _probability(candidate: Candidate, odds: dict[Candidate, float]) -> float:
    """The same words cannot be two names, so the best rival takes its share."""
    overlapping = (other for other in odds if other.first < candidate.stop and candidate.first < other.stop)
    rival = max((odds[other] for other in overlapping if other.new_words.isdisjoint(candidate.new_words)), default=0)
    return odds[candidate] / (1 + odds[candidate] + rival)


def _thresholds(features: Features, entries: int) -> NDArray[np.float64]:
    """How sure each correction must be. The values keep about 85% of changes right in cross-validation.

    A whole entry is what keywords, alerts and search look for, so it is worth more risk than a surname alone. That
    does not hold for one real word in place of another, a mistake that recurs each time the word is said.
    """
    is_whole, is_phrase = features["whole entry"] == 1, features["one word for another"] == 0
    if entries >= _LONG_GLOSSARY:
        return np.where(is_whole & is_phrase, _LEAST_FOR_A_PHRASE_OF_A_LONG_GLOSSARY, _LEAST)
    # With a short list there is little to lose in a word that does not exist, or in Jeff for Geoff.
    is_non_word = features["unknown word"] > features["ordinary words"] + features["initials"]
    is_homophone = (features["capitals"] == 1) & (features["consonant edits"] == 0) & (features["edits"] <= 1)
    kinds = [~is_whole, is_homophone, is_phrase | is_non_word]
    return np.select(kinds, [_LEAST, _LEAST_FOR_A_HOMOPHONE, _LEAST_FOR_A_PHRASE], _LEAST)
