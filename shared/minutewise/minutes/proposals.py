"""Which entities are worth teaching, to the glossary or to a recogniser."""

from collections.abc import Iterable

from minutewise.language.lexicon import usual_tag
from minutewise.language.rarity import UNKNOWN, rarity, surprisals
from minutewise.names import Entry

RARE = 6.0
"""One in a million words of English. A glossary's mishearings always apply, so we propose no commoner phrase."""


def is_name(name: str) -> bool:
    """Whether it has an acronym, or a word that is no ordinary English. A recogniser knows the others well enough."""
    return any(map(_is_name_word, name.split()))


def _is_name_word(word: str) -> bool:
    if any(map(str.isupper, word[1:])):
        return True
    is_ordinary = usual_tag(word.lower()) or usual_tag(word.lower().removesuffix("s"))
    return not is_ordinary and (not word.islower() or rarity(word) == UNKNOWN)


def propose(name: str, heard_as: Iterable[str]) -> Entry | None:
    """A line for the glossary, if a name was misheard as something that nobody means.

    An ordinary word is not proposed: "resistors" may be "transistors" once, but not always.
    A mishearing that keeps one of the name's words is left to the entity of the other word.
    """
    words, phrases = set(name.lower().split()), (heard.lower().split() for heard in heard_as)
    unlikely = [" ".join(heard) for heard in phrases if words.isdisjoint(heard) and _surprisal(heard) >= RARE]
    return Entry(name, tuple(dict.fromkeys(unlikely))) if unlikely and is_name(name) else None


def _surprisal(words: list[str]) -> float:
    return float(surprisals(zip(words, ["", *words], strict=False)).sum())
