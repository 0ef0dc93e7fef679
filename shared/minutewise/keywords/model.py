"""What keyword extraction gives."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from minutewise.language import LANGUAGES, Language, language_named
from minutewise.names import Correction, apply_corrections
from minutewise.transcripts import Utterance


# Keyword and Phrase are structs because twenty frozen dataclasses would take a tenth of an interval's time.
class Keyword(msgspec.Struct, frozen=True, gc=False):
    """A word as spoken, with its core number and CoreRank, and when and by whom it was first said."""

    word: str
    score: float
    core: int
    corerank: int
    start: float
    speaker: str | None
    term: str


class Phrase(msgspec.Struct, frozen=True, gc=False):
    """A keyword together with the words that it was said with, such as "remote control"."""

    text: str
    score: float
    start: float
    speaker: str | None


@dataclass(frozen=True, slots=True)
class Interval:
    """The keywords and phrases, best first, of the utterances that start from `start` up to `end` seconds."""

    index: int
    start: float
    end: float
    keywords: list[Keyword]
    phrases: list[Phrase]
    language: str
    times_estimated: bool = False
    warning: str | None = None

    def as_dict(self) -> dict[str, Any]:
        """The interval as plain JSON values."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain


@dataclass(frozen=True, slots=True)
class ScoredInterval:
    """An interval, the utterances that start in it as they were heard, and the corrections of their misheard names.

    A correction's `utterance` is an index into these utterances.
    """

    interval: Interval
    utterances: list[Utterance]
    corrections: list[Correction] = field(default_factory=list)

    def corrected(self) -> list[Utterance]:
        """The utterances with their names put right, from which the keywords were taken."""
        return apply_corrections(self.utterances, self.corrections)

    def language(self) -> Language:
        return language_named(self.interval.language if self.interval.language in LANGUAGES else "english")
