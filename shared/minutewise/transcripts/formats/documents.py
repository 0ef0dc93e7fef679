"""Transcripts written as documents: Google Meet, Teams, Otter, Zoom's saved captions and plain text."""

import re
from itertools import compress, count, groupby

from minutewise import limits
from minutewise.transcripts.dates import date_in_title
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.caption_text import Caption, cues_of
from minutewise.transcripts.formats.turn_headers import TIMED_TEXT, WHISPER_CONSOLE, ZOOM_CAPTIONS, find_headers
from minutewise.transcripts.model import Cue, Draft, TranscriptError, check_count
from minutewise.transcripts.notices import is_notice
from minutewise.transcripts.speakers import could_be_name, heads_are_names, is_bare_name, split_names
from minutewise.transcripts.text import SENTENCE_ENDS, is_title
from minutewise.transcripts.times import EARLIEST_TIME_OF_DAY, calibrate, seconds

PLAIN_TEXT = "text"

_MEET_HEADING = r"(?:\W{0,4}|.* [-–] )(?:Transcript|Transkript|Transcription|Transcripción|Transcrição|文字起こし)"
_MEET_FOOTER = r"(?:Meeting|Transcription) ended after (\d+:\d\d:\d\d)\W*|(\d+:\d\d:\d\d) ?より後に.*"
_MEET_NOTES = r"📝 ?(?:Notes|メモ)|You should review Gemini.s notes"
_MARK = r"\d\d:\d\d:\d\d"
_TITLE_LINE = (
    r"(?i)(?:meeting )?transcript"
    r"|(?:meeting|title|subject|date|time|duration|location|attendees|participants|present): .{1,300}"
)
_ATTENDANCE = r"([^:]{1,80}) (?:joined|left) the meeting"


def read_meet(document: Document) -> Draft | None:
    """A title or written summary, a heading, `Name: speech` with a time mark now and then, and a footer."""
    lines = [line for line in document.plain_lines if line]
    end, duration = _meet_footer(lines)
    first_mark = next((n for n, line in enumerate(lines[:end]) if len(line) == 8 and re.fullmatch(_MARK, line)), end)
    headings = [n for n, line in enumerate(lines[:first_mark]) if len(line) < 200 and _is_meet_heading(line)]
    has_furniture = any(line == "Attendees" or re.match(_MEET_NOTES, line) for line in lines[:3])
    if duration is None and not (headings and has_furniture):
        return None
    starts_at_mark = first_mark < end and seconds(lines[first_mark]) < 60
    begin = first_mark if starts_at_mark else headings[-1] + 1 if headings else 0
    body = [line for line in lines[begin:end] if not is_notice(line)]
    marks = {n: seconds(line) for n, line in enumerate(body) if len(line) == 8 and re.fullmatch(_MARK, line)}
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
    return Draft("google-meet", cues, duration, held_at=date_in_title(lines[: begin + first]))


def _is_meet_heading(line: str) -> bool:
    return line.endswith(("ript", "tion", "ción", "ção", "起こし")) and bool(re.fullmatch(_MEET_HEADING, line))


def _meet_footer(lines: list[str]) -> tuple[int, float | None]:
    for n in reversed(range(len(lines))):
        if (
            len(line := lines[n]) < 80
            and ("ended after" in line or "より後に" in line)
            and (footer := re.fullmatch(_MEET_FOOTER, line))
        ):
            return n, seconds(footer[1] or footer[2])
    # In other languages, the footer is the only sentence with a time and no speaker.
    for n in range(max(1, len(lines) - 3), len(lines)):
        footer = re.fullmatch(rf"[^:\d]{{8,60}} ({_MARK})[^:\d]{{0,20}}", lines[n])
        if footer and ": " in lines[n - 1] and any(map(_is_meet_heading, lines[:200])):
            return n, seconds(footer[1])
    return len(lines), None


