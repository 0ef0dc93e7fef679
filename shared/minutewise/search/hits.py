"""Where in a document a query stands, and the hit that shows it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from minutewise.filters import Filters
from minutewise.model import Hit
from minutewise.search.documents import Document, Wording
from minutewise.search.query import INFLECTED, Clause, Spelling, patterns
from minutewise.search.segment import Posting
from minutewise.search.snippets import snippet_of


class Match(NamedTuple):
    """The characters from `start` to `end` of a wording, which begin in its `utterance`."""

    start: int
    end: int
    utterance: int
    score: float
    on_keyword: bool


def hit_in(
    posting: Posting, document: Document, clauses: Sequence[Clause], filters: Filters, following: Document | None = None
) -> Hit | None:
    """The hit for the first of the clauses that the document holds. A phrase may end in the `following` interval."""
    own = len(document.utterances)
    if following:
        later = [replace(one, utterance=one.utterance + own) for one in following.corrections]
        utterances, corrections = [*document.utterances, *following.utterances], [*document.corrections, *later]
        document = replace(document, utterances=utterances, corrections=corrections)
    allowed = {n for n, one in enumerate(document.utterances[:own]) if filters.admits_speaker(one.speaker)}
    for clause in clauses:
        for wording in document.wordings:
            groups = [
                [
                    match
                    for spelling in group
                    for match in _matches(spelling, wording, document)
                    if match.utterance in allowed
                ]
                for group in clause.groups
            ]
            if all(groups) and (not clause.on_keyword or any(m.on_keyword for group in groups for m in group)):
                return _hit(posting, document, wording, groups, clause.exact)
    return None


def _matches(spelling: Spelling, wording: Wording, document: Document) -> Iterator[Match]:
    line_starts = list(accumulate((len(utterance.text) + 1 for utterance in wording.utterances), initial=0))
    terms = [token.term for token, _, _ in wording.tokens]
    for pattern in patterns(spelling, document.language):
        wanted = [token.term for token in pattern]
        for at in places_of(wanted, terms):
            found = wording.tokens[at : at + len(wanted)]
            as_typed = all(token.text == typed.text for (token, _, _), typed in zip(found, pattern, strict=True))
            if as_typed or not spelling.literal:
                start, end = min(start for _, start, _ in found), max(end for _, _, end in found)
                score = 1 if as_typed and spelling.score == INFLECTED else spelling.score
                line = bisect_right(line_starts, start) - 1
                yield Match(start, end, line, score, not document.key_terms.isdisjoint(wanted))


def places_of(wanted: list[str], terms: list[str]) -> list[int]:
    if not wanted or wanted[0] not in terms:
        return []
    return [at for at, term in enumerate(terms) if term == wanted[0] and terms[at : at + len(wanted)] == wanted]


def _hit(posting: Posting, document: Document, wording: Wording, groups: list[list[Match]], exact: bool) -> Hit:
    """It stands at the rarest group's best match, and shows the nearest match of each other group."""
    rarest: list[Match] = min(groups, key=len)
    anchor = max(rarest, key=lambda match: (match.score, -match.start))
    best = sorted(
        {min(group, key=lambda match: (match != anchor, abs(match.start - anchor.start))) for group in groups}
    )
    spans = sorted({(match.start, match.end) for group in groups for match in group})
    snippet, marks = snippet_of(wording, (anchor.start, anchor.end), spans)
    utterance, is_speech = wording.utterances[anchor.utterance], document.interval is not None
    return Hit(
        meeting=posting.meeting,
        interval=document.interval,
        minute=document.minute,
        start=utterance.start if is_speech else None,
        times_estimated=bool(document.scored and document.scored.times_estimated),
        speaker=utterance.speaker,
        snippet=snippet,
        marks=marks,
        heard=" ".join(" ".join(dict.fromkeys(_as_heard(wording.text, match, document) for match in best)).split()),
        exact=exact,
        keyword=any(match.on_keyword for match in best),
        score=round(min(match.score for match in best), 3),
        count=len(spans),
        utterance=anchor.utterance if is_speech else None,
        held_at=posting.held_at,
    )


def _as_heard(text: str, match: Match, document: Document) -> str:
    """The match, with what was heard in place of each corrected name."""
    heard = text[match.start : match.end]
    for correction in document.corrections:
        if heard.endswith(correction.name) and text.startswith(f" [{correction.heard}]", match.end):
            heard = heard.removesuffix(correction.name) + correction.heard
        heard = heard.replace(f"{correction.name} [{correction.heard}]", correction.heard)
    return heard
