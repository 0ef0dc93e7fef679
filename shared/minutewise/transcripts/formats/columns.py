"""Finds a table's delimiter and columns, by its header or else by its content."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from minutewise.transcripts.formats.fields import fields_of
from minutewise.transcripts.model import TranscriptError
from minutewise.transcripts.speakers import could_be_name
from minutewise.transcripts.text import speaking_seconds
from minutewise.transcripts.times import seconds

_DELIMITERS = "\t;,|"
MISSING = {"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none"}


class Layout(NamedTuple):
    delimiter: str
    first_row: int
    header: list[str]
    width: int
    columns: dict[str, int]
    unit: float | None = None


def _split(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def layout_by_header(sample: list[tuple[int, str]]) -> Layout | None:
    for position, (n, line) in enumerate(sample):
        if re.match(r"\[?\d\d?:\d\d:\d\d\W", line):
            # The speech has begun, so a header below this was pasted into it.
            break
        for delimiter in (mark for mark in _DELIMITERS if mark in line and len(line) < 1000):
            header = _split(line, delimiter)
            names, unit = fields_of(header)
            # Speech such as "Okay, start, text me." is no header.
            if len(names) < 2 or line.endswith((".", "?", "!")) or any(len(cell.split()) > 6 for cell in header):
                continue
            rows = [row for _, below in sample[position + 1 :] if len(row := _split(below, delimiter)) == len(header)]
            if not rows and position and not {"start", "text"} <= names.keys():
                continue
            columns = {role: header.index(name) for role, name in names.items()}
            columns = _roles_by_content(rows, columns) | columns
            if "text" in columns:
                return Layout(delimiter, n + 1, header, len(header), columns, unit)
            if "start" in columns:
                raise TranscriptError(f"The table's header on line {n + 1} has no column of speech; name it Text.")
    return None


def layout_by_content(sample: list[tuple[int, str]]) -> Layout | None:
    """A table without a header, or with one in words that we do not know, needs a column of times."""
    for delimiter in (
        mark for mark in _DELIMITERS if sample and mark in sample[-1][1] and mark in sample[len(sample) // 2][1]
    ):
        rows = {n: _split(line, delimiter) for n, line in sample}
        width = Counter(map(len, rows.values())).most_common(1)[0][0]
        full = {n: row for n, row in rows.items() if len(row) == width}
        if width < 2 or len(full) < max(2 - (delimiter == "\t"), 0.6 * len(rows)):
            continue
        first_row, *others = full
        columns = _roles_by_content([full[n] for n in others or full], {})
        if {"start", "text"} <= columns.keys() and (len(columns) > 2 or delimiter == "\t" or len(full) > 4):
            has_header = time_in(full[first_row][columns["start"]]) is None
            if delimiter in "\t|" and not has_header and _are_turns(full[first_row], columns):
                return None
            header = full[first_row] if has_header else []
            return Layout(
                delimiter,
                first_row + 1 if has_header else sample[0][0] if len(rows[sample[0][0]]) > width else first_row,
                header,
                width,
                columns,
            )
    return None


def _are_turns(row: list[str], columns: dict[str, int]) -> bool:
    """A chat puts tabs after its times and names too, but its messages may run over several lines."""
    return (
        columns["start"] == 0
        and bool(re.search("[:m]", row[0]))
        and len(row) <= 3
        and "end" not in columns
        and columns["text"] == len(row) - 1
    )


def _roles_by_content(rows: list[list[str]], known: dict[str, int]) -> dict[str, int]:
    columns = {n: cells for n, cells in enumerate(zip(*rows, strict=True)) if n not in known.values() and any(cells)}
    roles: dict[str, int] = {}
    times = {n: values for n, cells in columns.items() if (values := _rising_times(cells))}
    if "start" not in known:
        roles |= zip(("start", "end"), sorted(times, key=lambda n: times[n][-1])[-2:], strict=False)
        if "end" in roles and any(a > b for a, b in zip(times[roles["start"]], times[roles["end"]], strict=True)):
            roles = {"start": roles["end"]}
    words = {n: sum(map(speaking_seconds, cells)) / len(cells) for n, cells in columns.items() if n not in times}
    if "text" not in known and words and max(words.values()) >= 1:
        roles["text"] = max(words, key=lambda n: words[n])
    if not known:
        names = (n for n in words if n != roles.get("text") and all(could_be_name(cell) for cell in columns[n] if cell))
        roles |= zip(["speaker"], (n for n in names if not all(map(str.isdigit, columns[n]))), strict=False)
    return roles


def _rising_times(cells: tuple[str, ...]) -> list[float]:
    """The cells as times, unless they are anything else, such as row numbers or scores."""
    values = [value for cell in cells if (value := time_in(cell)) is not None]
    steps = [b - a for a, b in pairwise(values)]
    if len(values) < len(cells) or sum(step < 0 for step in steps) > len(steps) / 5:
        return []
    are_counts = all(map(str.isdigit, cells)) and all(step <= 1 for step in steps)
    return values if ":" in cells[0] or not (are_counts or (steps and max(values) <= 1)) else []


def time_in(cell: str) -> float | None:
    with suppress(ValueError):
        return seconds(cell.strip("[]")) if cell[-1:].isalnum() and cell.lower() not in MISSING else None
    return None
