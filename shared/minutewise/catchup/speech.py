"""Utterances with their terms, in sizes that can be quoted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from minutewise.keywords import Interval, ScoredInterval
from minutewise.language import LANGUAGES, Language, language_of
from minutewise.language.model import END
from minutewise.transcripts import Utterance

_SENTENCE = re.compile(r".{1,300}?(?:[.?!]+(?:\s+|$)|[。？！]+\s*|$)|.{1,200}\s|.{1,200}", re.DOTALL)
_SENTENCE_ENDS = tuple(".?!。？！")
_UNSPACED = ("japanese", "chinese", "thai")
_CAPTION_WORDS = 18
_SENTENCE_WORDS = 35
_BREATH_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class Line:
    """An utterance, the terms of its content words, and how many words it has."""

    utterance: Utterance
    language: Language
    terms: list[str]
    words: int


def lines_of(intervals: Iterable[ScoredInterval], most_words: int, piece_words: int) -> list[Line]:
    """A line for each utterance. One of more than `most_words` is cut between sentences, into about `piece_words`."""
    lines: list[Line] = []
    for scored in intervals:
        language = language_in(scored.interval)
        for line in _read([utterance for utterance in scored.utterances if utterance.text.strip()], language):
            lines += _pieces(line, piece_words) if line.words > most_words else [line]
    return sorted(lines, key=lambda line: line.utterance.start)


def language_in(interval: Interval) -> Language:
    return language_of("", interval.language if interval.language in LANGUAGES else "english")


def join_captions(lines: list[Line]) -> list[Line]:
    """Captions break off mid-sentence, so where nearly every line is short they are joined into sentences."""
    if sum(line.words > _CAPTION_WORDS for line in lines) > 0.01 * len(lines):
        return lines
    joined: list[Line] = []
    for line in lines:
        if joined and _runs_on(joined[-1], line):
            line = _joined(joined.pop(), line)
        joined.append(line)
    return joined


def _runs_on(before: Line, after: Line) -> bool:
    first, second = before.utterance, after.utterance
    if first.speaker != second.speaker or second.start - first.end > _BREATH_SECONDS:
        return False
    return before.words < _SENTENCE_WORDS and not first.text.rstrip().endswith(_SENTENCE_ENDS)


def _read(utterances: Sequence[Utterance], language: Language) -> Iterator[Line]:
    words = iter(language.words([utterance.text for utterance in utterances]))
    for utterance in utterances:
        own = list(iter(words.__next__, END))
        count = len(utterance.text.split())
        if language.name in _UNSPACED:
            count = sum(word.kind != "punctuation" for word in own)
        terms = [word.term for word in own if word.kind == "content"]
        yield Line(utterance, language, terms, count)


def _pieces(line: Line, piece_words: int) -> list[Line]:
    whole = line.utterance
    pace = (whole.end - whole.start) / len(whole.text)
    sentences = [
        Utterance(whole.start + pace * found.start(), whole.start + pace * found.end(), whole.speaker, found[0].strip())
        for found in _SENTENCE.finditer(whole.text)
        if found[0].strip()
    ]
    pieces: list[Line] = []
    for sentence in _read(sentences, line.language):
        if pieces and pieces[-1].words + sentence.words <= piece_words:
            sentence = _joined(pieces.pop(), sentence)
        pieces.append(sentence)
    return pieces


def _joined(first: Line, second: Line) -> Line:
    text = first.utterance.text + ("" if first.language.name in _UNSPACED else " ") + second.utterance.text
    utterance = replace(first.utterance, end=max(first.utterance.end, second.utterance.end), text=text)
    return Line(utterance, first.language, first.terms + second.terms, first.words + second.words)
