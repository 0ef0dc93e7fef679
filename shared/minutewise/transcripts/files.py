"""Opens a file's bytes as text, or says what else they are."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from minutewise import limits
from minutewise.transcripts.dates import date_in_title
from minutewise.transcripts.model import TranscriptError, check_count
from minutewise.transcripts.text import visible, without_comments, without_markdown

if TYPE_CHECKING:
    from minutewise.transcripts.word import Paragraph

# What transcripts and minutes are saved as. Files that are mostly something else, such as .log and .xml, are left
# out, although reading goes by content alone.
_SUFFIXES = "vtt webvtt srt sbv ttml dfxp ass ssa stm ctm txt text md markdown docx csv tsv json jsonl ndjson json3"
EXTENSIONS = frozenset(f".{suffix}" for suffix in _SUFFIXES.split())

# Unicode, and what Windows saves in each region. Every further choice makes a wrong guess likelier.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 "
    "iso8859-2 koi8-r cp932 euc-jp gb18030 big5 cp949"
)
_NOT_TEXT = "This is not text in an encoding that can be read; save it as UTF-8 text."
_RECORDING = "This is audio or video; transcribe it first, for example with Amazon Transcribe or Whisper."
_SAVE_AS_TEXT = "export the transcript as .vtt, .docx or plain text."
_FILE_NAME = r"(?i)(?:\S{1,300}|(?:[~.]{0,2}/|[a-z]:\\).{1,300})\.(?:vtt|srt|sbv|txt|md|docx|json|[ct]sv)"
_SIGNATURES = {
    rb"ID3[\x02-\x04]|\xff[\xfb\xfa\xf3\xf2\xf1\xf9\xe3]|RIFF....(?:WAVE|AVI )|FORM....AIF|OggS\0|fLaC[\0\x80]|#!AMR"
    rb"|\0...(?:ftyp|moov|mdat)|\x1aE\xdf\xa3|0&\xb2u|FLV\x01|\0\0\x01[\xba\xb3]|caff\0": _RECORDING,
    rb"\s{0,9}%PDF-": f"This is a PDF; {_SAVE_AS_TEXT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": f"This is an image; {_SAVE_AS_TEXT}",
    rb"\xd0\xcf\x11\xe0": "This is an old or locked Office file; save it without a password as .docx or CSV.",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\(\xb5/\xfd|.{257}ustar[\0 ][0 ]": (
        "This is a compressed archive; unpack it first."
    ),
}
# YAML or TOML, told from speech between two rules by one of its usual keys.
_USUAL_KEY = r"\n(?i:title|date|created|tags|type|source|author|layout) ?[:=]"
_FRONT_MATTER = rf"(?s)(---|\+\+\+)(?=\n[\w-]+ ?[:=])(?=.{{0,2000}}?{_USUAL_KEY}).{{0,20000}}?\n\1\n"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_PART = rb"\[Content_Types\]|\[trash\]|_rels/|word/|xl/|docProps/|docMetadata/|customXml/"


class Document:
    """A file's content, decoded only as far as a format asks for it."""

    def __init__(self, data: bytes | str) -> None:
        if not isinstance(data, bytes | str) or (isinstance(data, str) and re.fullmatch(_FILE_NAME, data)):
            raise TranscriptError("Give the file's content as bytes or text, or its path to read_transcript.")
        if len(data) > limits.FILE_BYTES:
            megabytes = limits.FILE_BYTES // limits.MEGABYTE
            raise TranscriptError(f"The file is larger than {megabytes} MB; split it into parts.")
        self.data = data

    @cached_property
    def paragraphs(self) -> "list[Paragraph] | None":
        """Those of a Word document."""
        if isinstance(self.data, str) or not self.data.startswith(_ZIP):
            return None
        from minutewise.transcripts.word import paragraphs

        return paragraphs(self.data)

    @cached_property
    def text(self) -> str:
        """With "\\n" between lines, and nothing invisible."""
        if self.paragraphs is not None:
            return _cleaned("\n".join(paragraph.text for paragraph in self.paragraphs))
        return _cleaned(self.data if isinstance(self.data, str) else _decode(self.data))

    @cached_property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.text.split("\n")]

    @cached_property
    def front_matter(self) -> list[str]:
        """Its lines, with the two rules around them."""
        match = re.match(_FRONT_MATTER, self.text)
        return match[0].splitlines() if match else []

    @cached_property
    def plain_lines(self) -> list[str]:
        """The lines without Markdown. Google Docs, for one, exports names in bold and times as headings."""
        lines = [""] * len(self.front_matter) + self.lines[len(self.front_matter) :]
        if "<!--" in self.text:
            lines = without_comments("\n".join(lines)).split("\n")
        return list(map(without_markdown, lines))

    def date_in(self, title_block: list[str]) -> str | None:
        return date_in_title(self.front_matter) or date_in_title(title_block)

    @cached_property
    def headings(self) -> set[str]:
        if self.paragraphs is not None:
            return {paragraph.text.strip() for paragraph in self.paragraphs if paragraph.is_heading}
        return {without_markdown(line) for line in self.lines if line[:1] == "#" and re.match(r"#{1,6} ", line)}


def check_signature(opening: bytes) -> None:
    """Refuses a recording, PDF, image or archive by its first 4 kB, so that the rest need not be fetched."""
    for signature, message in _SIGNATURES.items():
        if re.match(signature, opening, re.S):
            raise TranscriptError(message)
    # A zip's list of files is at its end, but an Office document opens with one of its own parts.
    if opening.startswith(b"PK\x03\x04") and not re.match(_OFFICE_PART, opening[30:60]):
        raise TranscriptError("This archive is not a Word document; unpack it, or export the transcript as .docx.")


def _cleaned(text: str) -> str:
    text = text.rstrip("\0")
    check_count(len(text), limits.TEXT_FILE_CHARACTERS, "characters")
    opening = text[:4096]
    if sum(map(opening.count, "\0\1\2\3\4\5\6\x0e\x0f\x10\x11\x12")) > 2 + len(opening) // 50:
        raise TranscriptError(_NOT_TEXT)
    text = text.replace("\r\n", "\n")
    for line_break in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(line_break, "\n")
    check_count(text.count("\n"), limits.TEXT_FILE_LINES, "lines")
    return visible(text)


def _decode(data: bytes) -> str:
    import chardet

    check_signature(data)
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split(), no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise TranscriptError(_NOT_TEXT)
    return data.decode(encoding, "replace")
