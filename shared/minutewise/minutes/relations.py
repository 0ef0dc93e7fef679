"""What a run answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from minutewise.errors import InputError
from minutewise.minutes.mentions import Entity, Mentions, Shared
from minutewise.minutes.sparse import CsrMatrix, Ints
from minutewise.minutes.threads import Thread, find_threads


class PairClassifier(Protocol):
    """How similar two texts are and which are related, by the texts' numbers."""

    @property
    def links(self) -> CsrMatrix:
        """The related pairs that threads are made of, with their weights."""

    def similarity(self, a: int, b: int) -> float: ...

    def related(self, row: int) -> Ints: ...


@dataclass(frozen=True)
class Match:
    """A related text, with its similarity and the entities that say why, most telling first."""

    id: str
    score: float
    shared: tuple[Shared, ...]


class Relations:
    def __init__(self, mentions: Mentions, classifier: PairClassifier) -> None:
        self.ids = mentions.ids
        self._row_of = {name: row for row, name in enumerate(self.ids)}
        self._mentions = mentions
        self._classifier = classifier

    def __repr__(self) -> str:
        return f"<Relations of {len(self.ids)} texts>"

    def similarity(self, a: str, b: str) -> float:
        """From 0 to 1, and the same both ways."""
        return self._similarity(self._row(a), self._row(b))

    def related(self, a: str, limit: int | None = None) -> list[Match]:
        """The texts judged related, best first."""
        row = self._row(a)
        scores = {other: self._similarity(row, other) for other in self._classifier.related(row).tolist()}
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
        return [Match(self.ids[other], scores[other], self._mentions.shared(row, other)) for other in best]

    @property
    def entities(self) -> Sequence[Entity]:
        """Every cluster of mentions, most telling first."""
        return self._mentions

    @cached_property
    def threads(self) -> list[Thread]:
        """Groups of related texts, largest first."""
        return find_threads(self._classifier.links, self._mentions)

    def holder(self, name: str) -> str | None:
        """The id of the text that an entity's name was taken from, or None if the glossary gave it."""
        return self._mentions.holder_of[name]

    def _similarity(self, a: int, b: int) -> float:
        return 1.0 if a == b else min(round(self._classifier.similarity(a, b), 6), 1.0)

    def _row(self, name: str) -> int:
        if name not in self._row_of:
            raise InputError(f"No text has the id {name!r}.")
        return self._row_of[name]
