"""The paragraphs of a Word document."""

import io
import re
import zipfile
import zlib
from typing import NamedTuple
from xml.parsers import expat

from minutewise import limits
from minutewise.transcripts.model import TranscriptError, check_count

_MOST_PARTS = 20_000
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# These hold a second copy of some text, a reading aid, or formatting that no longer applies.
_HIDDEN = {"Fallback", "moveFrom", "del", "rt", "tabs", "pPrChange"}


class Paragraph(NamedTuple):
    text: str
    is_heading: bool
    is_bold: bool


def paragraphs(data: bytes) -> list[Paragraph]:
    """The body's paragraphs in order. A table's row is one paragraph, with tabs between its cells."""
    check_count(data.count(b"PK\x01\x02"), _MOST_PARTS, "packed files")
    reader = _Reader()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in _parts(archive):
                reader.read(_unpacked(archive, part))
    except TranscriptError:
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError) as error:
        raise TranscriptError("This Word document or archive is cut off or damaged; download it again.") from error
    return reader.paragraphs


def _parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The styles, if any, and then the body."""
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        raise TranscriptError("This is an Excel workbook; save the sheet as CSV.")
    bodies = [name for name in names if re.fullmatch(r"word/document\d*\.xml", name)]
    if not bodies:
        raise TranscriptError("This archive is not a Word document; unpack it, or export the transcript as .docx.")
    parts = [archive.getinfo(name) for name in ("word/styles.xml", bodies[0]) if name in names]
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        megabytes = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise TranscriptError(f"The document unpacks to more than {megabytes} MB; split it into parts.")
    return parts


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Only these two methods stop at the size that was asked for, and Word uses no other.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(part) as stream:
        return stream.read(part.file_size + 1)


class _Reader:
    """Streams the XML, since a tree of it would take twenty times its size."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._heading_styles: set[str] = set()
        self._contents_styles: set[str | None] = set()
        self._style: str | None = None
        self._runs: list[str] = []
        self._in_text = self._is_contents = self._is_heading = self._in_bold = self._has_regular = False
        self._hidden = self._rows = self._tags = 0

    def read(self, xml: bytes) -> None:
        self._tags += xml.count(b"<") + xml.count(b"=") // 2
        check_count(self._tags, limits.DOCX_TAGS, "XML tags")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)

    def _refuse_entities(self, *_: object) -> None:
        raise expat.ExpatError

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        prefix, _, name = tag.rpartition(":")
        if name in _HIDDEN:
            self._hidden += 1
        elif self._hidden:
            return
        elif name == "t":
            self._in_text = True
        elif name == "r":
            self._in_bold = False
        elif name == "b":
            self._in_bold = attributes.get(f"{prefix}:val") not in ("0", "false", "off")
        elif name == "rStyle":
            self._in_bold = attributes.get(f"{prefix}:val") == "Strong"
        elif name in _CHARACTERS:
            self._runs.append(" " if self._rows else _CHARACTERS[name])
        elif name == "tr":
            self._rows += 1
        elif name == "style":
            self._style = attributes.get(f"{prefix}:styleId", "")
        elif name in ("pStyle", "name", "basedOn", "outlineLvl"):
            self._note_style(name, attributes.get(f"{prefix}:val", ""))

    def _note_style(self, name: str, value: str) -> None:
        """Finds headings and the table of contents. Word translates a style's id, but not its name."""
        if name == "name" and re.fullmatch(r"(?i)toc (?:\d|heading)", value):
            self._contents_styles.add(self._style)
        elif name == "pStyle":
            self._is_contents = value in self._contents_styles
        if name == "outlineLvl":
            is_heading = value != "9"
        else:
            is_heading = value in self._heading_styles or bool(re.fullmatch(r"(?i)heading ?\d|title", value))
        if self._style is None:
            self._is_heading = is_heading
        elif is_heading:
            self._heading_styles.add(self._style)
        elif name == "outlineLvl":
            self._heading_styles.discard(self._style)

    def _characters(self, text: str) -> None:
        if self._in_text:
            self._runs.append(text)
            self._has_regular = self._has_regular or (not self._in_bold and bool(text.strip(" :")))

    def _close(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        self._in_text = False
        if name in _HIDDEN:
            self._hidden -= 1
        elif self._hidden:
            return
        elif name == "style":
            self._style = None
        elif self._rows and name in ("p", "tc"):
            self._runs.append(" " if name == "p" else "\t")
        elif name in ("p", "tr"):
            self._rows -= name == "tr"
            text = "" if self._is_contents and name == "p" else "".join(self._runs)
            if name == "tr":
                text = text.replace(" \t", "\t").removesuffix("\t")
            is_bold = not self._has_regular
            self.paragraphs.append(Paragraph(text, self._is_heading and name == "p", is_bold and name == "p"))
            self._runs, self._is_heading, self._is_contents, self._has_regular = [], False, False, False
            check_count(len(self.paragraphs), limits.TEXT_FILE_LINES, "lines")
