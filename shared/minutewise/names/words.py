"""The words of an interval or of a name, in the form in which they are compared."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minutewise.language import Language, Token
from minutewise.language.spelling import folded

_POSSESSIVE = re.compile(r"(?i)(?<=\w)['’ʼ]s$")
_NO_LETTER = re.compile(r"[-_.'/,:·]")
# A name may have been heard across these, but not across a marker such as "[laughter]".
_WITHIN_A_NAME = re.compile(r"[\s,.&・‐‑-]{0,3}")


class Word(NamedTuple):
    """`written` stands at `start` in the text numbered `utterance`, and `gap` between it and the word before.

    `spelling` is in lower case, and `letters` is that without punctuation.
    """

    token: Token
    written: str
    spelling: str
    letters: str
    gap: str
    utterance: int
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.written)


class Found(NamedTuple):
    """`name` belongs in place of `words[first:stop]`."""

    first: int
    stop: int
    name: str
    confidence: float


def words_of(texts: Sequence[str], language: Language) -> list[Word]:
    """A possessive's 's is a word of its own, so that it outlasts the correction of the name before it."""
    words = []
    for number, text in enumerate(texts):
        last = 0
        for token, start, end in language.locate(text, split_hyphens=True):
            for written, spelling, letters in _parts(text[start:end], token.kind == "content"):
                words.append(Word(token, written, spelling, letters, text[last:start], number, start))
                last = start = start + len(written)
    return words


def continues(before: Word, word: Word) -> bool:
    """Whether one name could stand in place of both words."""
    return word.utterance == before.utterance and (word.gap == " " or bool(_WITHIN_A_NAME.fullmatch(word.gap)))


def stops_from(words: Sequence[Word], first: int) -> Iterator[int]:
    """The end of each run of words from `first` that one name could replace, the shortest first."""
    stop = first + 1
    yield stop
    while stop < len(words) and continues(words[stop - 1], words[stop]):
        stop += 1
        yield stop


@functools.lru_cache(50_000)
def _parts(written: str, is_content: bool) -> tuple[tuple[str, str, str], ...]:
    cut = _POSSESSIVE.search(written) if is_content else None
    parts = (written[: cut.start()], cut[0]) if cut else (written,)
    return tuple((part, folded(part), _NO_LETTER.sub("", folded(part))) for part in parts)
