"""What is searched, and what a search gives."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from minutewise.model import Hit
from minutewise.search.index import terms_of
from minutewise.search.matching import Span, match
from minutewise.search.query import Query
from minutewise.search.words import Word, words_of
from minutewise.transcripts import Utterance

_BEFORE, _AFTER = 70, 130
# The score of a similar match that is as likely right as wrong.
_LIKELY = 0.45


@dataclass(frozen=True, slots=True)
class Part:
    """One interval of a meeting, or one minute: a single utterance under a name."""

    meeting: str
    utterances: Sequence[Utterance]
    keywords: Sequence[str]
    interval: int | None = None
    minute: str | None = None
    times_estimated: bool = False

    @classmethod
    def of_minute(cls, meeting: str, name: str, text: str, keywords: Sequence[str]) -> "Part":
        return cls(meeting, [Utterance(0, 0, None, text)], keywords, minute=name)

    @property
    def text(self) -> str:
        return "\n".join(utterance.text for utterance in self.utterances)


def best_hits(query: Query, parts: Iterable[Part]) -> list[Hit]:
    """A hit for each part that holds the query: exact, likely and then faint, and in each those on keywords first."""
    return sorted(filter(None, (_hit(query, part) for part in parts)), key=_order)


def _order(hit: Hit) -> tuple[Any, ...]:
    strength = (not hit.exact, hit.score < _LIKELY, not hit.keyword, -hit.score, -hit.count)
    return *strength, hit.meeting, hit.minute or "", hit.interval or 0, hit.snippet


def _hit(query: Query, part: Part) -> Hit | None:
    text = part.text
    words = [word for word in words_of(text) if word.form.plain]
    if not (found := match(query, words)):
        return None
    best = [_offsets(span, words) for span in found.best]
    starts = list(accumulate((len(utterance.text) + 1 for utterance in part.utterances), initial=0))
    at = bisect_right(starts, best[0][0]) - 1
    snippet, marks = _snippet(
        text, words, best[0], [_offsets(span, words) for span in found.spans], starts[at : at + 2]
    )
    keywords = terms_of(part.keywords)
    return Hit(
        meeting=part.meeting,
        interval=part.interval,
        minute=part.minute,
        start=None if part.interval is None else part.utterances[at].start,
        times_estimated=part.times_estimated,
        speaker=part.utterances[at].speaker,
        snippet=snippet,
        marks=marks,
        heard=" ".join(" ".join(text[start:end] for start, end in sorted(set(best))).split()),
        exact=found.exact,
        keyword=any(word.form.term in keywords for span in found.best for word in words[span.first : span.stop]),
        score=round(found.score, 3),
        count=len(found.spans),
        utterance=None if part.interval is None else at,
    )


def _offsets(span: Span, words: Sequence[Word]) -> tuple[int, int]:
    return words[span.first].start, words[span.stop - 1].end


def _snippet(
    text: str, words: Sequence[Word], best: tuple[int, int], spans: list[tuple[int, int]], utterance: list[int]
) -> tuple[str, list[tuple[int, int]]]:
    """The utterance that holds the best match, cut between words when it is long."""
    opening, closing = utterance[0], max(utterance[1] - 1, (text + "\n").index("\n", best[1]))
    start, end = opening, closing
    if best[0] - opening > _BEFORE:
        start = next(word.start for word in words if word.start >= best[0] - _BEFORE)
    if closing - best[1] > _AFTER:
        end = max(word.end for word in words if word.end <= best[1] + _AFTER)
    lead = "…" * (start > opening)
    marks: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        mark = first - start + len(lead), last - start + len(lead)
        if start <= first and last <= end and (not marks or marks[-1][1] <= mark[0]):
            marks.append(mark)
    return lead + text[start:end].replace("\n", " ") + "…" * (end < closing), marks
