"""What is searched: each interval of a transcript, and each section of written minutes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minutewise.keywords import Interval, ScoredInterval
from minutewise.language import Language, Located, language_of
from minutewise.names import Correction, apply_corrections
from minutewise.search.analysis import analyse, analyser_of, is_written_as_name
from minutewise.transcripts import Utterance


class Wording(NamedTuple):
    """A document's utterances, their text with a line for each, and its tokens."""

    utterances: Sequence[Utterance]
    text: str
    tokens: list[Located]

    @classmethod
    def of(cls, utterances: Sequence[Utterance], language: Language) -> "Wording":
        text = "\n".join(utterance.text for utterance in utterances)
        return cls(utterances, text, analyse(text, language))


@dataclass(frozen=True)
class Document:
    """An interval has its scores, and a section of minutes its name and one utterance."""

    utterances: Sequence[Utterance]
    keywords: Sequence[str]
    language: Language
    scored: Interval | None = None
    minute: str | None = None
    corrections: Sequence[Correction] = ()

    @classmethod
    def of_interval(cls, scored: ScoredInterval) -> "Document":
        interval = scored.interval
        keywords, language = [keyword.word for keyword in interval.keywords], analyser_of(interval.language)
        return cls(scored.utterances, keywords, language, interval, corrections=scored.corrections)

    @classmethod
    def of_minute(cls, name: str, text: str, keywords: Sequence[str], language: str | None = None) -> "Document":
        return cls([Utterance(0, 0, None, text)], keywords, analyser_of(language_of(text, language).name), minute=name)

    @property
    def interval(self) -> int | None:
        return self.scored.index if self.scored else None

    @cached_property
    def wordings(self) -> list[Wording]:
        """The text with its names corrected, if any were, and then as it was heard."""
        # The analyser passes over the brackets of "Postgres [post grass]".
        corrected = [apply_corrections(self.utterances, self.corrections, show_heard=True)] if self.corrections else []
        return [Wording.of(utterances, self.language) for utterances in (*corrected, self.utterances)]

    @cached_property
    def key_terms(self) -> set[str]:
        """The terms of the keywords, and of the stop words that are written as names."""
        _, text, tokens = self.wordings[0]
        names = (token for token, start, end in tokens if token.kind == "stop" and is_written_as_name(text, start, end))
        keywords = (token for token, _, _ in analyse("\n".join(self.keywords), self.language))
        return {token.term for token in (*keywords, *names)}

    def runs_into(self, other: "Document") -> bool:
        return self.interval is not None and other.interval == self.interval + 1


class MeetingDocuments(NamedTuple):
    """A meeting's intervals in order and then its minutes, each under an address by which it can be read again."""

    name: str
    held_at: str | None
    documents: Mapping[str, Document]
