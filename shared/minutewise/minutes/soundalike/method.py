"""The default method."""

from collections.abc import Callable
from dataclasses import dataclass

from minutewise import limits
from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.soundalike.model import Model, fitted
from minutewise.minutes.soundalike.neighbours import Index
from minutewise.minutes.soundalike.pairs import FittedClassifier
from minutewise.minutes.soundalike.resolution import Resolver
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats

# Recognisers turn names into any part of speech, so a word this rare counts like a noun.
RARE = 5.5


@dataclass(frozen=True)
class Soundalike:
    model: Callable[[], Model] = fitted

    @property
    def most_texts(self) -> int:
        return limits.RUN_TEXTS

    def keywords(self, collection: Collection) -> Flags:
        return collection.having("part", "noun") | (collection.content & (collection.rarities >= RARE))

    def cluster(self, collection: Collection) -> tuple[Mentions, CsrMatrix]:
        return Resolver.of(collection).resolve(self.model())

    def compare(self, vectors: CsrMatrix, rows: range) -> tuple[CsrMatrix, Floats]:
        return Index(vectors).block(rows)

    def classifier(
        self, mentions: Mentions, vectors: CsrMatrix, nearest: CsrMatrix, totals: Floats
    ) -> FittedClassifier:
        return FittedClassifier.of(mentions, vectors, nearest, totals, self.model().pairs)
