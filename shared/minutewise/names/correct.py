"""Puts misheard names right, one interval at a time."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from minutewise.errors import InputError
from minutewise.language import Language, language_named
from minutewise.language.english import ENGLISH
from minutewise.language.mixed import languages_of, main_language
from minutewise.names import known
from minutewise.names.corrections import Corrected, Correction, apply_corrections
from minutewise.names.words import Found, Word, words_of
from minutewise.transcripts import Transcript, Utterance, parse_transcript

Item = TypeVar("Item")


def correct_names(
    transcript: Transcript | Iterable[Utterance] | str | bytes,
    glossary: Collection[str] = (),
    *,
    interval_seconds: float = 60,
    language: str | None = None,
) -> Corrected:
    """The same utterances with the misheard names of the glossary, and of the speakers, put right.

    A correction depends only on the glossary and on the interval in which its utterance starts.

    >>> correct_names("We moved to post grass last week.", ["Postgres"]).utterances[0].text
    'We moved to Postgres last week.'
    """
    if isinstance(transcript, str | bytes):
        transcript = parse_transcript(transcript) if transcript.strip() else []
    utterances = _listed(transcript.utterances if isinstance(transcript, Transcript) else transcript, Utterance)
    lines, corrections = frozenset(_listed(glossary or (), str)), list[Correction]()
    for numbers in intervals_of(utterances, interval_seconds):
        found = correct_interval([utterances[number] for number in numbers], lines, language)
        corrections += (replace(correction, utterance=numbers[correction.utterance]) for correction in found)
    return Corrected(apply_corrections(utterances, corrections), corrections)


def correct_interval(
    utterances: Sequence[Utterance], glossary: frozenset[str], language: str | None = None
) -> list[Correction]:
    """The corrections of one interval's utterances, which are in time order."""
    lists = [known.of_glossary(glossary), known.of_speakers(utterance.speaker for utterance in utterances)]
    if not (lists := [names for names in lists if names.entries]):
        return []
    texts, corrections = [utterance.text for utterance in utterances], list[Correction]()
    languages = [language_named(language)] * len(texts) if language else languages_of(texts, main_language(texts))
    for spoken in dict.fromkeys(languages):
        words = words_of([text if own is spoken else "" for text, own in zip(texts, languages, strict=True)], spoken)
        corrections += _corrections(utterances, words, _find(words, lists, spoken))
    return sorted(corrections, key=lambda correction: (correction.utterance, correction.span))


def _find(words: Sequence[Word], lists: Sequence[known.KnownNames], language: Language) -> Iterator[Found]:
    """The mishearings that the glossary gives come first."""
    for names in lists:
        yield from names.matcher(language).known_mishearings(words)
    if language is ENGLISH:
        from minutewise.names.mishearings import misheard  # It loads numpy, which nothing needs until there are names.

        yield from misheard(words, [names.index for names in lists])
    else:
        for names in lists:
            yield from names.matcher(language).same_readings(words)


def _corrections(
    utterances: Sequence[Utterance], words: Sequence[Word], found: Iterable[Found]
) -> Iterator[Correction]:
    """Of those that overlap, the first wins."""
    taken: set[int] = set()
    for first, stop, name, confidence in found:
        if taken.isdisjoint(range(first, stop)):
            taken.update(range(first, stop))
            number, start, end = words[first].utterance, words[first].start, words[stop - 1].end
            if (heard := utterances[number].text[start:end]) != name:
                yield Correction(heard, name, utterances[number].start, confidence, number, (start, end))


def intervals_of(utterances: Sequence[Utterance], seconds: float) -> Iterable[list[int]]:
    """The numbers of the utterances that start in each interval, all in time order."""
    if not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise InputError(f"The interval must be a number of seconds above 0, not {seconds!r}.")
    if not all(
        isinstance(one.start, int | float) and math.isfinite(one.start) and isinstance(one.text, str)
        for one in utterances
    ):
        raise InputError("Each Utterance needs a number of seconds for its start, and a text.")
    intervals: dict[float, list[int]] = {}
    for number in sorted(range(len(utterances)), key=lambda number: utterances[number].start):
        intervals.setdefault(utterances[number].start // seconds, []).append(number)
    return intervals.values()


def _listed(items: Iterable[Item], kind: type[Item]) -> list[Item]:
    listed = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else None
    if listed is None or not all(isinstance(item, kind) for item in listed):
        raise InputError(
            "Give a transcript, its text or a list of Utterance, and a glossary that is a list of strings."
        )
    return listed
