"""The default method: each mention of a term counts by how substantial its sentence is.

    score(term) = (1 + CoreRank) ** a  x  length ** b  x  the sum over its mentions of the sentence's weight
    weight = seconds / (seconds + c)  x  content ** d  x  (1 + uptake) ** e  x  f ** crosstalk  x  exp(wording)

A mention counts for a share g of that if it is an echo, and for h or i as the first or second copy of an overlap.
"""

import functools
from collections.abc import Mapping
from math import exp
from typing import NamedTuple

from minutewise.keywords.repeats import NEAR, echoes, overlaps
from minutewise.keywords.sentences import Sentence
from minutewise.keywords.speech import Speech
from minutewise.language.english import ENGLISH
from minutewise.language.english_words import WORDINGS

# Added to a sentence's length, so that one word does not decide the wording of a short one.
_SMOOTHING_TOKENS = 5


class Weights(NamedTuple):
    """The features' weights: a to i, and then the WORDINGS. None belongs to a word that could be a keyword."""

    corerank: float  # how central the term is in the graph of words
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


# As `python -m benchmarks.keywords.fit` prints them.
WEIGHTS = Weights(
    corerank=0.07,
    length=0.13,
    seconds=3.19,
    content=0.18,
    uptake=0.11,
    crosstalk=0.85,
    echo=0.82,
    first_copy=0.49,
    second_copy=0.69,
    plan=1.37,
    group=1.89,
    listener=-2.44,
    reason=-2.59,
    pronoun=-1.07,
)


def substance(
    speech: Speech, sentences: list[Sentence], coreranks: Mapping[str, int], weights: Weights = WEIGHTS
) -> dict[str, float]:
    by_corerank, by_length, half_seconds, by_content, by_uptake, by_crosstalk, by_echo, *_ = weights
    tokens, mentions = speech.tokens, speech.mentions
    shares = dict.fromkeys(echoes(speech), by_echo)
    for first, second in overlaps(speech):
        shares[first] = shares.get(first, 1) * weights.first_copy
        shares[second] = shares.get(second, 1) * weights.second_copy
    wording_of = _wordings(weights) if speech.language.name == "english" else {}
    scores = dict.fromkeys(mentions, 0.0)
    for positions, said, seconds, crosstalk in sentences:
        content = uptake = 0
        for position in positions:
            token = tokens[position]
            content += token.size
            if mentions[token.term][-1] > positions[-1] + NEAR:
                uptake += 1
        wording = sum([wording_of[term] for term in said if term in wording_of]) / (len(said) + _SMOOTHING_TOKENS)
        weight = seconds / (seconds + half_seconds) * content**by_content * exp(wording)
        if uptake or crosstalk:
            weight *= (1 + uptake) ** by_uptake * by_crosstalk**crosstalk
        for position in positions:
            scores[tokens[position].term] += weight * shares[position] if position in shares else weight
    for term, positions in mentions.items():
        scores[term] *= (1 + coreranks[term]) ** by_corerank * tokens[positions[0]].size ** by_length
    return scores


@functools.lru_cache(1)
def _wordings(weights: Weights) -> dict[str, float]:
    return {ENGLISH.stem(word): getattr(weights, name) for name, words in WORDINGS.items() for word in words}
