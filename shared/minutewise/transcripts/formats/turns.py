"""Documents whose turns each have a time: Teams, Otter, Zoom's saved captions and chat, and any like them."""

import re
from itertools import compress, count

from minutewise.transcripts.dates import date_in
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.caption_text import Caption, cues_of
from minutewise.transcripts.formats.chat import without_quotations
from minutewise.transcripts.formats.dialogue import dialogue
from minutewise.transcripts.formats.labels import with_labels
from minutewise.transcripts.formats.stamps import cut_at_stamps
from minutewise.transcripts.formats.teams_pane import pane_headers
from minutewise.transcripts.formats.trailers import as_ends, split_trailers
from minutewise.transcripts.formats.turn_headers import Header, find_headers, stamped_lines
from minutewise.transcripts.model import Cue, Draft
from minutewise.transcripts.notices import is_about, without_footer, without_insertions
from minutewise.transcripts.speakers import split_at_names
from minutewise.transcripts.text import SENTENCE_ENDS
from minutewise.transcripts.times import EARLIEST_TIME_OF_DAY, calibrate, seconds

SPEAKER_TURNS = "speaker-turns"
TIMED_TEXT = "timed-text"
CHAT = "chat"
_WHISPER_CONSOLE = "whisper-console"
_ZOOM_CAPTIONS = "zoom-captions"
_HOUR_AND_MINUTE = r"(?:[01]?\d|2[0-3]):\d\d"
# A summary may stand above the turns. But a long text above a few short ones is the document itself.
_LONGEST_TITLE_BLOCK = 2000


def read_turns(document: Document) -> Draft | None:
    lines = [line for line in document.plain_lines if line]
    pane = pane_headers(lines)
    headers = pane or find_headers(stamped_lines(lines), lines)
    split, trailers = split_trailers(lines) if len(headers) < len(lines) / 3 else (lines, [])
    if len(trailers) > 2 * len(headers):
        lines, headers = split, trailers
    if not headers:
        return None
    if headers is trailers or _follow_their_turns(headers, lines):
        layout, (turns, title_block) = TIMED_TEXT, _turns_above(lines, headers)
    else:
        headers, is_chat = with_labels(headers)
        headers = _by_the_clock(headers) if is_chat else headers
        layout = "teams" if pane else CHAT if is_chat else _layout(headers[0], lines)
        turns, title_block = _turns_below(lines, headers, layout, document.headings)
    first_time, cues, origin = headers[0].start, _cues(turns, layout), 0.0
    if layout in (TIMED_TEXT, _ZOOM_CAPTIONS, CHAT):
        origin = calibrate(cues, first_time, 1, time_of_day=layout == _ZOOM_CAPTIONS)
    if layout == TIMED_TEXT and not origin and 30 <= turns[0].start < EARLIEST_TIME_OF_DAY:
        title_block, early = _split_off_speech(title_block)
        cues = early + cues
    passed_over, spoken = sum(map(len, title_block)), sum(len(cue.text) for cue in cues)
    if passed_over > max(spoken, min(_LONGEST_TITLE_BLOCK, 200 * len(turns))) or (not spoken and layout != CHAT):
        return None
    held_at = date_in(first_time) or document.date_in(title_block)
    return Draft(layout, cues, origin=origin, passed_over=passed_over, held_at=held_at)


def _by_the_clock(headers: list[Header]) -> list[Header]:
    """A chat tells the time of day, so 10:03 is not ten minutes in."""
    if seconds(headers[0].start) < 60 or not all(re.fullmatch(_HOUR_AND_MINUTE, h.start) for h in headers):
        return headers
    return [header._replace(start=f"{header.start}:00") for header in headers]


def _layout(first: Header, lines: list[str]) -> str:
    line = lines[first.last_line]
    if first.end and first.speech and not first.name and ("->" in line or "→" in line or ":" not in first.start):
        return _WHISPER_CONSOLE
    if first.gap == "] " and not first.speech:
        return _ZOOM_CAPTIONS
    if (
        first.name
        and line.startswith(first.name)
        and first.gap.strip(":") != " "
        and first.start.replace(":", "", 1).isdigit()
    ):
        return "otter" if "otter.ai" in lines[-1] else SPEAKER_TURNS
    return TIMED_TEXT


