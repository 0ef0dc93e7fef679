"""Results as tables for people. Files and stacks give the same types, so they share these."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from minutewise.cli.tables import BOLD, DIM, MARK, Styled, heading, say, table
from minutewise.export.text import ESTIMATED, caveats, clock, counted, day, label, reason, span, spoken, timeline

if TYPE_CHECKING:
    from minutewise.catchup import CatchUp
    from minutewise.keywords import Interval
    from minutewise.model import Entity, Hit, Meeting, Proposal, RelatedText, Relation, Thread
    from minutewise.transcripts import Transcript

INDENT = 2
# Past an interval's time.
UNDER_PHRASES = 10
_REASONS = 5


def keywords(meetings: Mapping[str, Sequence[Interval]], words: bool) -> None:
    for number, (name, found) in enumerate(meetings.items()):
        print(end="\n" if number else "")
        say(name)
        intervals(found, words)
        say(*caveats(found) if found else ["Nothing was said."])


def intervals(found: Iterable[Interval], words: bool = False, limit: int | None = None) -> None:
    """Not a table, since loading and running rich would add a third to the time of `keywords`."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 0
    for interval in found:
        listed = [keyword.word for keyword in interval.keywords] if words else [p.text for p in interval.phrases]
        line = f"{clock(interval.start, interval.times_estimated):>8}  {', '.join(listed[:limit])}".rstrip()
        say(*textwrap.wrap(line, width, subsequent_indent=" " * UNDER_PHRASES) if width > UNDER_PHRASES else [line])


def transcript(read: Transcript) -> None:
    said, speakers = read.utterances, {utterance.speaker for utterance in read.utterances} - {None}
    heading(f"Read as {read.format}: {counted(len(said), 'utterance')}, {counted(len(speakers), 'speaker')}")
    table(
        [
            Styled(span(u.start, u.end, read.times_estimated or u.times_estimated), DIM),
            Styled(u.speaker or "", BOLD),
            u.text,
        ]
        for u in said
    )
    say(*caveats([read]))


def catch_up(summary: CatchUp, warnings: Sequence[str]) -> None:
    estimated = summary.times_estimated
    heading(f"Since {clock(summary.since)}: {', '.join(summary.phrases) or 'nothing was said.'}")
    for stretch in timeline(summary):
        print()
        heading(f"{span(stretch.start, stretch.end, estimated)}  {stretch.title}")
        table(((Styled(clock(u.start, estimated), DIM), spoken(u)) for u in stretch.utterances), indent=INDENT)
    say(*caveats([summary]), *warnings)


def related(texts: Sequence[RelatedText]) -> None:
    for number, text in enumerate(texts):
        print(end="\n" if number else "")
        heading(label(text))
        relations(text.related, INDENT)
        if not text.related:
            table([[Styled("Nothing is related.", DIM)]], indent=INDENT)
    say(*caveats(one for text in texts for one in (text, *text.related)))


def relations(others: Iterable[Relation], indent: int) -> None:
    rows = (
        (
            Styled(f"{other.score:.2f}", DIM),
            Styled(day(other.held_at), DIM),
            label(other),
            ", ".join(map(reason, other.shared[:_REASONS])),
        )
        for other in others
    )
    table(rows, indent=indent)


def threads(found: Sequence[Thread]) -> None:
    for number, thread in enumerate(found):
        print(end="\n" if number else "")
        heading(f"Thread: {thread.title}")
        table(([Styled(day(text.held_at), DIM), label(text)] for text in thread.minutes), indent=INDENT)


def entities(found: Iterable[Entity | Proposal]) -> None:
    table(((e.name, f"{e.mentions:8,}", ", ".join(e.heard_as)) for e in found), ("Entity", "Mentions", "Heard as"))


def hits(found: Sequence[Hit], with_space: bool) -> None:
    for hit in found:
        place = hit.minute if hit.start is None else clock(hit.start, hit.times_estimated)
        heard = "" if hit.exact else f'(heard as "{hit.heard}")'
        heading(
            "  ".join(
                filter(
                    None, (hit.space if with_space else "", hit.meeting, day(hit.held_at), place, hit.speaker, heard)
                )
            )
        )
        table([[Styled(hit.snippet, MARK, hit.marks)]], indent=INDENT)
    say(*caveats(found))


def meetings(found: Sequence[Meeting]) -> None:
    def row(meeting: Meeting) -> list[str | Styled]:
        length = clock(meeting.duration, meeting.times_estimated) if meeting.intervals else ""
        sections, words = str(len(meeting.minutes) or ""), ", ".join(meeting.keywords[:5])
        return [Styled(meeting.name, BOLD), day(meeting.held_at), length + " live" * meeting.live, sections, words]

    table(map(row, found), ("Meeting", "Date", "Length", "Notes", "Keywords"))
    say(*(f"{meeting.name}: {warning}" for meeting in found for warning in meeting.warnings))
    if any(meeting.times_estimated for meeting in found):
        say(ESTIMATED)
