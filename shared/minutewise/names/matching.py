"""The corrections that need no model: mishearings that the glossary gives, and words that are read like a name."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence

from minutewise.language import Language
from minutewise.language.japanese import JAPANESE, morphemes
from minutewise.names.glossary import Entry
from minutewise.names.words import Found, Word, stops_from, words_of
from minutewise.sounds import japanese_sound
from minutewise.sounds.phonemes import sound_by_rule

Key = Callable[[Sequence[Word], Language], str]

# No model is fitted for these languages, so this is no measured probability.
_SAME_READING = 0.5
# Japanese has a dictionary to tell a name from an ordinary word, and the other languages only length.
_SHORTEST_JAPANESE, _SHORTEST_READING = 4, 6
_LONGEST_KEY = 100
# Writers differ on long vowels, doubled consonants and the glide in "ria" or "riya".
_OPTIONAL = re.compile(r"(?<=o)u|(?<=e)i|(?<=([aiueo]))\1|q|(?<=[ie])y(?=a)")
_TITLES = ("さん", "様", "さま", "氏", "君", "くん", "ちゃん", "先生", "部長", "課長", "社長")


class _Table:
    """Names by the key of the words that stand for them."""

    def __init__(self, names: dict[str, str], key: Key, language: Language) -> None:
        self._names, self._key, self._language = names, key, language
        self._openings = {text[: end + 1] for text in names for end in range(min(len(text), _LONGEST_KEY))}

    def find(self, words: Sequence[Word]) -> Iterator[tuple[int, int, str]]:
        """The longest match at each place, from left to right."""
        first = 0
        while self._names and first < len(words):
            end, name = first + 1, None
            for stop in stops_from(words, first):
                if (key := self._key(words[first:stop], self._language)) not in self._openings:
                    break
                if key in self._names:
                    end, name = stop, self._names[key]
            if name is not None:
                yield first, end, name
            first = end


class Matcher:
    """Finds the names of some entries, in one language. Its tables are made on first use."""

    def __init__(self, entries: Sequence[Entry], language: Language) -> None:
        self._entries, self._language = entries, language

    def known_mishearings(self, words: Sequence[Word]) -> Iterator[Found]:
        """Whatever their case and punctuation. A name that stands whole wins over a mishearing within it."""
        for first, stop, name in self._by_spelling.find(words):
            if name:
                yield Found(first, stop, name, 1.0)

    def same_readings(self, words: Sequence[Word]) -> Iterator[Found]:
        for first, stop, name in self._by_reading.find(words):
            is_listed = _spelling(words[first:stop], self._language) in self._names
            if not is_listed and self._may_change(words, first, stop, name):
                yield Found(first, stop, name, _SAME_READING)

    def _may_change(self, words: Sequence[Word], first: int, stop: int, name: str) -> bool:
        """A word that is right as it stands stays: an inflection of the name, or 砂糖 (sugar) beside the name 佐藤."""
        heard = words[first:stop]
        if self._language is not JAPANESE:
            is_inflected = [word.token.term for word in heard] == [word.token.term for word in self._words(name)]
            return not is_inflected and heard[0].token.is_content and heard[-1].token.is_content
        if stop < len(words) and words[stop].written in _TITLES:
            return True
        parts = morphemes("".join(word.written for word in heard))
        is_ordinary = len(parts) == 1 and parts[0].reading and parts[0].part_of_speech[1] != "固有名詞"
        is_long = len(_reading(heard, JAPANESE)) > _SHORTEST_READING
        return not is_ordinary and (is_long or all(part.part_of_speech[0] in ("名詞", "接頭詞") for part in parts))

    @functools.cached_property
    def _names(self) -> set[str]:
        return {_spelling(self._words(entry.name), self._language) for entry in self._entries}

    @functools.cached_property
    def _by_spelling(self) -> _Table:
        known = {_spelling(self._words(heard), self._language): e.name for e in self._entries for heard in e.heard_as}
        return _Table(dict.fromkeys(self._names if known else (), "") | known, _spelling, self._language)

    @functools.cached_property
    def _by_reading(self) -> _Table:
        """A mishearing in kana also tells how a name is read. Names that are read alike correct nothing."""
        names: dict[str, set[str]] = {}
        for entry in self._entries:
            for text in (entry.name, *entry.heard_as):
                names.setdefault(_reading(self._words(text), self._language), set()).add(entry.name)
        shortest = _SHORTEST_JAPANESE if self._language is JAPANESE else _SHORTEST_READING
        distinct = {key: min(found) for key, found in names.items() if len(found) == 1 and len(key) >= shortest}
        return _Table(distinct, _reading, self._language)

    def _words(self, text: str) -> list[Word]:
        return words_of([text], self._language)


def _spelling(words: Sequence[Word], language: Language) -> str:
    return language.phrase([word.letters for word in words])


def _reading(words: Sequence[Word], language: Language) -> str:
    if language is JAPANESE:
        return _japanese_reading("".join([word.token.reading for word in words]))
    return "".join([_spelt_sound(word.letters) for word in words])


@functools.lru_cache(50_000)
def _japanese_reading(kana: str) -> str:
    return _OPTIONAL.sub("", japanese_sound(kana))


_spelt_sound = functools.lru_cache(50_000)(sound_by_rule)
