"""The names in English speech, by the classifier that `python -m benchmarks.names.fit` writes."""

import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from minutewise.names.candidates import Candidate, find_candidates
from minutewise.names.features import features_of
from minutewise.names.index import Index
from minutewise.names.speech import Speech
from minutewise.names.words import Found, Word
from minutewise.sounds.model import Features, Network

PATH = Path(__file__).with_name("model.json")

# Keywords, alerts and search look for whole entries, so one is worth more risk than a first name or a surname alone.
LEAST_FOR_WHOLE, LEAST_FOR_PART = 0.45, 0.7
# Several times what is said in 60 seconds. A longer interval is weighed in pieces, to bound time and memory.
_PIECE = 600


@functools.cache
def fitted() -> Network:
    return Network(**json.loads(PATH.read_text(encoding="utf-8")))


def misheard(words: Sequence[Word], indexes: Sequence[Index]) -> Iterator[Found]:
    """The likely mishearings, which may overlap, in order of preference."""
    for candidates, features in cases(words, indexes):
        yield from accepted(candidates, fitted().probabilities(features).tolist())


def cases(words: Sequence[Word], indexes: Sequence[Index]) -> Iterator[tuple[list[Candidate], Features]]:
    for start in range(0, len(words), _PIECE):
        speech = Speech(words[start : start + _PIECE], indexes)
        if found := find_candidates(speech):
            yield [c._replace(first=start + c.first, stop=start + c.stop) for c in found], features_of(speech, found)


def accepted(candidates: Sequence[Candidate], probabilities: Sequence[float]) -> list[Found]:
    """Whole entries come first, so that "Ann Lee" is put right as one name and not by its surname."""
    likely = [
        (candidate, probability)
        for candidate, probability in zip(candidates, probabilities, strict=True)
        if probability >= (LEAST_FOR_WHOLE if candidate.name.is_whole else LEAST_FOR_PART)
    ]
    likely.sort(key=lambda pair: (pair[0].name.is_whole, pair[1]), reverse=True)
    return [Found(c.first, c.stop, c.name.text, round(probability, 2)) for c, probability in likely]
