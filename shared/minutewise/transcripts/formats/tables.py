"""CSV and TSV, as spreadsheets and Whisper save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from minutewise.transcripts.assembly import join_words
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.fields import fields_of
from minutewise.transcripts.model import MOST_CUES, Cue, Draft, TranscriptError, check_count
from minutewise.transcripts.speakers import could_be_name, split_names
from minutewise.transcripts.text import speaking_seconds
from minutewise.transcripts.times import MILLISECOND, calibrate, seconds, undo_excel

TABLE = "table"

_DELIMITERS = "\t;,|"
_SAMPLE_LINES = 40
_MISSING = {"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none"}


class _Layout(NamedTuple):
    delimiter: str
    first_row: int
    header: list[str]
    width: int
    columns: dict[str, int]
    unit: float | None = None


def read_table(document: Document) -> Draft | None:
    lines = document.text.split("\n")
    sample = list(islice(((n, line[:5000]) for n, line in enumerate(lines) if line.strip(" \t;,|")), _SAMPLE_LINES))
    layout = _layout_by_header(sample) or _layout_by_content(sample)
    if layout is None:
        return None
    check_count(len(lines), 2 * MOST_CUES, "rows")
    cues, first_written = [], None
    passed_over = sum(map(len, lines[: layout.first_row - bool(layout.header)]))
    for number, row in _rows(lines, layout):
        cells = _cells(row, layout, number, is_last=number == len(lines))
        if cells.get("text", "").strip("-: ") and row != layout.header:
            cues.append(cue := _cue(cells, number, layout))
            first_written = first_written or (cue.start is not None and cells["start"]) or None
        elif len(row) <= layout.columns["text"]:
            passed_over += sum(map(len, row))
    if re.fullmatch(r"\d\d?:\d\d(?:[.,]\d)?", first_written or ""):
        undo_excel(cues)
    origin = calibrate(cues, first_written, layout.unit)
    if "speaker" not in layout.columns:
        for cue, (name, speech) in zip(cues, split_names([cue.text for cue in cues]), strict=True):
            cue.speaker, cue.text = name, speech
    if layout.header and layout.header[layout.columns["text"]].lower() == "word":
        cues = join_words(cues)
    return Draft(TABLE, cues, origin=origin, passed_over=passed_over)


def _split(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _layout_by_header(sample: list[tuple[int, str]]) -> _Layout | None:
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
                return _Layout(delimiter, n + 1, header, len(header), columns, unit)
            if "start" in columns:
                raise TranscriptError(f"The table's header on line {n + 1} has no column of speech; name it Text.")
    return None


def _layout_by_content(sample: list[tuple[int, str]]) -> _Layout | None:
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
            has_header = _time(full[first_row][columns["start"]]) is None
            if delimiter in "\t|" and not has_header and _are_turns(full[first_row], columns):
                return None
            header = full[first_row] if has_header else []
            return _Layout(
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
    values = [value for cell in cells if (value := _time(cell)) is not None]
    steps = [b - a for a, b in pairwise(values)]
    if len(values) < len(cells) or sum(step < 0 for step in steps) > len(steps) / 5:
        return []
    are_counts = all(map(str.isdigit, cells)) and all(step <= 1 for step in steps)
    return values if ":" in cells[0] or not (are_counts or (steps and max(values) <= 1)) else []


def _time(cell: str) -> float | None:
    with suppress(ValueError):
        return seconds(cell.strip("[]")) if cell[-1:].isalnum() and cell.lower() not in _MISSING else None
    return None


def _rows(lines: list[str], layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its last line."""
    body, delimiter = lines[layout.first_row :], layout.delimiter
    is_whisper = layout.header == ["start", "end", "text"] and all(
        re.match(r"\d+[,\t] ?\d+[,\t]|$", line) for line in body
    )
    if is_whisper or (delimiter == "\t" and all(line.count("\t") == layout.width - 1 for line in body if line)):
        # One row a line. Whisper leaves quotation marks bare, or puts a backslash before them.
        for number, line in enumerate(body, layout.first_row + 1):
            row = [cell.strip() for cell in line.split(delimiter, layout.width - 1)]
            if number == len(lines) and delimiter == "," and row[-1].startswith('"') and not row[-1][1:].endswith('"'):
                raise _cut_off(number)
            yield number, [_unquoted(cell) for cell in row]
        return
    escape = (
        "\\" if layout.header == ["start", "end", "speaker", "text"] and any('\\"' in line for line in body) else None
    )
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in body),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        escapechar=escape,
    )
    number = layout.first_row
    try:
        for row in reader:
            yield (number := layout.first_row + reader.line_num), [cell.strip() for cell in row]
    except csv.Error as error:
        raise TranscriptError(
            f"The row at line {number + 1} is cut off, too long or has a stray quotation mark; save the table again."
        ) from error


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('\\"', '"').replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _cells(row: list[str], layout: _Layout, number: int, *, is_last: bool) -> dict[str, str]:
    text_column = layout.columns["text"]
    if any(row[layout.width :]):
        if text_column != layout.width - 1 or row[text_column].isdigit():
            raise TranscriptError(
                f"Line {number} has more cells than the header; put quotation marks around its cells."
            )
        row = [*row[:text_column], f"{layout.delimiter} ".join(filter(None, row[text_column:]))]
    if is_last and 1 < len(row) <= text_column:
        raise _cut_off(number)
    return {role: row[column] for role, column in layout.columns.items() if column < len(row)}


def _cut_off(number: int) -> TranscriptError:
    return TranscriptError(f"The table is cut off at line {number}; export or upload the file again.")


def _cue(cells: dict[str, str], number: int, layout: _Layout) -> Cue:
    times = {}
    for role in ("start", "end", "duration"):
        written = cells.get(role, "").strip("[]()")
        if layout.unit == MILLISECOND and re.fullmatch(r"[1-9]\d{0,2}[,.]\d{3}", written):
            written = written.replace("." if layout.delimiter == ";" else ",", "")
        if written.lower() not in _MISSING:
            try:
                times[role] = seconds(written)
            except ValueError as error:
                raise TranscriptError(
                    f"The {role} time on line {number} cannot be read; write it like 0:01:30."
                ) from error
    start, end = times.get("start"), times.get("end")
    if start is not None and end is not None and end < start - 1 and ":" not in cells["start"]:
        raise TranscriptError(f"Line {number} ends before it starts; write its times in one unit, without separators.")
    if start is not None and end is None and "duration" in times:
        end = start + times["duration"]
    speaker = cells.get("speaker", "").removesuffix(":") or cells.get("channel")
    return Cue(start, end, speaker, cells["text"])
