"""Words that stand twice in the transcript but were meant once."""

from bisect import bisect
from collections.abc import Iterator
from typing import Literal

from minutewise.keywords.speech import Speech

NEAR = 20
"""A term that returns within this many tokens may be a repeat. After that, it has been taken up again."""

_STUTTER = 6


def repeats(speech: Speech) -> Iterator[tuple[Literal["echo", "overlap"], int, int]]:
    """The two positions of each term that returns beside the same word, at once or in a later utterance.

    In an overlap, a speaker starts an utterance with the last words of their previous one. Recognisers that work on
    overlapping windows of sound write this way, and so do people who start again. Any other such repeat is an echo.
    """
    tokens, ends, utterances = speech.tokens, speech.ends, speech.utterances
    for positions in speech.mentions.values():
        one = -NEAR
        for two in positions:
            if two - one < NEAR:
                same_before = tokens[one - 1].term == tokens[two - 1].term != ""
                same_after = tokens[one + 1].term == tokens[two + 1].term != ""
                first, second = bisect(ends, one), bisect(ends, two)
                if (
                    first != second
                    and (same_before or two - 1 == ends[second - 1])
                    and (same_after or one + 1 == ends[first])
                    and utterances[first].speaker == utterances[second].speaker
                ):
                    yield "overlap", one, two
                elif (same_before or same_after) and (two - one < _STUTTER or first != second):
                    yield "echo", one, two
            one = two
