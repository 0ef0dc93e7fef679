"""The label between a turn's time and its speech, behind whatever separator the document keeps to."""

import re
from collections import Counter

from minutewise.transcripts.formats.chat import senders
from minutewise.transcripts.formats.turn_headers import Header, with_marks_between
from minutewise.transcripts.speakers import could_be_name, is_display_name, looks_like_name

_NICK = r"<[@+ ]?([^<>\s/][^<>]{0,60})>:?"
_SEPARATORS = (
    r"([^\t]{1,160}?)\s*(?::(?!\S)|：)",
    _NICK,
    r"([^\t]{1,80})\t",
    r"[\[(]?([^\[\]()]{1,80})[\])](?!\S)",
    r"(.{1,80}?)(?:\s[-–—|•·]|\s?>>?)\s",
    r"(.{1,80}?)\s\s",
    r"(?i)((?:speaker|spk)[ _]?\w{1,2})\s",
)


def with_labels(headers: list[Header]) -> tuple[list[Header], bool]:
    """The headers with their names, if most have one, and whether they are those of a chat."""
    inline = [header for header in headers if header.speech]
    for separator in _SEPARATORS if inline and not any(header.name for header in headers) else ():
        find = re.compile(separator).match
        # An IRC log also has a line for each who comes or goes.
        least = 0.3 if separator == _NICK else 0.7
        if sum(bool(find(header.speech)) for header in inline[:200]) < least * len(inline[:200]):
            continue
        matches = {header.first_line: match for header in inline if (match := find(header.speech)) and match[1].strip()}
        # Zoom's cloud recordings put a tab after the colon.
        tabbed = {n: match for n, match in matches.items() if match.string.startswith(":\t", match.end() - 1)}
        matches = tabbed if (has_tabs := len(tabbed) > len(matches) / 2) else matches
        labels = [match[1].strip() for match in matches.values()]
        addressed = senders(labels)
        if not (names := addressed or _names(labels, is_chat=has_tabs or separator == _NICK)):
            continue
        named, others = [], []
        for header in headers:
            if (match := matches.get(header.first_line)) and (name := names.get(match[1].strip())):
                named.append(header._replace(name=name, speech=header.speech[match.end() :].strip()))
            elif not (addressed or has_tabs):
                others.append(header._replace(speech="") if separator == _NICK else header)
        is_chat = bool(addressed) or separator == _NICK or has_tabs
        # In a chat, a pasted line may begin with a time as well.
        return with_marks_between(named, others) if is_chat else sorted(named + others), is_chat
    return headers, False


def _names(labels: list[str], *, is_chat: bool) -> dict[str, str]:
    counts = Counter(labels)
    sure = sum(n for label, n in counts.items() if looks_like_name(label) or (n > 1 and could_be_name(label)))
    if sure < 0.6 * len(labels) and not is_chat:
        return {}
    return {label: label for label, n in counts.items() if is_chat or could_be_name(label) or is_display_name(label, n)}
