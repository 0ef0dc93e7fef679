"""The texts by which a meeting is related to others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minutewise.keywords import ScoredInterval
from minutewise.model import TextRef
from minutewise.overlap import covered
from minutewise.transcripts import Section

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
