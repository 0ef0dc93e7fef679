"""Finds the lines that open a turn in a document, such as `Ana Ruiz  0:12` or `[00:12] Ana: ...`."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from minutewise.transcripts.model import MOST_CUES, check_count
from minutewise.transcripts.speakers import could_be_name, is_bare_name, looks_like_name
from minutewise.transcripts.times import seconds

SPEAKER_TURNS = "speaker-turns"
TIMED_TEXT = "timed-text"
WHISPER_CONSOLE = "whisper-console"
ZOOM_CAPTIONS = "zoom-captions"

_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d(?:[:;]\d\d)?)?(?:[.,]\d{1,6})?(?:\s?[AaPp][Mm]\b)?"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? "
_DATED = rf"(?:{_DATE})?{_CLOCK}"
_SPELLED = r"(?:\d{1,2} ?(?:hours?|minutes?|seconds?|時間|分間?|秒間?),? ?){1,3}"
_SECONDS = r"\d{1,6}\.\d{1,3}s?|\d{1,6}s"
_ARROW = r" ?(?:--?>|[-–→]) ?"

_CONSOLE = (
    rf"(?:\[|(?=\d+\.\d+s? --?> )) {{0,4}}(?P<start>{_CLOCK}|{_SECONDS}) {{0,4}}(?:--?>|→|-(?= *\d+\.)) {{0,4}}"
    rf"(?P<end>{_CLOCK}|{_SECONDS})(?:\]:?|\s)\s*"
)
# YouTube's panel copies with the time spelled out as well: "1:051 minute, 5 seconds".
_TIME_FIRST = (
    rf"[\[(@]?(?P<start>{_DATED})(?:{_ARROW}(?P<end>{_CLOCK}))?(?:[\])]:?|:?(?=\s|$)|{_SPELLED})\s*(?:[-–|]\s+)?"
)
_NAME_FIRST = (
    r"(?P<name>\S.{0,79}?)(?P<gap>\s{2,12}|\t|:?\s?[\[(]|\s[-–|•·]\s|:\s|\s)"
    rf"(?P<start>(?<=[\[(])(?:{_DATED}|(?:{_SECONDS})(?={_ARROW}))|{_CLOCK})(?:{_ARROW}(?P<end>{_CLOCK}|{_SECONDS}))?"
    r"(?!:?\d)(?P<close>[\])]?:?)\s*"
)


class Header(NamedTuple):
    """A header may take several lines, and speech may follow on its last."""

    first_line: int
    last_line: int
    start: str
    end: str | None
    name: str | None
    speech: str = ""


def find_headers(lines: list[str]) -> tuple[str, list[Header]]:
    """The layout's name and its headers. Speech mentions times too, so only the commonest layout counts."""
    if headers := _teams_pane(lines):
        return "teams", headers
    has_time = re.compile(r"\d[:.]\d|\ds").search
    timed = {n: line for n, line in enumerate(lines) if has_time(line, 0, 100)}
    check_count(len(timed), MOST_CUES, "timed lines")
    if not timed:
        return "", []
    console = [
        Header(n, n, match["start"], match["end"], None, line[match.end() :])
        for n, line in timed.items()
        if line[0] in "[0123456789" and (match := re.match(_CONSOLE, line))
    ]
    marks, inline = _time_first(lines, timed)
    layout, named = _name_first(lines, timed)
    if console and len(console) >= max(len(named), len(marks), len(inline)):
        return (WHISPER_CONSOLE if all(header.speech for header in console[:1]) else TIMED_TEXT), console
    if named and len(named) >= max(len(inline), len(marks) / 10) and _lead(named, lines, sure=layout != TIMED_TEXT):
        return layout, _with_marks_between(named, marks)
    if len(inline) > len(marks):
        sure = lines[inline[0].first_line][0] in "[(" or inline[0].start.count(":") > 1
        return TIMED_TEXT, _with_marks_between(inline, marks) if _lead(inline, lines, sure=sure) else []
    if marks and ((marks[0].start.count(":") > 1 and not marks[0].end) or _lead(marks, lines, sure=True)):
        return TIMED_TEXT, _with_names_above(marks, lines)
    return "", []


def _lead(headers: list[Header], lines: list[str], *, sure: bool) -> bool:
    """Whether these headers structure the document, and are not just a few of its lines."""
    first = headers[0].first_line
    if sure:
        return first == 0 or len(headers) >= 5 or (first <= 12 and (len(headers) > 1 or bool(headers[0].name)))
    alone_on_top = first == 0 and len(lines) > 1 and not headers[0].speech
    return (len(headers) > 1 or alone_on_top) and len(headers) >= len(lines) / 8 and first <= max(5, len(headers))


def _time_first(lines: list[str], timed: dict[int, str]) -> tuple[list[Header], list[Header]]:
    """Times on a line of their own, and times followed by a name or speech."""
    pattern = re.compile(_TIME_FIRST)
    found = [
        Header(n, n, match["start"], match["end"], None, line[match.end() :])
        for n, line in timed.items()
        if (match := pattern.match(line))
    ]
    marks, inline = [h for h in found if not h.speech], [h for h in found if h.speech]
    is_name = cache(lambda text: is_bare_name(text) and looks_like_name(text))
    if sum(is_name(h.speech) and h.last_line + 1 not in timed for h in inline[:200]) > 0.6 * len(inline[:200]):
        inline = [h._replace(name=h.speech, speech="") for h in inline if is_bare_name(h.speech)]
    return marks, inline


