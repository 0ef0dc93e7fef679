"""What recognisers and captioners write besides speech."""

import functools
import re

_SOUNDS = (
    "applause|audio|background|beep|breath|chatter|chuckl|clap|clears|cough|cross.?talk|foreign|groan|inaudible|indiscern"
    "|indistinct|laugh|mumbl|music|noise|overlap|pause|ring|sigh|silence|sneez|static|unclear|unintelligible"
    "|笑|拍手|咳|沈黙|雑音|音楽|不明|聞き取|聴取不能"
)

# No marker reaches past its utterance, which ends at a NUL. The patterns stand apart, each under the character that
# opens it, because looking for a character is many times quicker than trying a pattern at every place.
_PATTERNS = {
    "{": r"\{[^{}\0]{0,80}\}",
    "[": r"\[[^\[\]\0]{0,80}\]",
    "［": r"［[^［］\0]{0,80}］",
    "<": r"</?[^\W\d][^<>\0]{0,80}>",
    "@": r"@(?<!\w@)\w{1,20}@",
    "%": r"%(?<!\w%)[A-Za-z]{2,20}\b",
    # Any aside that is the whole utterance, such as "(door slams)", and a sound anywhere.
    "(": r"\((?:(?<=^\()|(?<=\0 \())[^()\0]{1,40}\)(?= \0|$)"
    rf"|\([^()\0]{{0,20}}?\b(?i:{_SOUNDS})[^()\0]{{0,20}}\)",
    "（": rf"（[^（）\0]{{0,4}}?(?i:{_SOUNDS})[^（）\0]{{0,10}}）",
    "*": rf"\*(?:\w{{1,20}} )?(?i:{_SOUNDS})[\w ]{{0,20}}\*",
    "♪": rf"♪ ?(?i:{_SOUNDS})[\w ]{{0,20}}♪",
}
_compiled = functools.cache(re.compile)


def without_markers(text: str) -> str:
    """The text with spaces in place of markers such as `[inaudible]`, so that every word keeps its offset."""
    for opening, pattern in _PATTERNS.items():
        if opening in text:
            text = _compiled(pattern).sub(_blank, text)
    return text


def _blank(marker: re.Match[str]) -> str:
    return " " * len(marker[0])
