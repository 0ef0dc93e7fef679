"""Every entity's mentions, in arrays, and the views of them that users get."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from minutewise.language.rarity import UNKNOWN
from minutewise.minutes.collection import Collection
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, ranks

SHARED_ENTITIES = 10


class Mention(NamedTuple):
    """`text` is the characters from `start` to `end` of the text with this id."""

    id: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Entity:
    name: str
    mentions: tuple[Mention, ...]

    @property
    def spellings(self) -> tuple[str, ...]:
        """Every spelling heard, commonest first."""
        return tuple(text for text, _ in Counter(mention.text for mention in self.mentions).most_common())


class Shared(NamedTuple):
    """An entity of two texts, with its spellings in the text asked about and in the related one."""

    name: str
    here: tuple[str, ...]
    there: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Mentions(Sequence[Entity]):
    """The entities, most telling first. Each is built when it is asked for, since an archive has millions of mentions.

    The arrays `entities`, `rows`, `starts` and `ends` hold one mention at each index, in the order of the texts.
    `holders` has for each entity the text that its name was taken from, or -1 for the glossary.
    """

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    names: list[str]
    holders: Ints
    weights: Floats
    entities: Ints
    rows: Ints
    starts: Ints
    ends: Ints

    @classmethod
    def of(
        cls,
        collection: Collection,
        clusters: Ints,
        firsts: Ints,
        stops: Ints,
        names: Mapping[int, str],
        misheard: Flags | None = None,
    ) -> "Mentions":
        """Mention `n` covers the positions from `firsts[n]` to `stops[n]`. A cluster that is not in `names` takes its
        commonest spelling, of which the `misheard` ones count for less."""
        order = np.lexsort((-stops, firsts))
        firsts, stops = firsts[order], stops[order]
        labels, clusters = np.unique(clusters[order], return_inverse=True)
        rows = collection.rows[firsts]
        doubted = np.zeros(len(order), bool) if misheard is None else misheard[order]
        usual = _usual_mentions(collection, clusters, firsts, stops, doubted)
        counts = CsrMatrix.summing(rows, clusters, None, (len(collection), len(labels)))
        texts = counts.frequencies()
        rarity = np.maximum(collection.rarities[firsts[usual]], collection.rarities[stops[usual] - 1])
        weights = np.log1p(len(collection) / np.maximum(texts, 1)) * (rarity + stops[usual] - firsts[usual]) ** 2
        ranking = np.argsort(-weights * np.log(np.bincount(clusters) * texts + 1), kind="stable")
        chosen = zip(labels[ranking].tolist(), firsts[usual[ranking]], stops[usual[ranking]], strict=True)
        return cls(
            collection.ids,
            collection.texts,
            [names.get(label) or _name(collection, first, stop) for label, first, stop in chosen],
            np.where(np.isin(labels, list(names)), -1, rows[usual])[ranking],
            weights[ranking],
            np.argsort(ranking).astype(np.int32)[clusters],
            rows,
            collection.places["start"][firsts],
            collection.places["end"][stops - 1],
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
        return Entity(self.names[entity], self._mentions(order[bounds[entity] : bounds[entity + 1]]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} entities>"

    @cached_property
    def by_text(self) -> CsrMatrix:
        """How often each text mentions each entity."""
        return CsrMatrix.summing(self.rows, self.entities, None, (len(self.ids), len(self)))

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
        return tuple(Shared(self.names[entity], tuple(here[entity]), tuple(there[entity])) for entity in wanted)

    def _heard(self, row: int, wanted: set[int]) -> tuple[dict[int, dict[str, None]], set[int]]:
        """The spellings of the wanted entities in a text, and those entities with a mention inside no other's."""
        span = slice(*np.searchsorted(self.rows, np.array([row, row + 1], self.rows.dtype)))
        spellings: dict[int, dict[str, None]] = {entity: {} for entity in wanted}
        free, reach, text = set(), 0, self.texts[row]
        for entity, start, end in zip(
            *(a[span].tolist() for a in (self.entities, self.starts, self.ends)), strict=True
        ):
            if entity in wanted:
                spellings[entity][text[start:end]] = None
                if end > reach:
                    free.add(entity)
                    reach = end
        return spellings, free

    def _mentions(self, indices: Ints) -> tuple[Mention, ...]:
        spans = zip(*(array[indices].tolist() for array in (self.rows, self.starts, self.ends)), strict=True)
        return tuple(Mention(self.ids[row], start, end, self.texts[row][start:end]) for row, start, end in spans)


def _usual_mentions(collection: Collection, clusters: Ints, firsts: Ints, stops: Ints, doubted: Flags) -> Ints:
    """For each cluster, a mention in its commonest spelling, and if possible not at the start of a sentence."""
    size = len(collection.vocabulary)
    forms = (clusters.astype(np.int64) * size + collection.words[firsts]) * size + collection.words[stops - 1]
    _, form_of, counts = np.unique(forms, return_inverse=True, return_counts=True)
    capital = collection.places["capital"][firsts]
    is_name = np.bincount(form_of, capital) >= 0.25 * counts
    in_lower_case = np.array([not text.isupper() for text in collection.texts], bool)[collection.rows[firsts]]
    # A doubted word that looks like a name may be right after all, if it was heard more often than the anchor.
    like_a_name = (stops - firsts == 1) & (capital | (collection.rarities[firsts] == UNKNOWN))
    trust = 2 * counts[form_of]
    # "Dura Flex" is a vote for "Duraflex".
    spans = zip(*(array[doubted].tolist() for array in (clusters, firsts, stops)), strict=True)
    letters = [(cluster, "".join(collection.written(first, stop).lower().split())) for cluster, first, stop in spans]
    votes = Counter(letters)
    trust[doubted] = like_a_name[doubted] * np.array([2 * votes[spelling] - 1 for spelling in letters], np.int64)
    scores = 8 * trust + 4 * (capital == is_name[form_of]) + 2 * in_lower_case
    best = np.flatnonzero(ranks(clusters, scores + ~collection.places["pause"][firsts]) == 0)
    return best[np.argsort(clusters[best])]


def _name(collection: Collection, first: int, stop: int) -> str:
    name = " ".join(collection.written(first, stop).split()).removesuffix("'s").removesuffix("’s").replace("_", "")
    return name.lower() if collection.texts[collection.rows[first]].isupper() else name