def read_turns(document: Document) -> Draft | None:
    """Turns that each begin with a time, with or without a name."""
    lines = [line for line in document.plain_lines if line]
    layout, headers = find_headers(lines)
    if not headers:
        return None
    names = {header.name for header in headers}
    captions = []
    for header, following in zip(headers, [*(h.first_line for h in headers[1:]), len(lines)], strict=True):
        body = [header.speech] if header.speech else []
        body += lines[header.last_line + 1 : following] if layout != WHISPER_CONSOLE else []
        speech = [line for line in body if not _is_attendance(line, names)]
        captions.append(
            Caption(seconds(header.start), seconds(header.end) if header.end else None, header.name, speech)
        )
    title_block = lines[: headers[0].first_line]
    cues = cues_of(captions, bare_names_expected=True, wrapped=False, may_roll=layout in (TIMED_TEXT, ZOOM_CAPTIONS))
    origin = (
        calibrate(cues, headers[0].start, 1, time_of_day=layout == ZOOM_CAPTIONS)
        if layout in (TIMED_TEXT, ZOOM_CAPTIONS)
        else 0.0
    )
    if layout == TIMED_TEXT and not origin and 30 <= captions[0].start < EARLIEST_TIME_OF_DAY:
        # Where the first mark comes late, the sentences before it were spoken too.
        early = _dialogue(title_block)
        is_speech = (cue.speaker or cue.text.endswith(SENTENCE_ENDS) or len(cue.text) > 80 for cue in early)
        first = next(compress(count(), is_speech), len(early))
        cues, title_block = early[first:] + cues, title_block[:first]
    return Draft(
        layout, cues, origin=origin, passed_over=sum(map(len, title_block)), held_at=date_in_title(title_block)
    )


def _is_attendance(line: str, names: set[str | None]) -> bool:
    notice = line.endswith("the meeting") and re.fullmatch(_ATTENDANCE, line)
    return bool(notice and (notice[1] in names or (could_be_name(notice[1]) and notice[1].istitle())))


def read_plain(document: Document) -> Draft:
    """Anything else: speech without times, with names where the text gives them."""
    check_count(sum(map(len, lines := document.plain_lines)), limits.TRANSCRIPT_CHARACTERS, "characters of speech")
    opening = next(filter(None, lines), "")
    if re.match(_MEET_NOTES, opening) or any(line.startswith("You should review Gemini") for line in lines[-20:]):
        raise TranscriptError(
            "This is a written summary with no speech; export its Transcript tab, or add it as minutes."
        )
    lines = [line for line in lines if not is_notice(line)]
    lines = _after_title_block(lines)
    blocks = [list(block) for has_text, block in groupby(lines, bool) if has_text]
    if len(blocks) == 1:
        blocks = [blocks[0][n : n + 2] for n in range(0, len(blocks[0]), 2)]
    if len(blocks) < 2 or not heads_are_names(blocks):
        return Draft(PLAIN_TEXT, _dialogue([line for line in lines if line]))
    names = set(filter(is_bare_name, {block[0] for block in blocks if len(block) > 1}))
    return Draft(PLAIN_TEXT, _dialogue([f"{line}:" if line in names else line for line in lines if line]))


def _after_title_block(lines: list[str]) -> list[str]:
    """Drops `Date: ...` and its like from above a dialogue, and the title above them."""
    opening = [(n, line) for n, line in enumerate(lines[:20]) if line]
    if (
        opening[1:]
        and is_title(opening[0][1])
        and ": " not in opening[0][1]
        and re.fullmatch(_TITLE_LINE, opening[1][1])
    ):
        del opening[0]
    first = next((n for n, line in opening if not re.fullmatch(_TITLE_LINE, line)), 0)
    return lines[first:] if first and split_names([line for line in lines[first : first + 50] if line])[0][0] else lines


def _dialogue(lines: list[str]) -> list[Cue]:
    speaker = None
    return [Cue(None, None, speaker := name or speaker, speech) for name, speech in split_names(lines)]
