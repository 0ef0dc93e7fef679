"""A candidate correction, what it would change, and the changes that are never made."""

import re
import unicodedata
from typing import NamedTuple

from minutewise.names.index import Name
from minutewise.names.speech import Speech, cached_rarity, is_ordinary
from minutewise.sounds import english_sound, is_spelt_out

_SYMBOLS = re.compile(r"\d+|[+#]+")


class Candidate(NamedTuple):
    """`words[first:stop]` may be `name`. The first `lead` and the last `tail` words of the two are the same."""

    first: int
    stop: int
    name: Name
    odds: float
    lead: int
    tail: int

    @property
    def new_words(self) -> set[str]:
        return set(self.name.letters[self.lead : len(self.name.letters) - self.tail])


class Change:
    """The part of a candidate that differs: `speech.words[first:stop]` would become `words`."""

    def __init__(self, speech: Speech, candidate: Candidate) -> None:
        self.speech, self.candidate, name = speech, candidate, candidate.name
        self.first, self.stop = candidate.first + candidate.lead, candidate.stop - candidate.tail
        differing = slice(candidate.lead, len(name.words) - candidate.tail)
        self.words, self.heard = name.words[differing], speech.words[self.first : self.stop]
        self.letters, self.sound = "".join(name.letters[differing]), "".join(name.sounds[differing])
        self.heard_letters = "".join(speech.letters[self.first : self.stop])
        self.heard_sound = "".join(speech.sounds[self.first : self.stop])
        self.rarities = [cached_rarity(word.spelling) for word in self.words]

    def is_allowed(self) -> bool:
        """However alike the two sound, words are never just added or dropped, nor changed in these ways."""
        if not (self.heard and self.words) or self._changes_a_listed_name() or self._only_drops_accents():
            return False
        faults = self._changes_a_number, self._changes_an_inflection, self._swaps_acronyms, self._makes_an_ordinary_word
        return not any(fault() for fault in faults)

    def _changes_a_listed_name(self) -> bool:
        """An entry that is one ordinary word, such as "Price", may still be a piece of another, misheard name."""
        listed = self.speech.listed[self.first : self.stop]
        pairs = zip(listed, self.heard, strict=True)
        return all(listed) or any(length > is_ordinary(word.spelling) for length, word in pairs)

    def _only_drops_accents(self) -> bool:
        plain = unicodedata.normalize("NFD", self.heard_letters).encode("ascii", "ignore").decode()
        return plain == self.letters != self.heard_letters

    def _changes_a_number(self) -> bool:
        """GPT-3 is not GPT-4, and neither is a plain GPT; but the 4 may be heard as "for"."""
        symbols, heard = _SYMBOLS.findall(self.letters), _SYMBOLS.findall(self.heard_letters)
        if heard != symbols and (heard or not all(english_sound(symbol) in self.heard_sound for symbol in symbols)):
            return True
        return any(english_sound(word.spelling) not in self.sound for word in self.heard if word.token.kind == "number")

    def _changes_an_inflection(self) -> bool:
        """The name's plural, or another form of an ordinary word: "Gardelias", "slacking"."""
        if self.heard_letters == f"{self.letters}s" and not self.letters.endswith("s"):
            return True
        heard, word = self.heard[-1], self.words[-1]
        return heard.token.term == word.token.term and is_ordinary(heard.spelling)

    def _swaps_acronyms(self) -> bool:
        """All letters sound much alike, and most sets of them mean something: GDP is no mishearing of GCP."""
        words = (*self.heard, *self.words)
        return len(words) == 2 and all(word.spelling.isalpha() and is_spelt_out(word.spelling) for word in words)

    def _makes_an_ordinary_word(self) -> bool:
        """A recogniser that knows the word "notable" and writes "no table" has heard two words."""
        is_split = len(self.heard) > len(self.candidate.name.words) == 1
        has_stop_word = any(word.token.kind == "stop" and len(word.letters) > 1 for word in self.heard)
        return is_split and has_stop_word and is_ordinary(self.words[0].spelling)
