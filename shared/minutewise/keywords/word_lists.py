"""The user's own words: a stop list, words to ignore, and a glossary of terms to keep whole."""

import functools
import re
from collections.abc import Collection

from minutewise.language import Language, Token
from minutewise.language.model import COMMA, END, FULL_SIZE
from minutewise.language.spelling import folded
from minutewise.names.known import of_glossary


@functools.lru_cache(16)
def with_stop_words(language: Language, stop_words: frozenset[str]) -> Language:
    return language.with_stop_words(frozenset(map(folded, stop_words)))


@functools.lru_cache(16)
def word_lists(language: Language, ignore: frozenset[str], glossary: frozenset[str]) -> "WordLists":
    return WordLists(language, ignore, [entry.name for entry in of_glossary(glossary).entries])


class WordLists:
    """The words to ignore and the glossary, indexed so that their length costs an interval nothing."""

    def __init__(self, language: Language, ignore: Collection[str], glossary: Collection[str]) -> None:
        self._ignored = {tuple(word.term for word in _said(language, entry)) for entry in ignore}
        self._ignored_openings = {terms[: end + 1] for terms in self._ignored for end in range(len(terms))}
        self._entries: dict[str, tuple[Token, list[Token]]] = {}
        for entry in sorted(glossary):
            if said := _said(language, entry):
                letters = "".join(_letters(word.text) for word in said)
                term = said[0].term if len(said) == 1 else language.stem(letters)
                self._entries[letters] = Token(entry, term, "content", True, "noun", FULL_SIZE), said
        self._openings = {letters[: end + 1] for letters in self._entries for end in range(len(letters))}

    def apply(self, tokens: list[Token]) -> list[Token]:
        """The words with each glossary term as one word, and a comma in place of whatever is ignored."""
        result, position = [], 0
        while position < len(tokens):
            length, word = self._glossary_term(tokens, position)
            ignored = self._ignored_length(tokens, position)
            # The longer match wins, so that ignoring "Acme" spares the glossary's "Acme Cloud".
            result.append(COMMA if ignored >= length else word)
            position += max(length, ignored)
        return result

    def _glossary_term(self, tokens: list[Token], start: int) -> tuple[int, Token]:
        """The longest term that starts here, whatever its spaces, hyphens and case, and how many words it takes."""
        found, letters, end = (1, tokens[start]), "", start
        while not tokens[end].ends_sentence:
            letters += _letters(tokens[end].text)
            end += 1
            entry = self._entries.get(letters) or self._entries.get(letters.removesuffix("s"))
            if entry and _may_mean(tokens[start:end], entry[1]):
                found = end - start, entry[0]
            if letters not in self._openings:
                break
        return found

    def _ignored_length(self, tokens: list[Token], start: int) -> int:
        length, end = 0, start
        terms: tuple[str, ...] = ()
        while tokens[end] is not END and (terms := (*terms, tokens[end].term)) in self._ignored_openings:
            end += 1
            if terms in self._ignored:
                length = len(terms)
        return length


def _said(language: Language, entry: str) -> list[Token]:
    """An entry's words, without the punctuation around them."""
    tokens = language.tokenise([entry])
    positions = [position for position, word in enumerate(tokens) if word.term]
    return tokens[positions[0] : positions[-1] + 1] if positions else []


@functools.lru_cache(50_000)
def _letters(text: str) -> str:
    return re.sub(r"(?<=.)[._/-]", "", folded(text))


def _may_mean(heard: list[Token], entry: list[Token]) -> bool:
    """Whether words with an entry's letters are that entry: "go" is not "Go", nor "no table" "Notable"."""
    if not any(word.kind in ("content", "number") for word in heard):
        return [word.text for word in heard] == [word.text for word in entry]
    return len(heard) <= len(entry) or not any(word.kind == "stop" and len(word.text) > 1 for word in heard)
