"""The texts by which a meeting is related to others, and a run's result in terms of those texts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import asdict

from minutewise.filters import instant
from minutewise.keywords import ScoredInterval
from minutewise.model import Entity, RelatedText, Relation, TextRef, Thread
from minutewise.overlap import covered
from minutewise.transcripts import Section

if TYPE_CHECKING:
    from minutewise.minutes import Match, Relations

_TITLE_CHARACTERS = 100
# Minutes that quote only a sentence or two of a passage do not stand for it.
_QUOTED_SHARE = 0.5


class Text(NamedTuple):
    ref: TextRef
    text: str


def named_sections(sections: Sequence[Section], document: str = "") -> dict[str, str]:
    """The sections' texts, in order, each under a name of its own: `<document>: <heading>` where there are several."""
    named, repeats = dict[str, str](), Counter[str]()
    for section in sections:
        heading = (section.title or "")[:_TITLE_CHARACTERS] if len(sections) > 1 else ""
        name = title = ": ".join(filter(None, (document, heading)))
        while name in named:
            repeats[title] += 1
            name = f"{title} ({repeats[title] + 1})"
        named[name] = section.text
    return named


def texts_of(
    meeting: str, minutes: Mapping[str, str], intervals: Sequence[ScoredInterval], held_at: str | None = None
) -> list[Text]:
    """Each section of the minutes, and each passage of the transcript that they do not already hold."""
    # Ingest names sections too, and must start without numpy.
    from minutewise.catchup import cut_passages

    texts = [Text(TextRef(meeting=meeting, name=name, held_at=held_at), text) for name, text in minutes.items()]
    passages = cut_passages(intervals)
    in_minutes = covered([passage.text for passage in passages], "\n".join(minutes.values()), _QUOTED_SHARE)
    for passage, is_minuted in zip(passages, in_minutes, strict=True):
        if not is_minuted:
            during = (
                s.interval for s in intervals if s.interval.start <= passage.end and passage.start < s.interval.end
            )
            ref = TextRef(
                meeting=meeting,
                name=passage.title,
                start=passage.start,
                end=passage.end,
                times_estimated=any(interval.times_estimated for interval in during),
                held_at=held_at,
            )
            texts.append(Text(ref, passage.text))
    return texts


def related_text(
    relations: Relations, refs: Mapping[str, TextRef], text_id: str, limit: int | None = None
) -> RelatedText:
    """One text with those related to it. `refs` names every text of the run, by its id."""
    ref = refs[text_id]
    matches = [match for match in relations.related(text_id) if can_relate(ref, refs[match.id])]
    return RelatedText(**asdict(ref), related=[relation(ref, refs[match.id], match) for match in matches[:limit]])


def can_relate(a: TextRef, b: TextRef) -> bool:
    """A meeting's minutes are about its own speech, which nobody needs to be told."""
    return a.meeting != b.meeting or (a.start is None) == (b.start is None)


def relation(ref: TextRef, other: TextRef, match: Match) -> Relation:
    return Relation(**asdict(other), score=match.score, shared=list(match.shared), earlier=is_earlier(other, ref))


def is_earlier(a: TextRef, b: TextRef) -> bool | None:
    """None where the dates are unknown or the same."""
    if not (a.held_at and b.held_at) or instant(a.held_at) == instant(b.held_at):
        return None
    return instant(a.held_at) < instant(b.held_at)


def date_order(ref: TextRef) -> tuple[float, str, float]:
    return instant(ref.held_at) if ref.held_at else 0, ref.meeting, ref.start or 0


def threads_of(relations: Relations, refs: Mapping[str, TextRef]) -> list[Thread]:
    """The threads, each with its texts in the order in which they were said."""
    return [
        Thread(thread.title, list(thread.entities), sorted((refs[one] for one in thread.ids), key=date_order))
        for thread in relations.threads
    ]


def entities_of(relations: Relations, limit: int | None = None) -> list[Entity]:
    return [
        Entity(entity.name, list(entity.spellings), len(entity.mentions), list(entity.heard_as))
        for entity in relations.entities[:limit]
    ]
