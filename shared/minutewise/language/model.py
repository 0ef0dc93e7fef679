"""The analyser: each language turns text into the same kind of token, for every feature."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["content", "stop", "filler", "number", "punctuation"]

# What a word can be, out of context. Of two parts of speech, the commoner stands first.
WordClass = Literal[
    "noun",
    "plural",
    "noun or verb",  # "control"
    "plural or verb",  # "costs"
    "verb or noun",  # "update"
    "verb or plural",  # "builds"
    "adjective",
    "gerund",
    "participle",
    "adverb",
    "determiner",
    "preposition",
    "auxiliary",
    "subject",  # or whatever else a verb follows: "we", "to", "should"
    "relative",  # "that", "which"
    "object",  # "them"
    "other",
    "unknown",  # a content word of a language that has no tagger
]

# Letters beyond these make a word no more informative.
FULL_SIZE = 10

_HYPHEN_BETWEEN_LETTERS = re.compile(r"[-‐‑](?<=[^\W\d].)(?=[^\W\d])")


# Tokens are shared and never changed, but a frozen dataclass takes five times as long to make.
@dataclass(slots=True, eq=False)
class Token:
    """A word or a punctuation mark. "COVID-19", "R&D" and the spelt-out "l. c. d." are one token each.

    `text` is spelt as a keyword would show it, and `term` is the stem that its other forms share. Only a candidate can
    become a keyword. `size` is its length up to FULL_SIZE, which an acronym always has. Japanese has a `reading`.
    An English function word that shows what its sentence does has that `wording`, such as "plan".
    """

    text: str
    term: str
    kind: Kind
    is_candidate: bool = False
    word_class: WordClass = "other"
    size: int = 0
    ends_sentence: bool = False
    reading: str = ""
    wording: str = ""

    @property
    def is_content(self) -> bool:
        return self.kind == "content"


Located = tuple[Token, int, int]
"""A token, and the offsets at which it starts and ends in its text."""


COMMA = Token(",", "", "punctuation")
FULL_STOP = Token(".", "", "punctuation", ends_sentence=True)
END = Token("\n", "", "punctuation", ends_sentence=True)


class Language(ABC):
    """A language's words. Every method may be called from several threads."""

    name: str
    stop_words: frozenset[str]
    warning: str | None = None

    @abstractmethod
    def stem(self, word: str) -> str:
        """The term of a word: its stem, whatever its case and the way it is spelt out."""

    @abstractmethod
    def tokenise(self, texts: Sequence[str]) -> list[Token]:
        """The words and punctuation of the texts, with END after each. A recogniser's markers are left out."""

    def locate(self, text: str, *, split_hyphens: bool = False) -> list[Located]:
        """The words of `tokenise` with their offsets, and without punctuation.

        Recognisers disagree on "long-term" and "long term", so whatever compares transcripts sets `split_hyphens`.
        A hyphen beside a digit, as in "COVID-19", belongs to the name and stays.
        """
        return self._locate(_HYPHEN_BETWEEN_LETTERS.sub(" ", text) if split_hyphens else text)

    @abstractmethod
    def _locate(self, text: str) -> list[Located]: ...

    def phrase(self, words: Sequence[str]) -> str:
        """The words written one after another."""
        return " ".join(words)

    @abstractmethod
    def with_stop_words(self, stop_words: frozenset[str]) -> "Language":
        """The same language with these stop words, in lower case, in place of its own."""
