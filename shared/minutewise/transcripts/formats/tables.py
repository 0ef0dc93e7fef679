"""CSV and TSV, as spreadsheets and Whisper save them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from minutewise.transcripts.assembly import join_words
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.columns import MISSING, Layout, layout_by_content, layout_by_header, time_in
from minutewise.transcripts.model import MOST_CUES, Cue, Draft, TranscriptError, check_count
from minutewise.transcripts.speakers import split_names
from minutewise.transcripts.times import MILLISECOND, calibrate, seconds, undo_excel

TABLE = "table"
_SAMPLE_LINES = 40


def read_table(document: Document) -> Draft | None:
    lines = ["" if line.startswith("```") else line for line in document.text.split("\n")]
    sample = list(islice(((n, line[:5000]) for n, line in enumerate(lines) if line.strip(" \t;,|")), _SAMPLE_LINES))
    layout = layout_by_header(sample) or layout_by_content(sample)
    if layout is None:
        return None
    check_count(len(lines), 2 * MOST_CUES, "rows")
    cues, first_written, has_rows = [], None, False
    passed_over = sum(map(len, lines[: layout.first_row - bool(layout.header)]))
    for number, row in _rows(lines, layout):
        cells = _cells(row, layout, number, is_last=number == len(lines))
        if cells.get("text", "").strip("-: ") and row != layout.header:
            cues.append(cue := _cue(cells, number, layout))
            first_written = first_written or (cue.start is not None and cells["start"]) or None
        elif len(row) <= layout.columns["text"]:
            passed_over += sum(map(len, row))
        else:
            has_rows = has_rows or (row != layout.header and time_in(cells.get("start", "")) is not None)
    if has_rows and not cues and len(sample) > 3:
        raise TranscriptError("The table has times, but its column of speech is empty; export it again.")
    if re.fullmatch(r"\d\d?:\d\d(?:[.,]\d)?", first_written or ""):
        undo_excel(cues)
    origin = calibrate(cues, first_written, layout.unit)
    if "speaker" not in layout.columns:
        for cue, (name, speech) in zip(cues, split_names([cue.text for cue in cues]), strict=True):
            cue.speaker, cue.text = name, speech
    if layout.header and layout.header[layout.columns["text"]].lower() == "word":
        cues = join_words(cues)
    return Draft(TABLE, cues, origin=origin, passed_over=passed_over)


def _rows(lines: list[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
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


def _cells(row: list[str], layout: Layout, number: int, *, is_last: bool) -> dict[str, str]:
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


def _cue(cells: dict[str, str], number: int, layout: Layout) -> Cue:
    times = {}
    for role in ("start", "end", "duration"):
        written = cells.get(role, "").strip("[]()")
        if layout.unit == MILLISECOND and re.fullmatch(r"[1-9]\d{0,2}[,.]\d{3}", written):
            written = written.replace("." if layout.delimiter == ";" else ",", "")
        if written.lower() not in MISSING:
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
