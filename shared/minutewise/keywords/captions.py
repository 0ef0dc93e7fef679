"""Captions break off wherever a line is full, so one sentence may run over several utterances."""

from collections.abc import Sequence

from minutewise.transcripts import Utterance
from minutewise.transcripts.text import SENTENCE_ENDS

_LONGEST_CAPTION = 100  # characters
_FULL_SHARE = 0.75
_PAUSE_SECONDS = 0.5


def runs_on(first: Utterance, second: Utterance, pause: float = _PAUSE_SECONDS) -> bool:
    """Whether the speaker goes on within `pause` seconds, with no full stop."""
    is_prompt = first.speaker == second.speaker and second.start - first.end < pause
    return is_prompt and not first.text.rstrip().endswith(SENTENCE_ENDS)


def continuations(utterances: Sequence[Utterance]) -> dict[int, int]:
    """Maps the index of each caption that continues a full one to the index of that one.

    Utterances are taken for captions when all are short and a quarter of them are nearly as long as the longest.
    """
    lengths = [len(utterance.text) for utterance in utterances]
    longest = max(lengths, default=0)
    full = _FULL_SHARE * longest
    if longest > _LONGEST_CAPTION or 4 * sum([length >= full for length in lengths]) < len(lengths):
        return {}
    continued: dict[int, int] = {}
    latest: dict[str | None, int] = {}
    for index, utterance in enumerate(utterances):
        before = latest.get(utterance.speaker)
        # A caption is full when the next word would hardly have fitted.
        is_full = before is not None and lengths[before] + utterance.text.find(" ") >= full
        if before is not None and is_full and runs_on(utterances[before], utterance):
            continued[index] = before
        latest[utterance.speaker] = index
    return continued
