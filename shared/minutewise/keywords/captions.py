"""Captions break off wherever a line is full, so one sentence may run over several utterances."""

from collections.abc import Sequence
from itertools import pairwise

from minutewise.transcripts import Utterance
from minutewise.transcripts.text import SENTENCE_ENDS

_LONGEST_CAPTION = 100  # characters
_FULL_SHARE = 0.75
_PAUSE_SECONDS = 0.5


def runs_on(first: Utterance, second: Utterance, pause: float = _PAUSE_SECONDS) -> bool:
    """Whether the speaker goes on within `pause` seconds, with no full stop."""
    is_prompt = first.speaker == second.speaker and second.start - first.end < pause
    return is_prompt and not first.text.rstrip().endswith(SENTENCE_ENDS)


def continuations(utterances: Sequence[Utterance]) -> set[int]:
    """The index of each caption that continues a full one just before it.

    Utterances are taken for captions when all are short and a quarter of them are nearly as long as the longest.
    """
    lengths = []
    for utterance in utterances:
        if (length := len(utterance.text)) > _LONGEST_CAPTION:
            return set()
        lengths.append(length)
    full = _FULL_SHARE * max(lengths, default=0)
    if 4 * len([length for length in lengths if length >= full]) < len(lengths):
        return set()
    return {
        index
        for index, (before, utterance) in enumerate(pairwise(utterances), 1)
        # A caption is full when the next word would hardly have fitted.
        if len(before.text) + utterance.text.find(" ") >= full and runs_on(before, utterance)
    }
