"""The default method: each mention of a term counts by how substantial its sentence is.

    score(term) = length ** a  x  the sum over its mentions of the sentence's weight
    weight = seconds / (seconds + b)  x  content ** c  x  (1 + uptake) ** d  x  e ** crosstalk  x  exp(wording)

A mention counts for a share f of that if it is an echo, and for g or h as the first or second copy of an overlap.
"""

import functools
from math import exp
from typing import NamedTuple

from minutewise.keywords.repeats import NEAR, repeats
from minutewise.keywords.speech import Speech

# Added to a sentence's length, so that one word does not decide the wording of a short one.
_SMOOTHING_TOKENS = 5
_OVERLAP_SECONDS = 0.01
# Seconds for each token. A slower pace means that the times hold a silence, and a faster that they are missing.
_SLOWEST, _FASTEST = 0.6, 0.02


class Weights(NamedTuple):
    """The features' weights: a to h, and then the WORDINGS. None belongs to a word that could be a keyword."""

    length: float  # its letters, as long words are the more specific
    seconds: float  # the length of a sentence that has half the weight of a very long one
    content: float  # the letters in the sentence's content words
    uptake: float  # how many of those words come up again later
    crosstalk: float  # whether people talk over each other
    echo: float
    first_copy: float
    second_copy: float
    plan: float
    group: float
    listener: float
    reason: float
    pronoun: float
    article: float


_by_name = functools.lru_cache(1)(Weights._asdict)

# As `python -m benchmarks.keywords.fit` prints them.
WEIGHTS = Weights(
    length=0.12,
    seconds=2.46,
    content=0.19,
    uptake=0.18,
    crosstalk=0.88,
    echo=0.89,
    first_copy=0.42,
    second_copy=0.61,
    plan=1.55,
    group=1.64,
    listener=-1.92,
    reason=-2.21,
    pronoun=-0.97,
    article=0.73,
)


def substance(speech: Speech, weights: Weights = WEIGHTS) -> dict[str, float]:
    tokens, by_length = speech.tokens, weights.length
    weight_at = _mention_weights(speech, weights)
    for kind, first, second in repeats(speech):
        weight_at[first] *= weights.echo if kind == "echo" else weights.first_copy
        weight_at[second] *= weights.echo if kind == "echo" else weights.second_copy
    scores = {}
    for term, positions in speech.mentions.items():
        total = 0.0
        for position in positions:
            total += weight_at[position]
        scores[term] = total * tokens[positions[0]].size ** by_length
    return scores


def _mention_weights(speech: Speech, weights: Weights) -> dict[int, float]:
    """The weight of its sentence, for the position of each candidate."""
    _, half_seconds, by_content, by_uptake, by_crosstalk, *_ = weights
    tokens, mentions, utterances, ends = speech.tokens, speech.mentions, speech.utterances, speech.ends
    by_wording, weight_at = _by_name(weights), {}
    for index, length, stop, candidates, wordings in speech.sentences:
        utterance, end = utterances[index], ends[index]
        pace = (utterance.end - utterance.start) / ((end - ends[index - 1] - 1 if index else end) or 1)
        seconds = length * (_SLOWEST if pace > _SLOWEST else pace if pace > _FASTEST else _FASTEST)
        content, uptake, wording = 0, 1, 0.0
        for position in candidates:
            token = tokens[position]
            content += token.size
            if mentions[token.term][-1] > stop + NEAR:
                uptake += 1
        for name in wordings:
            wording += by_wording[name]
        weight = seconds / (seconds + half_seconds) * content**by_content * uptake**by_uptake
        weight *= exp(wording / (length + _SMOOTHING_TOKENS))
        if index and utterance.start < utterances[index - 1].end - _OVERLAP_SECONDS:
            weight *= by_crosstalk
        if end < ends[-1] and utterances[index + 1].start < utterance.end - _OVERLAP_SECONDS:
            weight *= by_crosstalk
        for position in candidates:
            weight_at[position] = weight
    return weight_at
