"""Text as every reader needs it: cleaned, measured and cut."""

import re
import unicodedata
from collections.abc import Iterator

SECONDS_PER_WORD = 0.4
CHARACTERS_PER_UNSPACED_WORD = 2.5
PIECE_SECONDS = 15

# Thai, Japanese and Chinese put no spaces between words. A pattern with these ranges is slow to compile, so each
# is left until text needs it.
UNSPACED = "\u0e00-\u0e7f\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f"
LONGEST_TITLE = 100
SENTENCE_ENDS = (".", "?", "!", "…", "。", "？", "！", '."', '?"', '!"', ".”", "?”", "!”")

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
    # The rest of a terminal's colour code.
    r"(?:(?<=\x1b)\[[\d;]{0,20}m)?"
)
_TAG = re.compile(
    r"</?(?:[bciuvp]|br|em|strong|font|span|lang|ruby|rt|\d[\d:.]+)(?:[\s./][^<>]{0,200})?>|\{\\[^{}]{1,80}\}", re.I
)
# A line of a table of contents: nothing but a link to a heading.
CONTENTS_ENTRY = r"[ \t]*+(?:[-*+] |\d{1,3}\. )?\[[^\[\]\n]{1,200}\]\(#[^()\s]{0,200}\) *+"
_IMAGE = r"!\[[^\[\]]{0,300}\]\([^()]*+\)(?:\{[^{}]{0,200}\})?"
_LINK = r"\[([^\[\]]{0,300})\]\((?:\w{1,10}:|[#./])(?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"]{0,200}\")?\)"
_EMPHASIS = r"(?<![\w*/])(\*|__?|`)(?=[^\s*_`])([^*_`]{1,200})(?<! )\1(?![\w*/])"
_MARKDOWN = (
    r"^[-*_=]{3,}+$|^#{1,6} +|^> |\*\*|\{#[^{}]{1,80}\}$|^[*_](?=\w)|(?<=[.:])[*_]$|\\(?![\w\s])|^```\w*$|^&nbsp;$"
)
# A sentence, or as much of an endless one as fits in a piece.
_SENTENCE = re.compile(r"(?s).{1,240}?(?:[.?!…][\"”’)]?\s|[。？！][」』]?|\Z)|.{1,240}[\s、]|.{1,80}")


def visible(text: str) -> str:
    """Composes accents, makes no-break spaces plain, and drops controls, direction marks and lone surrogates."""
    text = _INVISIBLE.sub("", text).replace("\xa0", " ")
    if unicodedata.is_normalized("NFC", text):
        return text
    # In pieces, because composing is quadratic in a run of accents.
    return re.sub(r"(?s).{1,200}\S{0,200}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def one_line(text: str) -> str:
    """Joins lines with single spaces, or with none in a script that uses none."""
    if not text.isprintable():
        text = visible(re.sub(r"[\x0b\x0c\x85]", " ", text))
        if not text.isascii():
            lines = "\n".join(filter(None, map(str.strip, text.split("\n"))))
            text = re.sub(f"(?<=[{UNSPACED}])\n(?=[{UNSPACED}])", "", lines)
    elif not text.isascii():
        text = visible(text)
    return " ".join(text.split())


def without_tags(text: str) -> str:
    """Drops caption and HTML styling. Other angle brackets, as in `<unk>` or `a < b`, are speech."""
    return (
        _TAG.sub(lambda tag: " " if tag[0][:3].lower() == "<br" else "", text) if "<" in text or "{" in text else text
    )


def without_comments(text: str) -> str:
    """Drops HTML comments, but not their line breaks, so that messages name the right line."""
    first, *others = text.split("<!--")
    parts = (other.partition("-->") for other in others)
    return first + "".join("\n" * inside.count("\n") + rest if end else f"<!--{inside}" for inside, end, rest in parts)


def without_markdown(line: str) -> str:
    if "](" in line:
        line = "" if re.fullmatch(CONTENTS_ENTRY, line) else re.sub(_LINK, r"\1", re.sub(_IMAGE, "", line)).strip()
    if "*" in line or "_" in line or "`" in line:
        line = re.sub(_EMPHASIS, r"\2", line)
    return re.sub(_MARKDOWN, "", line).strip() if line[:1] in "#*_`-=>&" or "**" in line or "\\" in line else line


def is_title(text: str) -> bool:
    """Whether the text could be a title: one short line that is no sentence."""
    return 0 < len(text) <= LONGEST_TITLE and "\n" not in text and not text.endswith((".", "。"))


def speaking_seconds(text: str) -> float:
    """How long the text takes to say, at 150 words a minute."""
    if text.isascii():
        return len(text.split()) * SECONDS_PER_WORD
    spaced, runs = re.subn(f"[{UNSPACED}]+", " ", text)
    unspaced = len(text) - len(spaced) + runs
    return (len(spaced.split()) + unspaced / CHARACTERS_PER_UNSPACED_WORD) * SECONDS_PER_WORD


def pieces(text: str) -> Iterator[str]:
    """Cuts text between sentences into pieces of about fifteen seconds."""
    start, seconds = 0, 0.0
    for sentence in _SENTENCE.finditer(text):
        length = speaking_seconds(sentence[0])
        if seconds and length and seconds + length > PIECE_SECONDS:
            yield text[start : sentence.start()].strip()
            start, seconds = sentence.start(), 0.0
        seconds += length
    yield text[start:].strip()
