"""The shared path of the languages that put spaces between words: a Snowball stemmer and a stop list."""

import copy
import re
import threading
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from operator import iadd
from typing import Self, TypeVar

import Stemmer

from minutewise.language.markers import without_markers
from minutewise.language.model import COMMA, END, FULL_SIZE, FULL_STOP, Kind, Language, Located, Token, WordClass
from minutewise.language.spelling import LONGEST_WORD, NO_KEYWORD, NUMBER, PIECE, folded, written_form

Item = TypeVar("Item")

_CACHED_CHUNKS = 50_000
_HESITATION = re.compile(r"[aäeëoöuüø]+h+m*|e+u+h+|h*m+|m+h+m*|u+m+|[эм]+|ok(?:ay)?")
_ACRONYM = re.compile(r"[B-DF-HJ-NP-TV-XZ]+s?$|[^\d._&+#]*+.")
_ELIDING = ("catalan", "french", "irish", "italian")
_ELISION = re.compile(r"(?i)^(?:\w{1,2}|\w{1,4}ll|\w*qu|quest)['’ʼ]")


class _ChunkCache(dict[str, tuple[Item, ...]]):
    """The analysis of each chunk of text between spaces. People repeat themselves, so most chunks are a look-up."""

    def __init__(self, analyse: Callable[[str], tuple[Item, ...]]) -> None:
        self._analyse = analyse

    def __missing__(self, chunk: str) -> tuple[Item, ...]:
        items = self._analyse(chunk)
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        if len(chunk) <= LONGEST_WORD:
            self[chunk] = items
        return items


class Snowball(Language):
    """A language with spaces between its words. Where Snowball has no stemmer for it, words are left whole."""

    def __init__(self, name: str, stop_words: frozenset[str], warning: str | None = None) -> None:
        self.name, self.stop_words, self.warning = name, stop_words, warning
        self._stemmer = Stemmer.Stemmer(name, 0) if name in Stemmer.algorithms() else None
        self._elides = name in _ELIDING
        self._stemmer_lock = threading.Lock()
        self._tokens, self._located = _ChunkCache(self._tokens_of), _ChunkCache(self._located_in)

    def with_stop_words(self, stop_words: frozenset[str]) -> Self:
        other = copy.copy(self)
        other.stop_words, other.warning = stop_words, None
        other._tokens, other._located = _ChunkCache(other._tokens_of), _ChunkCache(other._located_in)
        return other

    def stem(self, word: str) -> str:
        if word.isalpha():
            return self._tokens[word][0].term
        text = self._bare(written_form(word))
        return self._term(text, folded(text))

    def tokenise(self, texts: Sequence[str]) -> list[Token]:
        joined = " \0 ".join([*texts, ""])
        if joined.count("\0") > len(texts):
            return self.tokenise([text.replace("\0", " ") for text in texts])
        return reduce(iadd, map(self._tokens.__getitem__, self.speech(joined).split()), [])

    def _locate(self, text: str) -> list[Located]:
        chunks, located = self.speech(text).replace("\n", " ").split(" "), self._located
        offsets = accumulate([len(chunk) + 1 for chunk in chunks], initial=0)
        return [
            (token, offset + start, offset + end)
            for chunk, offset in zip(chunks, offsets, strict=False)
            for token, start, end in located[chunk]
        ]

    def _located_in(self, chunk: str) -> tuple[Located, ...]:
        pieces = zip(PIECE.finditer(chunk), self._tokens[chunk], strict=True)
        return tuple((token, *piece.span()) for piece, token in pieces if token.kind != "punctuation")

    def speech(self, text: str) -> str:
        """The text, of the same length, made ready to be cut at its spaces."""
        return without_markers(text)

    def _tokens_of(self, chunk: str) -> tuple[Token, ...]:
        if chunk.isalpha():
            return (self._token(chunk, written_form(chunk)),)
        if chunk == "\0":
            return (END,)
        tokens: list[Token] = []
        for written, full_stop in PIECE.findall(chunk):
            if written.isalpha():
                tokens += self._tokens[written]
            elif written:
                tokens.append(self._token(written, self._bare(written_form(written))))
            else:
                tokens.append(FULL_STOP if full_stop else COMMA)
        return tuple(tokens)

    def _token(self, written: str, text: str) -> Token:
        plain = folded(text)
        kind = self._kind(written, text, plain)
        size = FULL_SIZE if len(text) > FULL_SIZE or _ACRONYM.match(written) else len(text)
        token = Token(text, self._term(text, plain), kind, kind == "content", "other", size)
        token.word_class, token.wording = self._grammar(plain, kind)
        return token

    def _bare(self, word: str) -> str:
        """The word without the function word that clings to it, as in "l'usine"."""
        return _ELISION.sub("", word) if self._elides else word

    def _term(self, text: str, plain: str) -> str:
        plain = plain.replace("-", "")
        if self._stemmer is None or len(plain) > LONGEST_WORD:
            return plain
        with self._stemmer_lock:
            return self._stemmer.stemWord(plain) or plain

    def _kind(self, written: str, text: str, plain: str) -> Kind:
        if not (written.isalpha() and written.isascii()):
            if NUMBER.fullmatch(text):
                return "number"
            if NO_KEYWORD.search(text) or not any(map(str.isalpha, text)):
                return "stop"
            if folded(written) in self.stop_words or self.stop_words.issuperset(plain.split("-")):
                return "stop"
        if plain in self.stop_words or not 1 < len(text) <= LONGEST_WORD:
            return "stop"
        return "filler" if self._is_hesitation(plain) else "content"

    def _is_hesitation(self, plain: str) -> bool:
        return bool(_HESITATION.fullmatch(plain.replace("-", "")))

    def _grammar(self, plain: str, kind: Kind) -> tuple[WordClass, str]:
        """The word's class and its wording."""
        return "unknown" if kind == "content" else "other", ""
