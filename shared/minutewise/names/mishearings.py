"""The misheard names in English speech: candidates, their features, their probabilities, and which to accept."""

from collections.abc import Iterator, Sequence

from minutewise.names.candidates import find_candidates
from minutewise.names.change import Candidate
from minutewise.names.classifier import fitted
from minutewise.names.features import features_of
from minutewise.names.index import Index
from minutewise.names.speech import Speech
from minutewise.names.words import Found, Word
from minutewise.sounds.model import Features

# How sure a correction must be. A whole entry is what keywords, alerts and search look for, so it is worth more risk
# than a surname alone; but not as one real word for another, a mistake that recurs each time the word is said.
_LEAST, _LEAST_FOR_A_PHRASE, _LEAST_FOR_A_NON_WORD = 0.6, 0.45, 0.4
# In cross-validation, a glossary of this many entries kept 85% of its changes right with bolder phrases.
_LONG_GLOSSARY, _LEAST_FOR_A_PHRASE_OF_A_LONG_GLOSSARY = 1000, 0.3
# So that "Ann Lee" is put right as one name, unless its surname alone is far likelier.
_PREFERENCE_FOR_WHOLE = 5
# Several times what is said in 60 seconds. A longer interval is weighed in pieces, to bound time and memory.
_PIECE = 600


def misheard(words: Sequence[Word], indexes: Sequence[Index]) -> Iterator[Found]:
    """The likely mishearings, which may overlap, in order of preference."""
    is_long = sum(index.size for index in indexes) >= _LONG_GLOSSARY
    for candidates, features in cases(words, indexes):
        odds = dict(zip(candidates, fitted().odds(features).tolist(), strict=True))
        non_words = features["unknown word"] > features["ordinary words"] + features["initials"]
        ranked = sorted(
            zip(candidates, non_words, strict=True),
            key=lambda pair: -odds[pair[0]] * _PREFERENCE_FOR_WHOLE ** pair[0].name.is_whole,
        )
        for candidate, is_non_word in ranked:
            least = _least(candidate, is_non_word, is_long)
            if odds[candidate] >= least and (probability := _probability(candidate, odds)) >= least:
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


def _least(candidate: Candidate, is_non_word: bool, is_long: bool) -> float:
    if not candidate.name.is_whole:
        return _LEAST
    least = _LEAST_FOR_A_NON_WORD if is_non_word else _LEAST
    if candidate.stop - candidate.first == len(candidate.name.words) == 1:
        return least
    return min(least, _LEAST_FOR_A_PHRASE_OF_A_LONG_GLOSSARY if is_long else _LEAST_FOR_A_PHRASE)
