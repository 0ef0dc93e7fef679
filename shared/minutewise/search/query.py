"""A query, the ways in which a document can hold it, and each of those as an FTS5 expression."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minutewise import limits
from minutewise.errors import InputError
from minutewise.language import Language, Token
from minutewise.language.english import ENGLISH
from minutewise.language.english_words import FUNCTION_WORDS
from minutewise.language.japanese import JAPANESE
from minutewise.search.analysis import analyse
from minutewise.search.segment import term_of

Pattern = tuple[Token, ...]

INFLECTED = 0.99
"""The score of the query's words in a row, in other forms than were typed."""

_APART = 0.95
_RESPACED_WORDS = 4
_NUMERALS = {
    "2": "ii", "3": "iii", "4": "iv", "6": "vi", "7": "vii", "8": "viii", "9": "ix",
    "1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth",
    "7th": "seventh", "8th": "eighth", "9th": "ninth", "10th": "tenth",
}  # fmt: skip
_OTHER_NUMERAL = _NUMERALS | {word: digits for digits, word in _NUMERALS.items()}
_JAPANESE = re.compile("[ぁ-ヿ]|^[一-鿿]")


class Spelling(NamedTuple):
    """Words in a row, and the score of a hit on them. Unless they are `literal`, any inflection and spacing will do."""

    text: str
    score: float
    literal: bool = False


@dataclass(frozen=True)
class Clause:
    """One way to hold a query: a spelling from each of the groups. With `on_keyword`, one of them is a keyword."""

    groups: tuple[tuple[Spelling, ...], ...]
    exact: bool
    on_keyword: bool = False

    @property
    def best_score(self) -> float:
        return min(max(spelling.score for spelling in group) for group in self.groups)

    def expression(self, languages: Sequence[Language]) -> str:
        """A query is too short to tell its language, so it is stemmed by the rules of each that the documents have."""
        return _any([self._expression(language) for language in languages])

    def _expression(self, language: Language) -> str:
        groups = [[(one, pattern) for one in group for pattern in patterns(one, language)] for group in self.groups]
        required = [_any([self._phrase(pattern, one.literal) for one, pattern in group]) for group in groups]
        if self.on_keyword:
            terms = (token.term for group in groups for _, pattern in group for token in pattern)
            required.append("keys:" + _any([f'"{term}"' for term in terms]))
        return " AND ".join(required)

    def _phrase(self, pattern: Pattern, literal: bool) -> str:
        """Terms hold no quotation mark, so nothing that is typed can become FTS5's syntax."""
        # A prefix query reads its whole posting lists, which a word that must be a keyword can do without.
        if self.on_keyword and len(self.groups) == len(pattern) == 1:
            return f'keys:"{pattern[0].term}"'
        return " + ".join(f'"{term_of(token)}"' if literal else f'"{token.term}_"*' for token in pattern)


@dataclass(frozen=True)
class Query:
    """`words` must all occur where the whole `text` does not. A query of one word, or in quotes, has none."""

    text: str
    words: tuple[str, ...]
    quoted: bool

    @functools.cached_property
    def exact_clauses(self) -> list[Clause]:
        """Best first: a phrase as typed, then in any inflection, and then its words apart; each on keywords first."""
        tokens = [token for token, _, _ in analyse(self.text, ENGLISH)]
        whole: tuple[tuple[Spelling, ...], ...] = ((Spelling(self.text, INFLECTED),),)
        # "IT" and "U.S." are not every "it" and "us".
        if len(tokens) == 1 and tokens[0].kind == "stop" and self.text.isupper() and len(self.text) > 1:
            return [Clause(whole, exact=True, on_keyword=True)]
        as_typed = ((Spelling(self.text, 1, literal=True),),) if len(tokens) > 1 else ()
        apart = tuple((Spelling(word, _APART),) for word in self.words)
        ways = filter(None, (as_typed, whole, apart))
        return [Clause(groups, True, on_keyword) for groups in ways for on_keyword in (True, False)]


def parse_query(text: str) -> Query:
    """Words in double quotes are sought in that order, and only inflection and spacing are forgiven."""
    if len(text) > limits.QUERY_CHARACTERS:
        raise InputError(f"A query can be at most {limits.QUERY_CHARACTERS} characters long; shorten it.")
    text = text.strip()
    quoted = len(text) > 1 and text[0] in '"“„「' and text[-1] in '"”“」'
    # In a transcript, what stands in brackets is a recogniser's marker and is passed over. In a query it is meant.
    text = re.sub(r"[][(){}<>（）［］\0\ud800-\udfff]", " ", text[1:-1] if quoted else text).strip()
    tokens = analyse(text, JAPANESE if _JAPANESE.search(text) else ENGLISH)
    if not tokens:
        raise InputError("The query holds no word; type a word or phrase to search for.")
    words = tuple(dict.fromkeys(_content_words(text, tokens)))
    return Query(text, () if quoted or words == (text[tokens[0][1] : tokens[-1][2]],) else words, quoted)


@functools.lru_cache(1000)
def patterns(spelling: Spelling, language: Language) -> list[Pattern]:
    """The spelling's tokens, and other ways to write them: "fork lift" for "forklift", "phase 3" for "phase III"."""
    if not (tokens := _tokens(spelling.text, language)):
        return []
    if spelling.literal or len(tokens) > _RESPACED_WORDS or language is JAPANESE:
        return [tokens]
    found = [tokens]
    # Alone, "IV" and "second" are seldom numerals.
    if len(words := spelling.text.lower().split()) > 1:
        found.append(_tokens(" ".join(_OTHER_NUMERAL.get(word, word) for word in words), language) or tokens)
    for at, token in enumerate(tokens):
        for cut in range(1, len(token.text)):
            halves = _tokens(token.text[:cut], language) + _tokens(token.text[cut:], language)
            # Many words open with a very short one by chance: "notable" is not "no table".
            is_whole = "".join(half.text for half in halves) == token.text
            if is_whole and (cut > 2 or token.text[:cut] not in language.stop_words):
                found.append((*tokens[:at], *halves, *tokens[at + 1 :]))
        if at and (joined := _tokens(tokens[at - 1].text + token.text, language)) and joined[0].kind != "stop":
            found.append((*tokens[: at - 1], *joined, *tokens[at + 1 :]))
    return list(dict.fromkeys(found))


def _content_words(text: str, tokens: Sequence[tuple[Token, int, int]]) -> Iterator[str]:
    """What stands between spaces, such as "COVID-19" or "25%", is one word, and so is a number of several."""
    spans: list[tuple[int, int, bool]] = []
    for token, start, end in tokens:
        counts = token.kind == "number" or (token.kind != "filler" and not _is_function_word(token))
        if spans and (start < spans[-1][1] or not re.search(r"\s|[ぁ-鿿]", text[spans[-1][1] : start + 1])):
            first, last, counted = spans.pop()
            start, end, counts = min(first, start), max(last, end), counts or counted
        spans.append((start, end, counts))
    return (text[start:end] for start, end, counts in spans if counts)


def _is_function_word(token: Token) -> bool:
    """Vague words such as "next" are no keywords, but whoever types "next steps" does not want every step."""
    return token.kind == "stop" and (token.text in FUNCTION_WORDS or token.text not in ENGLISH.stop_words)


def _tokens(text: str, language: Language) -> Pattern:
    return tuple(token for token, _, _ in analyse(text, language))


def _any(expressions: Sequence[str]) -> str:
    return "(" + (" OR ".join(dict.fromkeys(expressions)) or '""') + ")"