def _follow_their_turns(headers: list[Header], lines: list[str]) -> bool:
    """Where a sentence comes before the first header and nothing after the last, each signs what is above it."""
    first, last = headers[0], headers[-1]
    opens_with_speech = first.first_line > 0 and lines[first.first_line - 1].endswith(SENTENCE_ENDS)
    ends_with_header = not last.speech and last.last_line == len(lines) - 1 > first.last_line
    return opens_with_speech and ends_with_header and (bool(last.name) or first.first_line == 1)


def _turns_below(
    lines: list[str], headers: list[Header], layout: str, headings: set[str]
) -> tuple[list[Caption], list[str]]:
    """The turns, and the title block above them."""
    if layout != CHAT:
        lines = lines[: max(headers[-1].last_line + 1 + (not headers[-1].speech), len(without_footer(lines)))]
        # A heading with a list under it, after the last turn, opens somebody's notes.
        after = range(headers[-1].last_line + 1, len(lines) - 1)
        lines = lines[: next((n for n in after if lines[n] in headings and lines[n + 1][:2] in ("- ", "* ")), None)]
    turns = []
    for header, following in zip(headers, [*(h.first_line for h in headers[1:]), len(lines)], strict=True):
        # Whisper prints its progress between the lines of speech.
        below = lines[header.last_line + 1 : following] if layout != _WHISPER_CONSOLE else []
        speech = [header.speech, *below] if header.speech else below
        # A podcast's chapters have headings between the turns.
        is_titled = speech[1:] and speech[-1] in headings and layout != CHAT
        turns.append(_turn(header, speech[:-1] if is_titled else speech))
    return turns, lines[: headers[0].first_line]


def _turns_above(lines: list[str], trailers: list[Header]) -> tuple[list[Caption], list[str]]:
    first = trailers[0].first_line - 1
    while first and lines[first - 1].endswith(SENTENCE_ENDS):
        first -= 1
    openings = [first, *(trailer.last_line + 1 for trailer in trailers)]
    turns = [_turn(h, lines[opening : h.first_line]) for h, opening in zip(trailers, openings, strict=False)]
    turns[-1].lines.extend(without_footer(lines)[openings[-1] :])
    if trailers[0].end is None and as_ends([turn.start for turn in turns], [" ".join(turn.lines) for turn in turns]):
        starts = [0.0 if turns[0].start < EARLIEST_TIME_OF_DAY else turns[0].start, *(turn.start for turn in turns)]
        turns = [turn._replace(start=start, end=turn.start) for turn, start in zip(turns, starts, strict=False)]
    return turns, lines[:first]


def _turn(header: Header, lines: list[str]) -> Caption:
    return Caption(seconds(header.start), seconds(header.end) if header.end else None, header.name, lines)


def _cues(turns: list[Caption], layout: str) -> list[Cue]:
    names = {turn.speaker for turn in turns if turn.speaker}
    texts = [without_insertions("\n".join([line for line in t.lines if not is_about(line, names)])) for t in turns]
    if layout in (CHAT, TIMED_TEXT) and names:
        texts = without_quotations(texts)
    if layout == CHAT:
        return [Cue(turn.start, turn.end, turn.speaker, text) for turn, text in zip(turns, texts, strict=True)]
    for turn, text in zip(turns, texts, strict=True):
        turn.lines[:] = text.split("\n")
    cues = cues_of(turns, bare_names_expected=True, wrapped=False, may_roll=layout in (TIMED_TEXT, _ZOOM_CAPTIONS))
    return cut_at_stamps(split_at_names(cues) if layout == TIMED_TEXT else cues)


def _split_off_speech(title_block: list[str]) -> tuple[list[str], list[Cue]]:
    """Where the first time comes late, the sentences before it were spoken too."""
    early = dialogue(title_block)
    is_speech = (cue.speaker or cue.text.endswith(SENTENCE_ENDS) or len(cue.text) > 80 for cue in early)
    first = next(compress(count(), is_speech), len(early))
    return title_block[:first], early[first:]