def _name_first(lines: list[str], timed: dict[int, str]) -> tuple[str, list[Header]]:
    pattern, possible, proper = re.compile(_NAME_FIRST), cache(could_be_name), cache(looks_like_name)
    by_style: dict[str, list[Header]] = {ZOOM_CAPTIONS: [], "wide": [], "narrow": []}
    for n, line in timed.items():
        if not (match := pattern.match(line)):
            continue
        name, gap, speech = match["name"].strip(), match["gap"], line[match.end() :]
        if name[0] == "[" and name[-1] == "]" and not speech:
            style, name = ZOOM_CAPTIONS, name[1:-1]
        elif gap[-1] in "[(":
            style = (
                "wide"
                if match["close"][:1] in ("]", ")") and possible(name) and (proper(name) or ":" in match["close"])
                else ""
            )
        elif gap.isspace() and gap != " ":
            style = "wide" if possible(name) or not (speech or re.search(r"\d{4}|[.?!,]$", name)) else ""
        elif speech:
            style = "narrow" if proper(name) and (match["close"] == ":" or gap == " ") else ""
        else:
            # In a dialogue, "Ana: 10:30" is an answer, and another name follows it.
            answers = gap == ": " and any(": " in below[:40] for below in lines[n + 1 : n + 2])
            style = "narrow" if possible(name) and not answers else ""
        if style:
            by_style[style].append(Header(n, n, match["start"], match["end"], name, speech))
    counts = Counter(header.name for headers in by_style.values() for header in headers)
    by_style["narrow"] = [
        h for h in by_style["narrow"] if counts[h.name] > 1 or (proper(h.name) and (not h.speech or " " in str(h.name)))
    ]
    style = max(by_style, key=lambda style: len(by_style[style]))
    known = {header.name for header in by_style[style]}
    strays = [h for other, headers in by_style.items() if other != style for h in headers if h.name in known]
    headers = sorted(by_style[style] + strays)
    if style != "wide" or any(header.start[-1] in "Mm" or header.start.count(":") > 1 for header in headers[:1]):
        return (style if style == ZOOM_CAPTIONS else TIMED_TEXT), headers
    return ("otter" if "otter.ai" in lines[-1] else SPEAKER_TURNS), headers


def _with_marks_between(headers: list[Header], marks: list[Header]) -> list[Header]:
    """Adds the bare times that fall in order: a long turn's later paragraphs, or turns that have no speaker."""
    if not marks:
        return headers
    merged = sorted(headers + marks)
    bare = set(marks)
    starts = [0.0, *(seconds(header.start) for header in merged), float("inf")]
    return [
        h for n, h in enumerate(merged) if h not in bare or starts[n] <= starts[n + 1] <= max(starts[n + 2], starts[n])
    ]


def _with_names_above(marks: list[Header], lines: list[str]) -> list[Header]:
    """Copied from a web page, a turn is the name, its time and its speech on three lines."""
    above = [lines[mark.first_line - 1] if mark.first_line else "" for mark in marks]
    names = set(filter(is_bare_name, set(above)))
    has_room = all(b.first_line - a.first_line > 2 for a, b in pairwise(marks[:3]))
    if (
        above[0] not in names
        or not has_room
        or sum(name in names and looks_like_name(name) for name in above[:200]) < 0.6 * len(above[:200])
    ):
        return marks
    return [
        mark._replace(first_line=_with_initials(lines, mark.first_line - 1), name=name) if name in names else mark
        for mark, name in zip(marks, above, strict=True)
    ]


def _with_initials(lines: list[str], name_line: int) -> int:
    """The line of the avatar's initials above a name, or else the name's own."""
    initials = lines[name_line - 1] if name_line else ""
    letters = {word[0].upper() for word in re.findall(r"\w+", lines[name_line])}
    return name_line - (0 < len(initials) <= 3 and set(initials) <= letters)


def _teams_pane(lines: list[str]) -> list[Header]:
    """Teams' transcript pane copies with its labels for screen readers: `1 minute 3 seconds1:03`."""
    stamp = re.compile(rf"{_SPELLED}\d+:\d\d(?::\d\d)?").fullmatch
    stamps = {n for n, line in enumerate(lines) if n and line[0].isdigit() and stamp(line)}
    names = {lines[n - 1] for n in stamps}
    label = re.compile(rf"(.{{1,80}}?) ({_SPELLED})").fullmatch
    headers = []
    for n, line in enumerate(lines if stamps else ()):
        if (match := label(line)) and (n - 1 in stamps or match[1] in names or looks_like_name(match[1])):
            first = _with_initials(lines, n - 2) if n - 1 in stamps else n
            headers.append(Header(first, n, match[2].strip(" ,"), None, match[1]))
        elif n in stamps and not any(map(label, lines[n + 1 : n + 2])):
            clock = re.split(r"[^\d:]", line)[-1]
            headers.append(Header(_with_initials(lines, n - 1), n, clock, None, lines[n - 1]))
    return headers
