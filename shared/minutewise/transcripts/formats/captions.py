"""Captions: WebVTT, SRT, SBV, and the older Teams document, which is WebVTT with bare names."""

import re
from itertools import pairwise

from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.caption_text import Caption, cues_of
from minutewise.transcripts.model import MOST_CUES, Draft, TranscriptError, check_count
from minutewise.transcripts.speakers import is_bare_name
from minutewise.transcripts.times import calibrate, seconds

_TIME = r"-?\d{1,4}:-?\d\d?(?::-?\d\d?)?(?:[.,:]-?\d{1,9})?"
_TIMING = re.compile(rf"({_TIME})\s{{0,9}}(?:-{{1,3}} ?>|[–—]>|→)\s{{0,9}}({_TIME})(?:\s+(.*))?")
_SBV_TIMING = re.compile(r"(\d{1,4}:\d\d:\d\d\.\d{1,3}), ?(\d{1,4}:\d\d:\d\d\.\d{1,3})()")
_BROKEN_TIMING = re.compile(
    r"[^\s:]{0,4}:\S{1,16} ?--?>\s?\S{0,16}(?: \w++:\S++){0,6}|\S{0,16} --> \d\d?:\d\d\S{0,9}|\d:\d\d:\d\d\.\d+,[\d:.]*"
)
_UNPADDED = re.compile(r"-?\d:-?[1-5]?\d:-?[1-5]?\d\.-?(?:0|[1-9]\d{0,2})")
_SETTINGS = re.compile(r"(?:(?:align|line|position|size|vertical|region|[XY][12]|[ALTSD]):\S+\s*)+")
_WEBEX_ID = re.compile(r'\d+ ["“](.{0,200})["”](?: \(\d+\))?')
_TEAMS_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\S*")
_NOT_A_CUE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$|WEBVTT")
_LONGEST_TITLE_BLOCK = 12


def read_captions(document: Document) -> Draft | None:
    lines = document.lines
    has_header = next(filter(None, lines), "").upper().startswith("WEBVTT")
    timings = {n: match for n, line in enumerate(lines) if ":" in line[:6] and (match := _timing(line))}
    if not has_header and not _are_captions(lines, timings):
        return None
    check_count(max(len(timings), document.text.count("<v")), MOST_CUES, "cues")
    _check_whole(lines, timings, has_header)
    if not timings:
        return Draft("webvtt", [])
    # Older Teams writes 11.080 seconds as 0:0:11.80.
    unpadded = all(_UNPADDED.fullmatch(match[1]) and _UNPADDED.fullmatch(match[2]) for match in timings.values())
    first = next(iter(timings))
    cue_id = next(filter(None, reversed(lines[:first])), "")
    numbered = cue_id.isdecimal()
    is_sbv = timings[first].re is _SBV_TIMING
    captions, ids = [], []
    for n, following in pairwise([*timings, len(lines)]):
        body = lines[n + 1 : following]
        next_id = _pop_id(body, cue_id, numbered) if following < len(lines) and not is_sbv else ""
        start, end, rest = timings[n].groups()
        speech = [rest] if rest and not _SETTINGS.fullmatch(rest[:200]) else []
        webex = cue_id and _WEBEX_ID.fullmatch(cue_id)
        times = _seconds(start, unpadded), _seconds(end, unpadded)
        speech += body[:1] if len(body) == 2 and not body[1] else _without_comments(body)
        captions.append(Caption(*times, webex[1] if webex else None, speech))
        ids.append(cue_id)
        cue_id = next_id
    if not numbered and _are_names(ids):
        captions = [c._replace(speaker=name or None) for c, name in zip(captions, ids, strict=True)]
    if has_header or is_sbv or numbered or "," in timings[first][1]:
        name = "webvtt" if has_header else "sbv" if is_sbv else "srt"
    else:
        name = "teams" if unpadded else "webvtt"
    cues = cues_of(captions, bare_names_expected=not (has_header or is_sbv or name == "srt"))
    # No caption format writes whole seconds without a header, so these may be the time of day.
    is_clock = not has_header and re.fullmatch(r"\d\d?:\d\d:\d\d", timings[first][1])
    return Draft(name, cues, origin=calibrate(cues, timings[first][1]) if is_clock else 0.0)


def _are_names(ids: list[str]) -> bool:
    """An id is meant to be unique, but some tools put the speaker in its place."""
    names = [cue_id for cue_id in ids if cue_id and not cue_id.isdecimal()]
    if len(names) < 0.7 * len(ids) or not all(map(is_bare_name, names[:5])):
        return False
    return len(set(names)) <= 0.8 * len(names)


