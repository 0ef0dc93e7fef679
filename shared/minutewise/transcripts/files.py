"""Opens a file's bytes as text, or says what else they are."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from minutewise import limits
from minutewise.transcripts.model import TranscriptError, check_count
from minutewise.transcripts.text import visible

if TYPE_CHECKING:
    from minutewise.transcripts.word import Paragraph

# What transcripts and minutes are saved as. Files that are mostly something else, such as .log and .xml, are left
# out, although reading goes by content alone.
_SUFFIXES = "vtt webvtt srt sbv ttml dfxp ass ssa stm ctm txt text md markdown docx csv tsv json jsonl ndjson json3"
EXTENSIONS = frozenset(f".{suffix}" for suffix in _SUFFIXES.split())

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]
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
_MARKDOWN = r"^#{1,6} +|\*\*|\{#[^{}]{1,80}\}$|^[*_](?=\w)|(?<=[.:])[*_]$|\\(?=[^\w\s])|^```\w*$"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_PART = rb"\[Content_Types\]|\[trash\]|_rels/|word/|xl/|docProps/|docMetadata/|customXml/"
_OTHER_MARKUP = {
    r"\{\\rtf": "a Rich Text file",
    r"<(?:\?xml|!doctype|html|head|body|tt[\s>:]|transcript>|timedtext|sami>)": "HTML or XML",
    r"\[Script Info\]|Scenarist_SCC": "a subtitle format that is not supported",
}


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
    def plain_lines(self) -> list[str]:
        """Google Docs exports a transcript as Markdown, with names in bold and times as headings."""
        return [
            re.sub(_MARKDOWN, "", line).strip() if "**" in line or "\\" in line or line[:1] in "#*_`" else line
            for line in self.lines
        ]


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
        raise TranscriptError("This is not text, or is UTF-16 without a byte order mark; save it as UTF-8 text.")
    text = text.replace("\r\n", "\n")
    for line_break in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(line_break, "\n")
    check_count(text.count("\n"), limits.TEXT_FILE_LINES, "lines")
    text = visible(text)
    for signature, kind in _OTHER_MARKUP.items():
        if re.match(rf"\s*+(?:{signature})", text, re.I):
            raise TranscriptError(f"This is {kind}; {_SAVE_AS_TEXT}")
    return text


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    check_signature(data)
    # The defaults take punctuation for noise, and in their few short samples "Let’s" passes for Shift JIS.
    matches = from_bytes(data, steps=1, chunk_size=65536, threshold=1.0, cp_isolation=_ENCODINGS)
    # Its own ranking garbles valid UTF-8 that mixes scripts, such as English speech with Japanese names.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise TranscriptError("This is not text in UTF-8, UTF-16, Windows-1252 or Shift JIS; save it as UTF-8 text.")
    return str(match)
