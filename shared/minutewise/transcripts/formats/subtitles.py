"""Subtitles with a markup of their own: TTML and YouTube's XML, and SubStation Alpha."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from minutewise import limits
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.caption_text import Caption, cues_of
from minutewise.transcripts.model import MOST_CUES, Draft, TranscriptError, check_count
from minutewise.transcripts.times import MILLISECOND, seconds

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_XML = r"\s*+(?:<\?.{0,200}?\?>\s*+|<!--(?s:.{0,2000}?)-->\s*+){0,5}<(?:\w+:)?(?:tt|transcript|timedtext)[\s>]"
_TIMES = ("begin", "end", "dur", "start", "t", "d")
_OTHER_MARKUP = {
    r"\{\\rtf": "a Rich Text file",
    r"<(?:\?xml|!doctype|html|head|body|sami>)": "HTML or XML",
    r"Scenarist_SCC": "a subtitle format that is not supported",
}


def read_markup(document: Document) -> Draft | None:
    text = document.text
    if re.match(_XML, text):
        return _read_xml(text)
    if re.match(r"(?i)\s*+\[Script Info\]", text):
        return _read_substation(text)
    for signature, kind in _OTHER_MARKUP.items():
        if re.match(rf"\s*+(?:{signature})", text, re.I):
            raise TranscriptError(f"This is {kind}; export the transcript as .vtt, .docx or plain text.")
    return None


def _read_substation(text: str) -> Draft:
    from pysubs2 import SSAFile

    check_count(text.count("\nDialogue:"), MOST_CUES, "cues")
    try:
        events = [event for event in SSAFile.from_string(text, "ass") if event.is_text]
    except (LookupError, TypeError, ValueError) as error:
        raise TranscriptError("These subtitles have a damaged Dialogue line; export them again.") from error
    captions = [Caption(e.start / 1000, e.end / 1000, e.name or None, e.plaintext.split("\n")) for e in events]
    return Draft("ass", cues_of(captions))


def _read_xml(text: str) -> Draft:
    """pysubs2 reads neither TTML's frames and ticks nor its speakers."""
    from xml.etree.ElementTree import ParseError, fromstring

    check_count(text.count("<") + text.count("=") // 2, limits.DOCX_TAGS // 2, "XML tags")
    try:
        # No entity can be declared, since the root element comes before any document type.
        root = fromstring(text.lstrip())
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
        agents = {agent.get("id"): "".join(agent.itertext()).strip() for agent in root.iter("agent")}
        captions = [c._replace(speaker=agents.get(c.speaker) or c.speaker) for c in _captions(root, root, 0.0, None)]
    except ParseError as error:
        raise TranscriptError(f"This XML is cut off or damaged at line {error.position[0]}; export it again.") from None
    except (ArithmeticError, RecursionError, ValueError) as error:
        raise TranscriptError("These subtitles have a time that cannot be read; export them as .vtt.") from error
    if not captions and any(
        map(str.strip, (text for child in root if child.tag != "head" for text in child.itertext()))
    ):
        raise TranscriptError("This XML has text but no timed captions; export the transcript as .vtt.")
    return Draft("ttml" if root.tag == "tt" else "youtube", cues_of(captions))


def _captions(element: "Element", root: "Element", offset: float, agent: str | None) -> Iterator[Caption]:
    """An element's times count from its parent's start. YouTube has `start`, or `t` and `d` in milliseconds."""
    agent = element.get("agent", agent)
    unit = MILLISECOND if root.tag == "timedtext" else 1
    times = {name: _time(element.attrib[name], root) * unit for name in _TIMES if name in element.attrib}
    start = offset + times.get("begin", times.get("start", times.get("t", 0)))
    # A paragraph may leave its times to the spans in it.
    if element.tag in ("p", "text", "span") and (times or not any("begin" in child.attrib for child in element)):
        length = times.get("dur", times.get("d"))
        end = offset + times["end"] if "end" in times else None if length is None else start + length
        yield Caption(start, end, agent, [" ".join(line.split()) for line in _text(element).split("\0")])
    elif element.tag != "head":
        for child in element:
            yield from _captions(child, root, start, agent)


def _text(element: "Element") -> str:
    inner = ("\0" * (child.tag == "br") + _text(child) + (child.tail or "") for child in element)
    return "" if element.tag == "metadata" else (element.text or "") + "".join(inner)


def _time(written: str, root: "Element") -> float:
    frame_rate = float(root.get("frameRate", 30))
    if written.endswith(("t", "f")):
        return float(written[:-1]) / (frame_rate if written[-1] == "f" else float(root.get("tickRate", 1)))
    if written.count(":") == 3:
        clock, _, frames = written.rpartition(":")
        return seconds(clock) + float(frames) / frame_rate
    return seconds(written)
