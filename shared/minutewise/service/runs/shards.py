"""Relations as they are stored: each text with those related to it, in a shard that its meeting chooses."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import asdict, replace

from minutewise.model import RelatedText, Relation, Shared, TextRef
from minutewise.texts import can_relate, is_earlier

if TYPE_CHECKING:
    from minutewise.minutes import Match, Relations

MOST_RELATED = 50

Sources = tuple[str, ...]


class Label(Struct, frozen=True, array_like=True):
    """A text, without its words."""

    id: str
    ref: TextRef
    sources: Sources


class Name(Struct, frozen=True, array_like=True):
    """An entity's name, which may have been taken from a third text. One from the glossary has no sources."""

    text: str
    sources: Sources


class Reason(Struct, frozen=True, array_like=True):
    """`names` holds the entity's name until the file that gave it is deleted."""

    names: list[Name]
    here: tuple[str, ...]
    there: tuple[str, ...]
    heard_as: tuple[str, ...]

    def shown(self) -> Shared:
        if self.names:
            return Shared(self.names[0].text, self.here, self.there, self.heard_as)
        return Shared(self.here[0], self.here, self.there)


class Link(Label, frozen=True, array_like=True):
    score: float
    reasons: list[Reason]


class Entry(Label, frozen=True, array_like=True):
    links: list[Link]

    def shown(self) -> RelatedText:
        related = [
            Relation(
                **asdict(link.ref),
                score=link.score,
                shared=[reason.shown() for reason in link.reasons],
                earlier=is_earlier(link.ref, self.ref),
            )
            for link in self.links
        ]
        return RelatedText(**asdict(self.ref), related=related)


def shard_of(meeting_key: str, shards: int) -> int:
    """Meetings are spread over shards of a steady size, so that reading one costs the same in any archive."""
    return int(meeting_key, 16) % shards


def name_of(text: str, relations: Relations, labels: Mapping[str, Label]) -> Name:
    holder = relations.holder(text)
    return Name(text, labels[holder].sources if holder else ())


def entry_of(label: Label, relations: Relations, labels: Mapping[str, Label]) -> Entry:
    def link(match: Match) -> Link:
        reasons = [Reason([name_of(s.name, relations, labels)], s.here, s.there, s.heard_as) for s in match.shared]
        return Link(match.id, labels[match.id].ref, labels[match.id].sources, match.score, reasons)

    matches = (
        match for match in relations.related(label.id, MOST_RELATED) if can_relate(label.ref, labels[match.id].ref)
    )
    return Entry(label.id, label.ref, label.sources, list(map(link, matches)))


def mirrored(entry: Entry, link: Link) -> Entry:
    """One of a text's relations, as the other text has it."""
    reasons = [replace(reason, here=reason.there, there=reason.here) for reason in link.reasons]
    return Entry(link.id, link.ref, link.sources, [Link(entry.id, entry.ref, entry.sources, link.score, reasons)])


def merged(
    stored: Iterable[Entry], new: Iterable[Entry], relations: Relations, unchanged: Container[str]
) -> list[Entry]:
    """The entries of both, with the best links of each text. Merging the same entries again changes nothing.

    `unchanged` are the older texts among those of `relations`. One that gains a link has its links to the others judged
    again: when a subject is new, all that touches on it looks related, and only later texts tell it apart.
    """
    entries, judged = {entry.id: entry for entry in stored}, set[str]()
    for entry in new:
        if old := entries.get(entry.id):
            links = old.links
            if entry.id in unchanged and entry.id not in judged:
                judged.add(entry.id)
                scores = relations.scores(entry.id)
                links = [link for link in links if link.id not in unchanged or link.id in scores]
                links = [replace(link, score=scores[link.id]) if link.id in unchanged else link for link in links]
            distinct = {link.id: link for link in links + entry.links}.values()
            entry = replace(entry, links=sorted(distinct, key=lambda link: (-link.score, link.id))[:MOST_RELATED])
        entries[entry.id] = entry
    return [entries[text_id] for text_id in sorted(entries)]
