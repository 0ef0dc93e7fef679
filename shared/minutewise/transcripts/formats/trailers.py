"""Turns that end with their time, as in `Ana: The oven is cold. [0:12]` or `The oven is cold. (Ana, 0:12)`."""

import re
from collections import Counter
from itertools import pairwise

from minutewise.transcripts.formats.stamps import MAY_HOLD_TIME, STAMP, rise
from minutewise.transcripts.formats.turn_headers import PUNCTUATION, Header
from minutewise.transcripts.speakers import could_be_name, looks_like_name
from minutewise.transcripts.text import SENTENCE_ENDS, speaking_seconds
from minutewise.transcripts.times import seconds

_TRAILER = rf"{STAMP}(?:-\d(?=#))?(?P<after>\D.{{0,60}})?$"
_LABEL_BEFORE = r"(?:\s[-–—|~]{1,2}\s?|\s?[\[(<]|\t)([^-–—|~\[(<\t][^–—|~\[(<\t]{0,60})$"
_AROUND = PUNCTUATION + "])>}】）"


def split_trailers(lines: list[str]) -> tuple[list[str], list[Header]]:
    """The lines with each trailer on one of its own, and those as headers. No headers where too few lines have one."""
    if not any(map(_trailer, lines[:200])):
        return lines, []
    found = {n: parts for n, line in enumerate(lines) if (parts := _trailer(line))}
    if len(found) < max(2 + (len(lines) > 2), len(lines) / 8) or not rise(
        [seconds(match["start"]) for _, match in found.values()]
    ):
        return lines, []
    # The same words before every time, as in "Start: 0:12", are a label and no speech.
    if len({speech for speech, _ in found.values()}) <= len(found) / 3:
        return lines, []
    labels = {n: _label(speech, match) for n, (speech, match) in found.items()}
    counts = Counter(name for _, name in labels.values() if could_be_name(name))
    is_named = sum(n for name, n in counts.items() if n > 1 or looks_like_name(name)) >= 0.7 * len(found)
    split: list[str] = []
    headers = []
    for n, line in enumerate(lines):
        if n in found and (is_named or not (found[n][1]["after"] or "").strip(_AROUND)):
            speech, name = labels[n] if is_named and labels[n][1] in counts else (found[n][0], None)
            split.append(speech)
            headers.append(Header(len(split), len(split), found[n][1]["start"], found[n][1]["end"], name))
        split.append(line)
    return (split, headers) if len(headers) > len(found) / 2 else (lines, [])


def _trailer(line: str) -> tuple[str, re.Match[str]] | None:
    tail = max(0, len(line) - 120)
    if not MAY_HOLD_TIME.search(line, tail):
        return None
    # Speech may mention a time just before its own.
    stamps = list(re.compile(STAMP).finditer(line, tail))
    if not stamps or not (match := re.compile(_TRAILER).match(line, stamps[-1].start())):
        return None
    speech = line[: match.start()].rstrip(PUNCTUATION)
    is_set_off = line[len(speech) : match.start()] not in (" ", ": ") or (match["after"] or " ")[0] in "])"
    return (
        (speech, match)
        if speech and (is_set_off or speech.endswith(SENTENCE_ENDS) or match["start"].count(":") > 1)
        else None
    )


def _label(speech: str, match: re.Match[str]) -> tuple[str, str]:
    """The speech and the label, if the trailer holds one on either side of its time."""
    if after := (match["after"] or "").strip(_AROUND):
        return speech, after
    before = re.compile(_LABEL_BEFORE).search(speech, max(0, len(speech) - 70))
    return (speech[: before.start()], before[1].strip(_AROUND)) if before else (speech, "")


def as_ends(starts: list[float], texts: list[str]) -> bool:
    """Whether the step from one time to the next fits the turn after it far better than the turn before."""
    steps, lengths = [b - a for a, b in pairwise(starts)], list(map(speaking_seconds, texts))
    before, after = (sum(abs(a - b) for a, b in zip(steps, turns, strict=False)) for turns in (lengths, lengths[1:]))
    return len(steps) > 2 and after < 0.6 * before and starts[0] > lengths[0] / 2
