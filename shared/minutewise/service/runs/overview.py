"""A result's threads and entities as they are stored, and how those of one piece join those of a large space."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from minutewise import model
from minutewise.service.runs.shards import Label, Name, Sources, name_of
from minutewise.texts import date_order

if TYPE_CHECKING:
    from minutewise import minutes

_TITLE_NAMES = 3
_TEXTS_PER_THREAD = 1_000
_ENTITIES = 5_000
# What a large space keeps, so that a change costs the same at any size.
_THREADED_TEXTS, _MERGED_ENTITIES, _SIGHTINGS = 20_000, 2_000, 12


class Thread(Struct, frozen=True, array_like=True):
    """The texts are in date order."""

    names: list[Name]
    texts: list[Label]

    def shown(self) -> model.Thread | None:
        names, refs = [name.text for name in self.names], [text.ref for text in self.texts]
        if len({ref.meeting for ref in refs}) < 2:
            return None
        return model.Thread(", ".join(names[:_TITLE_NAMES]) or refs[0].name, names, refs)


class Sighting(Struct, frozen=True, array_like=True):
    """How often a spelling was heard, and where once."""

    text: str
    sources: Sources
    count: int
    misheard: bool


class Entity(Struct, frozen=True, array_like=True):
    """`names` holds its name until the file that gave it is deleted."""

    names: list[Name]
    sightings: list[Sighting]
    weight: float
    is_trusted: bool

    def shown(self) -> model.Entity | None:
        counts = Counter[str]()
        for sighting in self.sightings:
            counts[sighting.text] += sighting.count
        if not (spellings := [text for text, _ in counts.most_common()]):
            return None
        misheard = {sighting.text for sighting in self.sightings if sighting.misheard and self.names}
        name = self.names[0].text if self.names else spellings[0]
        return model.Entity(name, spellings, counts.total(), [text for text in spellings if text in misheard])


def threads_of(relations: minutes.Relations, labels: Mapping[str, Label], own: Collection[str]) -> list[Thread]:
    """The threads that hold any of a piece's own texts."""
    return [
        Thread(
            [name_of(name, relations, labels) for name in thread.entities], _newest(map(labels.__getitem__, thread.ids))
        )
        for thread in relations.threads
        if any(text_id in own for text_id in thread.ids)
    ]


def entities_of(
    relations: minutes.Relations, labels: Mapping[str, Label], own: Collection[str], *, by_meeting: bool
) -> list[Entity]:
    """The entities of a piece's own texts. Counted `by_meeting`, a meeting's share can be taken out again."""

    def stored(entity: minutes.Entity) -> Entity:
        groups: dict[tuple[str, str], list[minutes.Mention]] = {}
        for mention in entity.mentions:
            if mention.id in own:
                groups.setdefault((mention.text, labels[mention.id].ref.meeting * by_meeting), []).append(mention)
        sightings = [Sighting(g[0].text, labels[g[0].id].sources, len(g), g[0].misheard) for g in groups.values()]
        return Entity([name_of(entity.name, relations, labels)], sightings, entity.weight, entity.is_trusted)

    return list(islice(map(stored, relations.entities_in(own)), _MERGED_ENTITIES if by_meeting else _ENTITIES))


def merged_threads(stored: list[Thread], new: list[Thread]) -> list[Thread]:
    """A new thread continues the one that has most of its texts, if that is a third of them. No text changes thread.

    Largest first. Beyond a limit, the threads that have long been silent are left out.
    """
    threads = [thread for thread in stored if thread.texts]
    thread_of = {text.id: number for number, thread in enumerate(threads) for text in thread.texts}
    for thread in new:
        votes = Counter(thread_of[text.id] for text in thread.texts if text.id in thread_of)
        number, shared = next(iter(votes.most_common(1)), (0, 0))
        if 3 * shared < len(thread.texts):
            number = len(threads)
            threads.append(Thread([], []))
        old, added = threads[number], [text for text in thread.texts if text.id not in thread_of]
        names = old.names if len(old.texts) > len(thread.texts) and old.names else thread.names
        threads[number] = Thread(names, _newest(old.texts + added))
        thread_of |= {text.id: number for text in added}
    kept, room = [], _THREADED_TEXTS
    for thread in sorted(filter(Thread.shown, threads), key=lambda one: date_order(one.texts[-1].ref), reverse=True):
        if (room := room - len(thread.texts)) >= 0:
            kept.append(thread)
    return sorted(kept, key=lambda thread: -len(thread.texts))


def merged_entities(stored: list[Entity], new: list[Entity]) -> list[Entity]:
    """Entities of one name are one, and keep their largest sightings. The most telling come first."""
    entities: dict[str, Entity] = {}
    for entity in stored + new:
        if entity.sightings:
            old = entities.get(key := (entity.names or entity.sightings)[0].text.casefold())
            entities[key] = replace(entity, sightings=_largest(entity.sightings + (old.sightings if old else [])))
    return sorted(entities.values(), key=_score, reverse=True)[:_MERGED_ENTITIES]


def _newest(texts: Iterable[Label]) -> list[Label]:
    return sorted(texts, key=lambda text: date_order(text.ref))[-_TEXTS_PER_THREAD:]


def _largest(sightings: list[Sighting]) -> list[Sighting]:
    """Every spelling has its place before any has two."""
    if len(sightings) <= _SIGHTINGS:
        return sightings
    largest = sorted(sightings, key=lambda sighting: -sighting.count)
    firsts = {sighting.text: sighting for sighting in reversed(largest)}
    return sorted(largest, key=lambda sighting: sighting is not firsts[sighting.text])[:_SIGHTINGS]


def _score(entity: Entity) -> float:
    return entity.weight * math.log1p(len(entity.sightings) * sum(sighting.count for sighting in entity.sightings))
