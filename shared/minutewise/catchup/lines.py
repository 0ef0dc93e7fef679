"""Utterances with their terms, in sizes that can be quoted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from minutewise.keywords import Interval, ScoredInterval
from minutewise.keywords.captions import continuations
from minutewise.language import Language
from minutewise.language.model import END
from minutewise.transcripts import Utterance
from minutewise.transcripts.text import pieces

_UNSPACED = ("japanese", "chinese", "thai")
_SENTENCE_WORDS = 35


@dataclass(frozen=True, slots=True)
class Line:
    """An utterance with its names put right, the terms of its content words, and how many words it has."""

    utterance: Utterance
    interval: Interval
    language: Language
    terms: list[str]
    words: int


def lines_of(intervals: Iterable[ScoredInterval], most_words: int) -> list[Line]:
    """A line for each utterance. One of more than `most_words` is cut between sentences."""
    lines: list[Line] = []
    for scored in intervals:
        for line in _read([utterance for utterance in scored.corrected() if utterance.text.strip()], scored):
            lines += _read(list(_pieces(line.utterance)), scored) if line.words > most_words else [line]
    return sorted(lines, key=lambda line: line.utterance.start)


def join_captions(lines: list[Line]) -> list[Line]:
    continued = continuations([line.utterance for line in lines])
    joined: list[Line] = []
    for index, line in enumerate(lines):
        if index in continued and joined[-1].words < _SENTENCE_WORDS:
            line = _joined(joined.pop(), line)
        joined.append(line)
    return joined


def _read(utterances: Sequence[Utterance], scored: ScoredInterval) -> Iterator[Line]:
    language = scored.language()
    tokens = iter(language.tokenise([utterance.text for utterance in utterances]))
    for utterance in utterances:
        own = list(iter(tokens.__next__, END))
        count = len(utterance.text.split())
        if language.name in _UNSPACED:
            count = sum(token.kind != "punctuation" for token in own)
        yield Line(utterance, scored.interval, language, [token.term for token in own if token.is_content], count)


def _pieces(whole: Utterance) -> Iterator[Utterance]:
    pace, end = (whole.end - whole.start) / len(whole.text), 0
    for text in filter(None, pieces(whole.text)):
        start = whole.text.index(text, end)
        end = start + len(text)
        yield replace(whole, start=whole.start + pace * start, end=whole.start + pace * end, text=text)


def _joined(first: Line, second: Line) -> Line:
    text = first.language.phrase([first.utterance.text, second.utterance.text])
    utterance = replace(first.utterance, end=max(first.utterance.end, second.utterance.end), text=text)
    return replace(first, utterance=utterance, terms=first.terms + second.terms, words=first.words + second.words)
