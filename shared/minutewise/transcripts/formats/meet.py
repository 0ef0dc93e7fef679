"""Google Meet's transcript document."""

import re

from minutewise.transcripts.files import Document
from minutewise.transcripts.model import Cue, Draft
from minutewise.transcripts.notices import is_notice, is_transcript_heading
from minutewise.transcripts.speakers import split_names
from minutewise.transcripts.times import seconds

_FOOTER = r"(?:Meeting|Transcription) ended after (\d+:\d\d:\d\d)\W*|(\d+:\d\d:\d\d) ?より後に.*"
MEET_NOTES = r"📝 ?(?:Notes|メモ)|You should review Gemini.s notes"
_MARK = r"\d\d:\d\d:\d\d"


def read_meet(document: Document) -> Draft | None:
    """A title or written summary, a heading, `Name: speech` with a time mark now and then, and a footer."""
    lines = [line for line in document.plain_lines if line]
    end, duration = _footer(lines)
    has_furniture = any(line == "Attendees" or re.match(MEET_NOTES, line) for line in lines[:3])
    if duration is None and not has_furniture:
        return None
    first_mark = next((n for n, line in enumerate(lines[:end]) if _is_mark(line)), end)
    headings = [n for n, line in enumerate(lines[: min(first_mark, 2000)]) if is_transcript_heading(line)]
    if duration is None and not headings:
        return None
    starts_at_mark = first_mark < end and seconds(lines[first_mark]) < 60
    begin = first_mark if starts_at_mark else headings[-1] + 1 if headings else 0
    body = [line for line in lines[begin:end] if not is_notice(line)]
    marks = {n: seconds(line) for n, line in enumerate(body) if _is_mark(line)}
    named = split_names(body, turns=len(body) - len(marks))
    if duration is None and not any(name for name, _ in named[:5]):
        return None
    first = next((n for n, (name, _) in enumerate(named) if name or n in marks), 0)
    cues: list[Cue] = []
    start, speaker = None, None
    for n, (name, speech) in enumerate(named[first:], first):
        if n in marks:
            start = marks[n]
        else:
            cues.append(Cue(start, None, speaker := name or speaker, speech))
            start = None if speech else start
    return Draft("google-meet", cues, duration, held_at=document.date_in(lines[: begin + first]))


def _is_mark(line: str) -> bool:
    return len(line) == 8 and bool(re.fullmatch(_MARK, line))


def _footer(lines: list[str]) -> tuple[int, float | None]:
    for n in reversed(range(len(lines))):
        if (
            len(line := lines[n]) < 80
            and ("ended after" in line or "より後に" in line)
            and (footer := re.fullmatch(_FOOTER, line))
        ):
            return n, seconds(footer[1] or footer[2])
    # In other languages, the footer is the only sentence with a time and no speaker.
    for n in range(max(1, len(lines) - 3), len(lines)):
        footer = re.fullmatch(rf"[^:\d]{{8,60}} ({_MARK})[^:\d]{{0,20}}", lines[n])
        if (
            footer
            and ": " in lines[n - 1]
            and not re.search(_MARK, lines[n - 1])
            and any(map(is_transcript_heading, lines[:200]))
        ):
            return n, seconds(footer[1])
    return len(lines), None
