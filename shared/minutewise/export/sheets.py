"""Results as rows, for CSV and DataFrames."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import to_builtins

from minutewise.export.text import plain, reason
from minutewise.names import Correction, apply_corrections

if TYPE_CHECKING:
    from minutewise.catchup import CatchUp
    from minutewise.keywords import Interval
    from minutewise.model import RelatedText, Thread
    from minutewise.transcripts import Utterance

Row = Mapping[str, object]

ENTITIES = "name mentions heard_as"
HITS = "meeting interval minute start times_estimated speaker heard exact keyword score count snippet held_at"
MEETINGS = "id name updated live intervals duration times_estimated formats speakers keywords minutes warnings held_at"

# Where lists are separated by semicolons, a spreadsheet also starts a cell after each of those.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*+[=+\-@＝＋－＠])')


class Sheet(NamedTuple):
    """`columns` are separated by spaces."""

    columns: str
    rows: Iterable[Row]


def csv_text(sheet: Sheet, header: bool = True) -> str:
    file, columns = io.StringIO(), sheet.columns.split()
    writer = csv.writer(file)
    if header:
        writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in sheet.rows)
    return file.getvalue()


def records(found: Iterable[object], columns: str) -> Sheet:
    """A row for each record, of these fields."""
    return Sheet(columns, map(to_builtins, found))


def keywords(meetings: Mapping[str, Sequence[Interval]]) -> Sheet:
    """A row for each keyword and phrase. An interval with neither still has a row, which carries its warning."""

    def rows(meeting: str, interval: Interval) -> Iterator[Row]:
        shared = to_builtins(interval) | {"meeting": meeting, "interval": interval.index}
        for kind, text in (("keyword", "word"), ("phrase", "text")):
            for rank, found in enumerate(shared[f"{kind}s"], 1):
                own = {"text": found[text], "score": found["score"], "said": found["start"]}
                yield shared | own | {"kind": kind, "rank": rank, "speaker": found["speaker"]}
        if not interval.keywords:
            yield shared | {"kind": "empty"}

    return Sheet(
        "meeting interval start end kind rank text score said speaker language times_estimated warning",
        (row for name, intervals in meetings.items() for interval in intervals for row in rows(name, interval)),
    )


def utterances(found: Sequence[Utterance], estimated: bool = False, corrections: Sequence[Correction] = ()) -> Sheet:
    """Where names were put right, `heard` is the text as it was."""
    rows = (
        to_builtins(said)
        | {"times_estimated": estimated or said.times_estimated, "heard": None if said == heard else heard.text}
        for heard, said in zip(found, apply_corrections(found, corrections), strict=True)
    )
    return Sheet("start end speaker text times_estimated" + " heard" * bool(corrections), rows)


def catch_up(summary: CatchUp, warnings: Sequence[str] = ()) -> Sheet:
    rows = [{"kind": "main phrase", "text": phrase} for phrase in summary.phrases]
    for stretch in summary.stretches:
        rows.append(to_builtins(stretch) | {"kind": "subject", "text": stretch.title})
        rows.extend(to_builtins(quote) | {"kind": "quote"} for quote in stretch.utterances)
    rows.extend(to_builtins(gap) | {"kind": "gap"} for gap in summary.gaps)
    shared = {"times_estimated": summary.times_estimated, "warning": " ".join(warnings)}
    return Sheet("kind start end speaker text times_estimated warning", (row | shared for row in rows))


def related(texts: Iterable[RelatedText]) -> Sheet:
    """A row for each relation. A text with none has one row, with nothing on the right."""

    def rows(text: RelatedText) -> Iterator[Row]:
        left = to_builtins(text)
        for other in text.related:
            right = {f"related_{name}": value for name, value in to_builtins(other).items()}
            yield left | right | {"score": other.score, "shared": [*map(reason, other.shared)]}
        if not text.related:
            yield left

    return Sheet(
        "meeting name start end times_estimated related_meeting related_name related_start related_end "
        "related_times_estimated score shared held_at related_held_at",
        (row for text in texts for row in rows(text)),
    )


def threads(found: Iterable[Thread]) -> Sheet:
    numbered = enumerate(found, 1)
    rows = (to_builtins(text) | {"thread": n, "title": one.title} for n, one in numbered for text in one.minutes)
    return Sheet("thread title meeting name start end times_estimated held_at", rows)


def _cell(value: object) -> object:
    match value:
        case str():
            return _FORMULA.sub(r"\1'", plain(value))
        case list() | tuple():
            return _cell("; ".join(value))
        case bool():
            return "true" if value else "false"
        case float():
            return int(value) if value.is_integer() else round(value, 6)
    return value
