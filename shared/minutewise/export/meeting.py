"""One whole meeting as a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from urllib.parse import quote

from minutewise.answers import Related
from minutewise.catchup import CatchUp
from minutewise.export import sheets
from minutewise.export.markdown import markdown_text
from minutewise.export.model import Export
from minutewise.export.text import json_text, plain
from minutewise.keywords import ScoredInterval
from minutewise.model import Meeting, MinuteText


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content_type: str
    text: str

    @property
    def disposition(self) -> str:
        """The Content-Disposition header (RFC 6266), which is ASCII whatever the name."""
        fallback = re.sub(r"[^A-Za-z0-9. -]", "_", self.name)
        return f"attachment; filename=\"{fallback}\"; filename*=UTF-8''{quote(self.name, safe='')}"


def meeting_file(
    meeting: Meeting,
    intervals: list[ScoredInterval],
    minutes: list[MinuteText],
    catch_up: CatchUp,
    related: Related | None,
    format: str,
) -> File:
    """`related` holds the texts of all its pages. Without it the file names no other meeting."""
    firsts = accumulate((len(scored.utterances) for scored in intervals), initial=0)
    export = Export(
        meeting=meeting.name,
        held_at=meeting.held_at,
        times_estimated=meeting.times_estimated,
        utterances=[utterance for scored in intervals for utterance in scored.utterances],
        corrections=[
            replace(correction, utterance=first + correction.utterance)
            for scored, first in zip(intervals, firsts, strict=False)
            for correction in scored.corrections
        ],
        minutes=minutes,
        intervals=[scored.interval for scored in intervals],
        catch_up=catch_up,
        related=related,
    )
    extension, media_type, write = FORMATS[format]
    stem = re.sub(r'[/\\:*?"<>|]', "-", plain(meeting.name)).strip(". ") or "meeting"
    return File(f"{stem}.{extension}", f"{media_type}; charset=utf-8", write(export))


def _csv_text(export: Export) -> str:
    """One sheet, in which `kind` tells the rows apart."""
    keywords = sheets.keywords({export.meeting: export.intervals})
    speech = sheets.utterances(export.utterances, export.times_estimated, export.corrections)
    related = sheets.related(export.related.minutes if export.related else [])
    rows = [
        *keywords.rows,
        *sheets.catch_up(export.catch_up).rows,
        *({**row, "kind": "utterance"} for row in speech.rows),
        *({"kind": "written", "name": m.name, "text": line} for m in export.minutes for line in m.text.splitlines()),
        *({**row, "kind": "minute", "text": row["name"]} for row in related.rows),
    ]
    of_relations = [column for column in related.columns.split() if column.startswith(("related_", "shared"))]
    columns = " ".join([keywords.columns, *of_relations, "name held_at heard"])
    dated = ({**row, "meeting": export.meeting, "held_at": export.held_at} for row in rows)
    # Without a byte order mark, Excel garbles every accent.
    return "\ufeff" + sheets.csv_text(sheets.Sheet(columns, dated))


# Each format's file extension, media type and writer.
FORMATS: dict[str, tuple[str, str, Callable[[Export], str]]] = {
    "json": ("json", "application/json", json_text),
    "csv": ("csv", "text/csv", _csv_text),
    "markdown": ("md", "text/markdown", markdown_text),
}
