"""One whole meeting as a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

import msgspec

from minutewise.answers import Related
from minutewise.catchup import CatchUp
from minutewise.export import sheets
from minutewise.export.markdown import markdown_text
from minutewise.export.text import Answer, json_text, plain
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
    whole = {
        "meeting": meeting.name,
        "held_at": meeting.held_at,
        "times_estimated": meeting.times_estimated,
        "utterances": [utterance for scored in intervals for utterance in scored.utterances],
        "minutes": minutes,
        "intervals": [scored.interval for scored in intervals],
        "catch_up": catch_up,
        "related": related,
    }
    extension, media_type, write = FORMATS[format]
    stem = re.sub(r'[/\\:*?"<>|]', "-", plain(meeting.name)).strip(". ") or "meeting"
    return File(f"{stem}.{extension}", f"{media_type}; charset=utf-8", write(msgspec.to_builtins(whole)))


def _csv_text(meeting: Answer) -> str:
    """One sheet, in which `kind` tells the rows apart."""
    keywords, related = sheets.keywords([meeting]), sheets.related((meeting["related"] or {"minutes": []})["minutes"])
    rows = [
        *keywords.rows,
        *sheets.catch_up(meeting["catch_up"]).rows,
        *({**row, "kind": "utterance"} for row in sheets.utterances(meeting).rows),
        *(
            {"kind": "written", "name": section["name"], "text": line}
            for section in meeting["minutes"]
            for line in section["text"].splitlines()
        ),
        *({**row, "kind": "minute", "text": row["name"]} for row in related.rows),
    ]
    rows = [{**row, "meeting": meeting["meeting"], "held_at": meeting["held_at"]} for row in rows]
    of_relations = [column for column in related.columns.split() if column.startswith(("related_", "shared"))]
    # Without a byte order mark, Excel garbles every accent.
    return "\ufeff" + sheets.csv_text(sheets.Sheet(" ".join([keywords.columns, *of_relations, "name held_at"]), rows))


# Each format's file extension, media type and writer.
FORMATS: dict[str, tuple[str, str, Callable[[Answer], str]]] = {
    "json": ("json", "application/json", json_text),
    "csv": ("csv", "text/csv", _csv_text),
    "markdown": ("md", "text/markdown", markdown_text),
}
