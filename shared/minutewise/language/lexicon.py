"""What two of TextBlob's data files know of an English word: its usual part of speech, and how common it is.

Importing TextBlob would load all of nltk. Its files are sorted, so a binary search also spares the making of a dict.
"""

import functools
import importlib.util
import math
from bisect import bisect_left
from pathlib import Path


def usual_tag(word: str) -> str | None:
    """The commonest Penn Treebank tag of the word in just this case, by the lexicon of Brill's tagger."""
    return _look_up("en-lexicon.txt", word)


def log_frequency(word: str) -> float:
    """The logarithm of how often a word in lower case stands in a million words of books; 0 if it never does."""
    return math.log1p(int(_look_up("en-spelling.txt", word) or 0))


def _look_up(file: str, word: str) -> str | None:
    lines, key = _lines(file), f"{word} ".encode(errors="replace")
    line = lines[bisect_left(lines, key, hi=len(lines) - 1)]
    return line[len(key) :].decode() if line.startswith(key) else None


@functools.cache
def _lines(file: str) -> list[bytes]:
    package = importlib.util.find_spec("textblob")
    assert package and package.origin
    lines = (Path(package.origin).parent / "en" / file).read_bytes().splitlines()
    return lines[next(number for number, line in enumerate(lines) if not line.startswith(b";;;")) :]
