"""Teams' transcript pane, which copies with its labels for screen readers: `1 minute 3 seconds1:03`."""

import re

from minutewise.transcripts.formats.turn_headers import Header, with_initials
from minutewise.transcripts.speakers import looks_like_name

_PART = r"(\d\d?) ?([^\W\d]{1,12})\.?,? ?"
_STAMP = rf"(?:{_PART}){{1,3}}(?P<clock>\d+:\d\d(?::\d\d)?)"
_LABEL = rf"(?P<name>.{{1,80}}?) (?P<spelled>(?:{_PART}){{1,3}})"


def pane_headers(lines: list[str]) -> list[Header]:
    """A turn is a name and a stamp. Each of its paragraphs has a label: the name, and a time in words alone."""
    stamps = {
        n: match for n, line in enumerate(lines) if n and line[0].isdigit() and (match := re.fullmatch(_STAMP, line))
    }
    names, units = {lines[n - 1] for n in stamps}, _units(list(stamps.values()))
    labels = {n: match for n, line in enumerate(lines if stamps else ()) if (match := re.fullmatch(_LABEL, line))}
    headers = [
        Header(with_initials(lines, n - 1), n + (n + 1 in labels), stamp["clock"], None, lines[n - 1])
        for n, stamp in stamps.items()
    ]
    for n, label in labels.items():
        parts = re.findall(_PART, label["spelled"])
        is_time = parts[-1][1][:3].lower() in units
        if n - 1 not in stamps and is_time and (label["name"] in names or looks_like_name(label["name"])):
            total = sum(int(amount) * units.get(word[:3].lower(), 3600) for amount, word in parts)
            headers.append(Header(n, n, f"{total // 60}:{total % 60:02}", None, label["name"]))
    return sorted(headers, key=lambda header: header.first_line) if units else []


def _units(stamps: list[re.Match[str]]) -> dict[str, int]:
    """The seconds that a word stands for, by its first letters. A stamp gives its time both ways, in any language."""
    units: dict[str, int] = {}
    for stamp in stamps:
        clock = [(int(part), 60**place) for place, part in enumerate(reversed(stamp["clock"].split(":")))]
        for amount, word in reversed(re.findall(_PART, stamp.string[: stamp.start("clock")])):
            while clock and clock[0][0] != int(amount):
                del clock[0]
            if clock:
                units.setdefault(word[:3].lower(), clock.pop(0)[1])
    return {"min": 60} | units if units else {}
