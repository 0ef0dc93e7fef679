"""The sentences around a match, whichever captions or utterances they were cut into."""

import re
from collections.abc import Sequence
from itertools import accumulate

from minutewise.search.documents import Wording

Span = tuple[int, int]

_BEFORE, _AFTER = 120, 180
_SENTENCE_END = re.compile(r"[.?!…]\s+|[。？！]\s*|\n\n")


def snippet_of(wording: Wording, best: Span, spans: Sequence[Span]) -> tuple[str, list[Span]]:
    """The snippet, and where those of the spans that it holds lie in it. Where the speaker changes, each is named."""
    text, utterances = wording.text, wording.utterances
    starts = accumulate((len(utterance.text) + 1 for utterance in utterances), initial=0)
    turns = {
        at: utterance.speaker
        for n, (at, utterance) in enumerate(zip(starts, utterances, strict=False))
        if not n or utterance.speaker != utterances[n - 1].speaker
    }
    breaks = sorted({*turns, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)})
    start, end = _window(text, best, breaks)

    # What is put into the text, by the place before which it goes.
    added = {at: f"{speaker or '?'}: " for at, speaker in turns.items() if start < at < end}
    opener = turns[max(at for at in turns if at <= start)]
    added[start] = (f"{opener or '?'}: " if added else "") + "…" * (start not in breaks)
    places = sorted(added)
    snippet = "".join(added[at] + text[at:stop] for at, stop in zip(places, [*places[1:], end], strict=True))

    marks: list[Span] = []
    for first, last in spans:
        mark = (
            first - start + sum(len(added[at]) for at in places if at <= first),
            last - start + sum(len(added[at]) for at in places if at < last),
        )
        if start <= first and last <= end and (not marks or marks[-1][1] <= mark[0]):
            marks.append(mark)
    return snippet.replace("\n", " ").rstrip() + "…" * (end not in breaks), marks


def _window(text: str, best: Span, breaks: list[int]) -> Span:
    """As many whole sentences as fit around the match, or else as many whole words."""
    low, high = best[0] - _BEFORE, best[1] + _AFTER
    start = min((at for at in breaks if low <= at <= best[0]), default=None)
    end = max((at for at in breaks if best[1] <= at <= high), default=None)
    if start is None:
        start = text.find(" ", low, best[0]) + 1 or low
    if end is None:
        end = text.rfind(" ", best[1], high)
    return start, high if end < 0 else end
