"""Infers how a document marks its turns, such as `Ana Ruiz  0:12` or `[00:12] Ana: ...`, from what recurs.

Each line with a time is cut into a label, a gap of punctuation, the time and the rest. Speech mentions times too, so
only the commonest gap counts.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from minutewise.transcripts.formats.chat import sender_of
from minutewise.transcripts.formats.stamps import MAY_HOLD_TIME, STAMP
from minutewise.transcripts.model import MOST_CUES, check_count
from minutewise.transcripts.speakers import could_be_name, heads_are_names, is_bare_name, looks_like_name
from minutewise.transcripts.times import seconds

PUNCTUATION = " \t\u3000:：,-–—|•·@~/[(<{#【（"
_BULLET = r"(?:[-*•>]|\d{1,5}[.)])\s+"
# YouTube's panel copies with the time spelled out as well: "1:051 minute, 5 seconds".
_SPELLED = r"(?:\d\d? ?(?:hours?|minutes?|seconds?|時間|分間?|秒間?),? ?){1,3}"
_CLOSE = rf"(?:{_SPELLED}|(?!:?\d))(?P<close> ?[\])>}}#】）]?(?:\s*[-–—|•·:：,](?!\S)|[:：])?)\s*"
# Speech has these before a time too, but not a tab or several spaces.
_WEAK_GAPS = (" ", ": ", ", ")
_WIDE_GAP = "  "


class Header(NamedTuple):
    """A header may take several lines, and speech may follow on its last."""

    first_line: int
    last_line: int
    start: str
    end: str | None
    name: str | None
    speech: str = ""
    gap: str = ""


def stamped_lines(lines: list[str]) -> list[Header]:
    """Every line that has a time near its start, as the header that it would be."""
    timed = [(n, line) for n, line in enumerate(lines) if MAY_HOLD_TIME.search(line, 0, 120)]
    check_count(len(timed), MOST_CUES, "timed lines")
    if not timed:
        return []
    find, is_bullet = re.compile(STAMP + _CLOSE).search, re.compile(_BULLET).match
    senders, headers = cache(sender_of), []
    for n, line in timed:
        if not (match := find(line, 0, 200)):
            continue
        before = line[bullet.end() if (bullet := is_bullet(line, 0, match.start())) else 0 : match.start()]
        label = before.rstrip(PUNCTUATION)
        gap, speech = re.sub(r"\s{2,}|\t", _WIDE_GAP, before[len(label) :]), line[match.end() :]
        if label[:1] in ("[", "<", "(", "【") and label[-1] in "]>)】":
            label, gap = label[1:-1].strip(), label[-1] + gap
        elif label[:1] in ("[", "(") and match["close"][:1] in ("]", ")"):
            label, gap = label[1:], label[0] + gap
        elif speech and match.end() == max(match.end("start"), match.end("end")) and gap != _WIDE_GAP:
            # Only a Word document that lost its line breaks has speech straight after the time.
            continue
        if sender := senders(label):
            label, gap = sender, _WIDE_GAP
        start = match["start"].strip()
        headers.append(Header(n, n, start, match["end"], label or None, speech, gap if label else gap.strip()))
    return headers


def find_headers(stamped: list[Header], lines: list[str]) -> list[Header]:
    """Those of the stamped lines that open a turn."""
    marks = [header for header in stamped if not header.name and not header.speech]
    inline = _commonest([header for header in stamped if not header.name and header.speech])
    named = _name_first([header for header in stamped if header.name], lines)
    leads = named and len(named) >= max(len(inline), len(marks) / 10)
    if leads and _structure(named, lines, sure=named[0].gap not in _WEAK_GAPS or _are_plain_times(named)):
        return with_marks_between(named, marks)
    if len(inline) > len(marks):
        inline = _with_names_beside(inline, lines)
        if _structure(inline, lines, sure=bool(inline[0].gap or inline[0].name) or _are_plain_times(inline)):
            return _with_names_above(with_marks_between(inline, marks), lines)
    elif marks and ((marks[0].start.count(":") > 1 and not marks[0].end) or _structure(marks, lines, sure=True)):
        return _with_names_above(marks, lines)
    return []


def _commonest(headers: list[Header]) -> list[Header]:
    by_gap = defaultdict(list)
    for header in headers:
        by_gap[header.gap].append(header)
    return max(by_gap.values(), key=len, default=[])


def _are_plain_times(headers: list[Header]) -> bool:
    """Nobody says a time with its seconds, or a fraction of one, and few meetings are held just after midnight."""
    return not re.fullmatch(r"(?!00?:)\d+:\d\d\D*", headers[0].start)


def _structure(headers: list[Header], lines: list[str], *, sure: bool) -> bool:
    """Whether these headers structure the document, and are not just a few of its lines."""
    first = headers[0].first_line
    if sure:
        is_named = bool(headers[0].name)
        return first == 0 or len(headers) + 3 * is_named >= 5 or (first <= 12 and (len(headers) > 1 or is_named))
    alone_on_top = first == 0 and len(lines) > 1 and not headers[0].speech
    return (len(headers) > 1 or alone_on_top) and len(headers) >= len(lines) / 8 and first <= max(5, len(headers))


def _name_first(labelled: list[Header], lines: list[str]) -> list[Header]:
    """The weaker the gap between label and time, the more the label must look like a name, or recur."""
    counts = Counter(header.name for header in labelled)
    possible, proper = cache(could_be_name), cache(looks_like_name)

    def is_header(header: Header) -> bool:
        name, gap, speech = str(header.name), header.gap, header.speech
        recurs = counts[name] > 1
        if ": " in name and not recurs:
            return False
        if gap[:1] in ("]", ">", "】") or gap == _WIDE_GAP:
            return possible(name) or not (speech or len(name) > 80 or re.search(r"\d{4}|[.?!,]$", name))
        if gap not in _WEAK_GAPS:
            return possible(name) and (proper(name) or recurs)
        if speech:
            return proper(name) and (recurs or " " in name) and (gap != ": " or _are_plain_times([header]))
        # In a dialogue, "Ana: 10:30" is an answer, and another name follows it.
        is_answer = gap == ": " and any(
            ": " in line[:40] for line in lines[header.last_line + 1 : header.last_line + 2]
        )
        return possible(name) and (proper(name) or recurs) and not is_answer

    candidates = list(filter(is_header, labelled))
    best = _commonest(candidates)
    known = {header.name for header in best}
    # Somebody who speaks once may have any name, if the line stands in the same shape and in its place in time.
    others = [h for h in labelled if best and h.name not in known and _has_shape_of(h, best[0])]
    return with_marks_between([h for h in candidates if h.name in known], others if len(others) <= len(best) else [])


def _has_shape_of(header: Header, model: Header) -> bool:
    is_label = len(str(header.name)) <= 60 and ": " not in str(header.name)
    return is_label and header.gap == model.gap not in _WEAK_GAPS and bool(header.speech) == bool(model.speech)


def with_marks_between(headers: list[Header], marks: list[Header]) -> list[Header]:
    """Adds the doubtful headers that fall in order, such as the bare times of a long turn's later paragraphs."""
    if not marks:
        return headers
    merged, doubtful = sorted(headers + marks, key=lambda header: header.first_line), set(marks)
    starts = [0.0, *(seconds(header.start) for header in merged), float("inf")]
    return [
        header
        for n, header in enumerate(merged)
        if header not in doubtful
        or (starts[n] <= starts[n + 1] <= max(starts[n + 2], starts[n]) and (n or not header.name))
    ]