def _timing(line: str) -> re.Match[str] | None:
    return _TIMING.fullmatch(line) or _SBV_TIMING.fullmatch(line)


def _are_captions(lines: list[str], timings: dict[int, re.Match[str]]) -> bool:
    """Prose may quote a timing, or list an agenda as `10:00 -> 10:15`."""
    opening = [line for line in lines[:20] if line][:2]
    if len(opening) == 2 and opening[0].isdecimal() and re.match(r"\d\d:\d\d:\d\d,", opening[1]):
        return True
    if not any("-->" in match[0] or len(match[1]) > 5 for match in timings.values()):
        return False
    title_block = sum(map(bool, lines[: next(iter(timings))]))
    return title_block <= 1 or (len(timings) > 1 and title_block <= max(_LONGEST_TITLE_BLOCK, len(timings)))


def _check_whole(lines: list[str], timings: dict[int, re.Match[str]], has_header: bool) -> None:
    for n, line in enumerate(lines):
        if ":" in line[:30] and n not in timings and _BROKEN_TIMING.fullmatch(line) and any(lines[n + 1 :]):
            raise TranscriptError(f"Line {n + 1} has a cue's times in a form that cannot be read; correct them.")
    last = next(n for n in reversed(range(len(lines))) if lines[n])
    line, previous = lines[last], lines[last - 1] if last else ""
    has_ids = any(n and lines[n - 1] and (n < 2 or not lines[n - 2]) for n in timings)
    at_a_cue = not previous or (last > 1 and not lines[last - 2] and last - 1 not in timings and has_ids)
    half_a_timing = last not in timings and re.fullmatch(r"\d{1,2}:[\d:.,]*(?: ?-{0,2}>? ?[\d:.,]*)", line[:50])
    lone_id = (
        has_ids and not previous and last - 2 not in timings and re.fullmatch(r'\d+(?: ".*)?|[\da-f-]{8,}[/\d-]*', line)
    )
    stops_short = last == len(lines) - 1 and (last in timings or re.search(r"<[^>\s]*$|^<v [^>]*$", line[-200:]))
    if (at_a_cue and half_a_timing) or lone_id or stops_short:
        raise TranscriptError(f"The captions are cut off at line {last + 1}; export or upload the file again.")
    if has_header and not timings and _without_comments(lines[lines.index("") :] if "" in lines else []):
        raise TranscriptError("This WebVTT file has text but no cue times; export it again.")


def _seconds(written: str, unpadded: bool) -> float:
    if len(written) == 12 and written[2:9:3] in ("::.", "::,") and "-" not in written:
        # Nearly every time has this one form, which is quicker to read directly.
        return (int(written[:2]) * 3_600_000 + int(written[3:5]) * 60_000 + int(written[6:8] + written[9:])) / 1000
    if "-" in written:
        # Some tools subtract a delay from one part alone, and write 00:00:21.-200 for 20.8 seconds.
        *clock, last = re.split("[:.,]", written)
        if written.startswith("-") or not re.search("[.,]", written):
            return 0.0
        return max(0.0, sum(int(part) * 60**n for n, part in enumerate(reversed(clock))) + int(last) / 1000)
    if unpadded:
        whole, _, milliseconds = written.partition(".")
        return seconds(f"{whole}.{milliseconds:0>3}")
    # A few tools put a colon before the milliseconds.
    parts = re.split("[:.,]", written)
    return seconds(f"{':'.join(parts[:-1])}.{parts[-1]}" if len(parts) == 4 or len(parts[-1]) > 2 else written)


def _pop_id(body: list[str], cue_id: str, numbered: bool) -> str:
    """Takes the next cue's id off the end of this cue's lines, even where blank lines are missing or doubled."""
    last = len(body) - 1
    while last >= 0 and not body[last]:
        last -= 1
    if last < 0:
        return ""
    line, touches_timing = body[last], last == len(body) - 1
    after_blank = last > 0 and not body[last - 1]
    next_number = (
        len(line) < 10 and line.isdecimal() and (touches_timing or after_blank) and (numbered or cue_id.isdecimal())
    )
    if (touches_timing and after_blank) or next_number or _WEBEX_ID.fullmatch(line) or _TEAMS_ID.fullmatch(line):
        return body.pop(last)
    return ""


def _without_comments(body: list[str]) -> list[str]:
    kept = []
    in_comment = after_blank = False
    for line in body:
        in_comment = bool(line) and (in_comment or (after_blank and bool(_NOT_A_CUE.match(line))))
        after_blank = not line
        if line and not in_comment:
            kept.append(line)
    return kept
