"""Reads a transcript or a word list."""

import re
from os import PathLike
from pathlib import Path

from minutewise import limits
from minutewise.transcripts.assembly import assemble
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats import read_draft
from minutewise.transcripts.model import Transcript, TranscriptError, check_count
from minutewise.transcripts.text import one_line

# People put a space after a comma, as in "Acme, Inc.", and spreadsheets do not.
_CELL = r'"((?:[^"]|"")++)"(?![^\t,;])|((?:[^\t,;]|[,;](?= )|(?<=\d),(?=\d))++)'


def read_transcript(path: str | PathLike[str]) -> Transcript:
    """Reads a transcript file in any format of docs/formats.md. Its name plays no part."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise TranscriptError(f"The file cannot be opened ({error.strerror}); check its path.") from error
    except (TypeError, ValueError) as error:
        raise TranscriptError("Give the file's path, or its content to parse_transcript.") from error
    return parse_transcript(data)


def parse_transcript(data: bytes | str) -> Transcript:
    """Reads a transcript from a file's content."""
    return assemble(read_draft(Document(data)))


def parse_word_list(data: bytes) -> list[str]:
    """One term a line, each kept once. Of a spreadsheet's rows it is the first cell, or each cell of a single row."""
    document = Document(data)
    check_count(len(document.text), limits.TRANSCRIPT_CHARACTERS, "characters")
    rows = [cells for line in document.lines if (cells := re.findall(_CELL, line))]
    cells = rows[0] if len(rows) == 1 else [row[0] for row in rows]
    terms = (one_line(quoted.replace('""', '"') or bare) for quoted, bare in cells)
    return list(dict.fromkeys(filter(None, terms)))
