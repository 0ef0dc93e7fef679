"""Which entities are worth teaching, to the glossary or to a recogniser."""

from collections.abc import Iterable

from minutewise.language.rarity import UNKNOWN, rarity, surprisals
from minutewise.names import Entry

RARE = 6.0
"""One in a million words of English. A glossary's mishearings always apply, so we propose no commoner phrase."""


def is_name(name: str, least_rarity: float = RARE) -> bool:
    """Whether it has a capital or a rare word. A recogniser knows the other words well enough."""
    return not name.islower() or any(rarity(word) >= least_rarity for word in name.split())


def propose(name: str, heard_as: Iterable[str]) -> Entry | None:
    """A line for the glossary, if a name was misheard as something that nobody means.

    A word of the dictionary is not proposed: "resistors" may be "transistors" once, but not always.
    A mishearing that keeps one of the name's words is left to the entity of the other word.
    """
    words, phrases = set(name.lower().split()), (heard.lower().split() for heard in heard_as)
    unlikely = [" ".join(heard) for heard in phrases if words.isdisjoint(heard) and _surprisal(heard) >= RARE]
    return Entry(name, tuple(dict.fromkeys(unlikely))) if unlikely and is_name(name, UNKNOWN) else None


def _surprisal(words: list[str]) -> float:
    return float(surprisals(zip(words, ["", *words], strict=False)).sum())
