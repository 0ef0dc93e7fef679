"""Every entity's mentions, in arrays, and the views of them that users get."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from minutewise.minutes.clusters import Clusters
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, best_of
from minutewise.model import Shared

SHARED_ENTITIES = 10
TRUSTED = 0.9
"""The confidence from which a name may be taught to a recogniser."""


class Mention(NamedTuple):
    """`text` is the characters from `start` to `end` of the text with this id.

    It is `misheard` if it is other words than the entity's name, and not just its inflection, case or spacing.
    """

    id: str
    start: int
    end: int
    text: str
    misheard: bool = False


@dataclass(frozen=True)
class Entity:
    """`confidence` is the probability that the name is what was said, and 1 for a name from the glossary.

    `weight` says how telling each mention is.
    """

    name: str
    mentions: tuple[Mention, ...]
    confidence: float
    weight: float

    @property
    def is_trusted(self) -> bool:
        return self.confidence >= TRUSTED

    @property
    def spellings(self) -> tuple[str, ...]:
        """Every spelling heard, commonest first."""
        return _commonest_first(self.mentions)

    @property
    def heard_as(self) -> tuple[str, ...]:
        """Those of the spellings that are likely mishearings of the name."""
        return _commonest_first(mention for mention in self.mentions if mention.misheard)


def _commonest_first(mentions: Iterable[Mention]) -> tuple[str, ...]:
    return tuple(text for text, _ in Counter(mention.text for mention in mentions).most_common())


@dataclass(frozen=True, repr=False)
class Mentions(Sequence[Entity]):
    """The entities, most telling first. Each is built when it is asked for, since an archive has millions of mentions.

    The arrays `entities`, `rows`, `starts`, `ends` and `misheard` hold one mention at each index, in the order of the
    texts. `holders` has for each entity the text that its name was taken from, or -1 for the glossary.
    """

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    meetings: Ints
    names: list[str]
    holders: Ints
    weights: Floats
    confidences: Floats
    entities: Ints
    rows: Ints
    starts: Ints
    ends: Ints
    misheard: Flags

    @classmethod
    def of(cls, clusters: Clusters, confidences: Floats) -> "Mentions":
        """`confidences` are of the clusters' spellings, and each cluster is named by its likeliest.

        An entity tells more the rarer its words, the fewer texts have it, and the surer we are of its name.
        """
        collection, texts = clusters.collection, clusters.by_text.frequencies()
        chosen = best_of(clusters.of[clusters.examples], confidences)
        examples, confidences = clusters.examples[chosen], confidences[chosen].round(3)
        names = [clusters.listed.get(number) or clusters.name(one) for number, one in enumerate(examples.tolist())]
        holders, is_named = clusters.rows[examples], np.isin(np.arange(len(clusters.examples)), chosen)
        for spelling, example in enumerate(clusters.examples.tolist() if clusters.listed else ()):
            cluster = int(clusters.of[example])
            if cluster in clusters.listed or clusters.corrections(examples[cluster]):
                is_named[spelling] = clusters.stem(example) == clusters.stem(example, names[cluster])
            if cluster in clusters.listed:
                holders[cluster], confidences[cluster] = -1, 1
        first, stop = clusters.firsts[examples], clusters.stops[examples]
        rarity = np.maximum(collection.rarities[first], collection.rarities[stop - 1])
        weights = np.log1p(len(collection) / np.maximum(texts, 1)) * (rarity + stop - first) ** 2
        ranking = np.argsort(-weights * np.log(clusters.sizes * texts + 1) * confidences**2, kind="stable")
        return cls(
            collection.ids,
            collection.texts,
            collection.meetings,
            [names[cluster] for cluster in ranking.tolist()],
            holders[ranking],
            weights[ranking],
            confidences[ranking],
            np.argsort(ranking).astype(np.int32)[clusters.of],
            clusters.rows,
            collection.places["start"][clusters.firsts],
            collection.places["end"][clusters.stops - 1],
            ~is_named[clusters.spellings],
        )

    def __len__(self) -> int:
        return len(self.names)

    @overload
    def __getitem__(self, index: int) -> Entity: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entity]: ...
    def __getitem__(self, index: int | slice) -> Entity | list[Entity]:
        if isinstance(index, slice):
            return [self[entity] for entity in range(len(self))[index]]
        entity = range(len(self))[index]
        order, bounds = self._by_entity
        mentions = self._mentions(order[bounds[entity] : bounds[entity + 1]])
        return Entity(self.names[entity], mentions, float(self.confidences[entity]), float(self.weights[entity]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} entities>"

    @cached_property
    def by_text(self) -> CsrMatrix:
        """How often each text mentions each entity."""
        return CsrMatrix.summing(self.rows, self.entities, None, (len(self.ids), len(self)))

    @cached_property
    def text_counts(self) -> Ints:
        """How many texts mention each entity."""
        return self.by_text.frequencies()

    @cached_property
    def _by_entity(self) -> tuple[Ints, Ints]:
        return np.argsort(self.entities, kind="stable"), np.append(0, np.cumsum(np.bincount(self.entities)))

    @cached_property
    def holder_of(self) -> dict[str, str | None]:
        pairs = zip(self.names, self.holders.tolist(), strict=True)
        return {name: None if row < 0 else self.ids[row] for name, row in pairs}

    def shared(self, a: int, b: int) -> tuple[Shared, ...]:
        """The most telling entities of both texts, but for those that both have only inside a longer shared one."""
        (ours, our_counts), (theirs, their_counts) = self.by_text[a], self.by_text[b]
        both, i, j = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        scores = self.weights[both] * np.log1p(np.sqrt(our_counts[i] * their_counts[j]))
        wanted = both[np.argsort(-scores, kind="stable")[: 3 * SHARED_ENTITIES]].tolist()
        (here, free_here), (there, free_there) = self._heard(a, set(wanted)), self._heard(b, set(wanted))
        wanted = [entity for entity in wanted if entity in free_here or entity in free_there][:SHARED_ENTITIES]
        found = []
        for entity in wanted:
            heard_as = tuple(text for text, misheard in (here[entity] | there[entity]).items() if misheard)
            found.append(Shared(self.names[entity], tuple(here[entity]), tuple(there[entity]), heard_as))
        return tuple(found)

    def _heard(self, row: int, wanted: set[int]) -> tuple[dict[int, dict[str, bool]], set[int]]:
        """The wanted entities' spellings in a text and whether each is misheard, and the entities that have a mention
        inside no other's."""
        span = slice(*np.searchsorted(self.rows, np.array([row, row + 1], self.rows.dtype)))
        spellings: dict[int, dict[str, bool]] = {entity: {} for entity in wanted}
        free, reach, text = set(), 0, self.texts[row]
        arrays = self.entities, self.starts, self.ends, self.misheard
        for entity, start, end, misheard in zip(*(array[span].tolist() for array in arrays), strict=True):
            if entity in wanted:
                spellings[entity][text[start:end]] = misheard
                if end > reach:
                    free.add(entity)
                    reach = end
        return spellings, free

    def _mentions(self, indices: Ints) -> tuple[Mention, ...]:
        arrays = self.rows, self.starts, self.ends, self.misheard
        return tuple(
            Mention(self.ids[row], start, end, self.texts[row][start:end], misheard)
            for row, start, end, misheard in zip(*(array[indices].tolist() for array in arrays), strict=True)
        )