def _with_names_beside(inline: list[Header], lines: list[str]) -> list[Header]:
    """`0:03 | Ana` has nothing but a name after its time, and the speech below."""
    at = {header.first_line for header in inline}
    names = [re.sub(r"^[\[<]|[\]>]$", "", h.speech) if h.speech[-1] in "]>" else h.speech for h in inline]
    has_body = [h.last_line + 1 not in at and h.last_line + 1 < len(lines) for h in inline]
    if not heads_are_names([[name] * (1 + body) for name, body in zip(names, has_body, strict=True)], expected=True):
        return inline
    sure = [h._replace(name=name, speech="") for h, name in zip(inline, names, strict=True) if is_bare_name(name)]
    others = [h._replace(name=h.speech, speech="") for h in inline if len(h.speech) <= 60]
    taken = {header.first_line for header in sure}
    return with_marks_between(sure, [header for header in others if header.first_line not in taken])


def _with_names_above(headers: list[Header], lines: list[str]) -> list[Header]:
    """Copied from a web page, a turn's name stands on the line above its time. Its later paragraphs have none."""
    if headers[0].name or not headers[0].first_line:
        return headers
    # The line above cannot be a name if it holds the first words of the turn before.
    spare = [headers[0], *(b for a, b in pairwise(headers) if b.first_line - a.last_line > 1 + (not a.speech))]
    above = {header.first_line: lines[header.first_line - 1] for header in spare if not header.name}
    counts = Counter(above.values())
    names = {name for name in counts if is_bare_name(name)}
    sure = {name: counts[name] for name in names if looks_like_name(name) or counts[name] > 2}
    # Chapters' titles stand there too, but above few of the times, and never twice.
    above_most = sum(sure.values()) >= 0.6 * len(headers) and not headers[0].speech
    recur = sum(n for n in sure.values() if n > 1) >= 0.6 * len(above)
    if above[headers[0].first_line] not in names or not (above_most or recur):
        return headers
    return [
        header._replace(first_line=with_initials(lines, header.first_line - 1), name=name)
        if (name := above.get(header.first_line)) in names
        else header
        for header in headers
    ]


def with_initials(lines: list[str], name_line: int) -> int:
    """The line above a name if it holds an avatar's initials, an icon or the turn's number; or else the name's own."""
    initials = lines[name_line - 1] if name_line else ""
    is_ornament = not re.search(r"[\w.?!]", initials) or (initials.isdecimal() and lines[0] == "1")
    letters = {word[0].upper() for word in re.findall(r"\w+", lines[name_line])}
    return name_line - (0 < len(initials) <= 4 and (set(initials) <= letters or is_ornament))
