"""What a run answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Protocol

import numpy as np

from minutewise.errors import InputError
from minutewise.minutes.mentions import TRUSTED, Entity, Mentions
from minutewise.minutes.proposals import is_name, propose
from minutewise.minutes.settings import Settings
from minutewise.minutes.sparse import CsrMatrix, Ints
from minutewise.minutes.threads import Thread, find_threads
from minutewise.minutes.transcribe.vocabulary import custom_vocabulary
from minutewise.model import Shared
from minutewise.names import Entry
from minutewise.results import html_table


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
    def __init__(self, settings: Settings, mentions: Mentions, classifier: PairClassifier) -> None:
        self.ids = mentions.ids
        self._row_of = {name: row for row, name in enumerate(self.ids)}
        self._settings = settings
        self._mentions = mentions
        self._classifier = classifier

    def __repr__(self) -> str:
        return f"<Relations of {len(self.ids)} texts>"

    def _repr_html_(self) -> str:
        return html_table(
            {"text": name, "related": match.id, "score": match.score, "shared": [one.name for one in match.shared]}
            for name in self.ids[:200]
            for match in self.related(name, 3)
        )

    def similarity(self, a: str, b: str) -> float:
        """From 0 to 1, and the same both ways."""
        return self._similarity(self._row(a), self._row(b))

    def related(self, a: str, limit: int | None = None) -> list[Match]:
        """The texts judged related, best first."""
        row, best = self._row(a), list(self.scores(a).items())[:limit]
        return [Match(other, score, self._mentions.shared(row, self._row(other))) for other, score in best]

    def scores(self, a: str) -> dict[str, float]:
        """As `related`, without the work of saying why."""
        row = self._row(a)
        scores = [(self.ids[other], self._similarity(row, other)) for other in self._classifier.related(row).tolist()]
        return dict(sorted(scores, key=lambda scored: -scored[1]))

    @property
    def entities(self) -> Sequence[Entity]:
        """Every cluster of mentions, most telling first."""
        return self._mentions

    def entities_in(self, ids: Iterable[str]) -> Iterator[Entity]:
        """The entities that any of these texts mention, most telling first."""
        mentioned = self._mentions.by_text.take(np.array([*map(self._row, ids)], int)).columns
        return (self._mentions[number] for number in np.unique(mentioned).tolist())

    @cached_property
    def threads(self) -> list[Thread]:
        """Groups of related texts from two or more meetings, largest first."""
        return find_threads(self._classifier.links, self._mentions)

    @property
    def proposals(self) -> list[Entry]:
        """Names that the glossary lacks, each with what it was misheard as, most telling first."""
        mentions = self._mentions
        misheard = np.unique(mentions.entities[mentions.misheard])
        entities = (mentions[number] for number in misheard[mentions.holders[misheard] >= 0].tolist())
        return [entry for entity in entities if (entry := propose(entity.name, entity.heard_as))]

    @property
    def trusted_names(self) -> list[str]:
        """The entities that are no ordinary words, and that we trust to be spelt right, most telling first."""
        return [*filter(is_name, compress(self._mentions.names, self._mentions.confidences >= TRUSTED))]

    def custom_vocabulary(self, language: str | None = None) -> str:
        """A file for Amazon Transcribe, with the glossary's names first."""
        return custom_vocabulary([*self._settings.names, *self.trusted_names], language or self._settings.language)

    def holder(self, name: str) -> str | None:
        """The id of the text that an entity's name was taken from, or None if the glossary gave it."""
        return self._mentions.holder_of[name]

    def _similarity(self, a: int, b: int) -> float:
        return 1.0 if a == b else min(round(self._classifier.similarity(a, b), 6), 1.0)

    def _row(self, name: str) -> int:
        if name not in self._row_of:
            raise InputError(f"No text has the id {name!r}.")
        return self._row_of[name]
