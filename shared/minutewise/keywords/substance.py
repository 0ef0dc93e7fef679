"""The default method: CoreRank, weighted by how substantial the speech around each term is.

    score(term) = (1 + CoreRank) ** a  x  length ** b  x  the sum over its mentions of the sentence's worth
    worth(sentence) = seconds / (seconds + c)  x  content ** d  x  (1 + uptake) ** e  x  f ** crosstalk

A mention that only echoes another counts for a share g of its sentence's worth.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from minutewise.keywords.sentences import Sentence
from minutewise.keywords.speech import Speech

# A term that returns within this many words may be an echo. After that, it has been taken up.
_NEAR = 20
_STAMMER = 6


class Weights(NamedTuple):
    """The seven features' weights, a to g. None belongs to any particular word."""

    corerank: float  # how central the term is in the graph of words
    length: float  # its letters, as long words are the more specific
    seconds: float  # the length of a sentence that has half the worth of a very long one
    content: float  # the letters in the sentence's content words
    uptake: float  # how many of those words come up again later
    crosstalk: float  # whether people talk over each other
    echo: float  # whether the mention is a restart, or a recogniser's second copy


# As `python -m benchmarks.keywords.fit` prints them.
WEIGHTS = Weights(corerank=0.07, length=0.14, seconds=3.12, content=0.19, uptake=0.12, crosstalk=0.85, echo=0.65)


def substance(
    speech: Speech, sentences: list[Sentence], coreranks: Mapping[str, int], weights: Weights = WEIGHTS
) -> dict[str, float]:
    by_corerank, by_length, half_seconds, by_content, by_uptake, by_crosstalk, by_echo = weights
    tokens, mentions, echoes = speech.tokens, speech.mentions, _echoes(speech)
    scores = dict.fromkeys(mentions, 0.0)
    for positions, seconds, crosstalk in sentences:
        content = uptake = 0
        for position in positions:
            word = tokens[position]
            content += word.size
            if mentions[word.term][-1] > positions[-1] + _NEAR:
                uptake += 1
        worth = seconds / (seconds + half_seconds) * content**by_content
        if uptake or crosstalk:
            worth *= (1 + uptake) ** by_uptake * by_crosstalk**crosstalk
        for position in positions:
            scores[tokens[position].term] += worth * by_echo if position in echoes else worth
    for term, positions in mentions.items():
        scores[term] *= (1 + coreranks[term]) ** by_corerank * tokens[positions[0]].size ** by_length
    return scores


def _echoes(speech: Speech) -> set[int]:
    """The positions of a term that is said again at once, or early in the next utterance, beside the same word."""
    tokens, echoes = speech.tokens, set()
    for positions in speech.mentions.values():
        if len(positions) > 1:
            for one, two in pairwise(positions):
                if (
                    two - one < _NEAR
                    and (
                        tokens[one - 1].term == tokens[two - 1].term != ""
                        or tokens[one + 1].term == tokens[two + 1].term != ""
                    )
                    and (two - one < _STAMMER or speech.utterance_at(one) is not speech.utterance_at(two))
                ):
                    echoes.add(one)
                    echoes.add(two)
    return echoes
