"""Rolling captions show the same words in cue after cue; this keeps each word's first showing."""

import re
from itertools import pairwise

from minutewise.transcripts.model import Cue
from minutewise.transcripts.text import UNSPACED

# The lines that are on screen together.
Screen = list[Cue]

_SAMPLE = 400
_MOST_LINES = 8
_MOST_WORDS = 400
_ASCII_WORD = r"\w+(?:'\w+)?"
_WORD = f"(?=\\w)[{UNSPACED}]|[^\\W{UNSPACED}]+(?:['’]\\w+)?"


def unroll(screens: list[Screen], *, known_to_roll: bool = False) -> list[Screen]:
    """People repeat themselves too, so nothing is dropped unless the file as a whole rolls."""
    pairs = [(a, b) for a, b in pairwise(screens[:_SAMPLE]) if a and b]
    changed = [(a, b) for a, b in pairs if _lines(a) != _lines(b)]
    by_line = sum(_shared_lines(a, b) > 0 for a, b in changed)
    by_word = sum(_shared_words(a, b) > 0 for a, b in changed)
    rolled = max(by_line, by_word)
    lone_roll = rolled == 1 and any(_shared_words(a, b) > 3 or (_shared_lines(a, b) and len(a) > 1) for a, b in changed)
    if not known_to_roll and (rolled < 0.3 * len(changed) or (rolled < 2 and not lone_roll)):
        return screens
    if by_line >= 0.8 * by_word:
        return screens[:1] + [b[_shared_lines(a, b) :] for a, b in pairwise(screens)]
    return screens[:1] + [_after_words(b, _shared_words(a, b)) for a, b in pairwise(screens)]


def _lines(screen: Screen) -> list[str]:
    return [line.text for line in screen]


def _shared_lines(before: Screen, after: Screen) -> int:
    old, new = before[-_MOST_LINES:], after[:_MOST_LINES]
    for count in range(min(len(old), len(new)), 0, -1):
        if _lines(old[-count:]) == _lines(new[:count]) and not _other_speaker(old[-count], new[0]):
            return count
    return 0


def _other_speaker(old: Cue, new: Cue) -> bool:
    return bool(old.speaker and new.speaker and old.speaker != new.speaker)


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(_ASCII_WORD if text.isascii() else _WORD, text)]


def _shared_words(before: Screen, after: Screen) -> int:
    """How many words end one screen and begin the next. One word alone is chance, unless it was the whole screen."""
    if not before or not after or (_other_speaker(before[0], after[0]) and _other_speaker(before[-1], after[0])):
        return 0
    old = _words(" ".join(_lines(before))[-8 * _MOST_WORDS :])[-_MOST_WORDS:]
    new = _words(" ".join(_lines(after))[: 8 * _MOST_WORDS])
    least = 2 if before[-1].text.isascii() or " " in before[-1].text else 4
    for count in range(min(len(old), len(new)), 0, -1):
        if old[-count] == new[0] and old[-count:] == new[:count]:
            grows = count == len(old) and not before[-1].text.endswith((".", "?", "!", "。"))
            return count if count >= least or grows else 0
    return 0


def _after_words(screen: Screen, count: int) -> Screen:
    kept = []
    for line in screen:
        text = line.text
        if count:
            ends = [word.end() for word in re.finditer(_WORD, text[: 8 * _MOST_WORDS])]
            text = text[ends[count - 1] :].lstrip(" .,?!;:。、？！") if count <= len(ends) else ""
            count = max(0, count - len(ends))
        if text:
            kept.append(Cue(line.start, line.end, line.speaker, text))
    return kept
