"""Words that stand twice in the transcript but were meant once."""

from collections.abc import Iterator
from itertools import pairwise

from minutewise.keywords.speech import Speech

NEAR = 20
"""A term that returns within this many tokens may be a repeat. After that, it has been taken up again."""

_STUTTER = 6


def echoes(speech: Speech) -> set[int]:
    """The positions of a term that is said again at once, or early in the next utterance, beside the same word."""
    terms, found = speech.all_terms, set()
    for positions in speech.mentions.values():
        if len(positions) > 1:
            for one, two in pairwise(positions):
                if (
                    two - one < NEAR
                    and (terms[one - 1] == terms[two - 1] != "" or terms[one + 1] == terms[two + 1] != "")
                    and (two - one < _STUTTER or speech.utterance_at(one) is not speech.utterance_at(two))
                ):
                    found.add(one)
                    found.add(two)
    return found


def overlaps(speech: Speech) -> Iterator[tuple[int, int]]:
    """Where a speaker starts an utterance with the last words of their previous one: each word's two positions.

    Recognisers that work on overlapping windows of sound write this way, and so do people who start again.
    """
    terms = speech.all_terms
    latest: dict[str | None, tuple[int, int]] = {}
    start = 0
    for utterance, end in zip(speech.utterances, speech.ends, strict=True):
        if end > start:
            first, last = latest.get(utterance.speaker, (0, 0))
            before = terms[first if last - first < NEAR else last - NEAR : last]
            while terms[start] in before:
                del before[: before.index(terms[start])]
                if before == terms[start : start + len(before)]:
                    yield from enumerate(range(start, start + len(before)), last - len(before))
                    break
                del before[0]
            latest[utterance.speaker] = start, end
        start = end + 1
