"""An interval of English speech, with what the correction of names needs to know of each word."""

import functools
import re
from collections import Counter
from collections.abc import Sequence

from minutewise.language.lexicon import usual_tag
from minutewise.language.rarity import rarity, surprisals
from minutewise.names.index import Index
from minutewise.names.words import Word, continues
from minutewise.sounds import english_sound

cached_rarity = functools.lru_cache(50_000)(rarity)

_ADDRESS = re.compile(r"[@/]|\w\w\.\w\w")


class Speech:
    """Each list has a value for each word.

    A word is `joined` when one name could replace it together with the word before, and has a `pause` when
    punctuation stands between them. It is `upper` when its first letter is, and `capital` when it is so although it
    `opens` no sentence.
    """

    def __init__(self, words: Sequence[Word], indexes: Sequence[Index]) -> None:
        self.words, self.indexes = words, indexes
        self.spellings = [word.spelling for word in words]
        self.letters = tuple(word.letters for word in words)
        self.counts = Counter(self.letters)
        self.rarities = [*map(cached_rarity, self.spellings)]
        before = ["<s>", "<s>", *self.spellings]
        self.surprisals: list[float] = surprisals(zip(self.spellings, before[1:], before, strict=False)).tolist()
        self.joined = [False, *map(continues, words, words[1:])]
        self.pause = [
            not joined or word.gap not in (" ", "-", "") for joined, word in zip(self.joined, words, strict=True)
        ]
        self.opens = [pause and word.gap.strip() != "," for pause, word in zip(self.pause, words, strict=True)]
        # Some captions are all in capitals, which then say nothing.
        is_cased = any(not word.written.isupper() and word.letters.isalpha() for word in words)
        self.upper = [is_cased and word.written[0].isupper() and word.spelling[:2] not in ("i", "i'") for word in words]
        self.capital = [upper and not opens for upper, opens in zip(self.upper, self.opens, strict=True)]
        self.sounds = [*map(_sound, self.spellings, self.capital)]

    def entries_with(self, letters: str) -> list[tuple[str, ...]]:
        return [entry for index in self.indexes for entry in index.entries_with.get(letters, ())]

    @functools.cached_property
    def listed(self) -> list[int]:
        """For each word, the number of words of the longest whole entry in which it stands, spelt right."""
        listed = [0] * len(self.words)
        for index in self.indexes:
            for first, letters in enumerate(self.letters):
                for length in index.entry_lengths.get(letters, ()):
                    name = index.by_letters.get(self.letters[first : first + length])
                    if name and name.is_whole:
                        for at in range(first, first + len(name.words)):
                            listed[at] = max(listed[at], len(name.words))
        return listed


@functools.lru_cache(50_000)
def is_ordinary(spelling: str) -> bool:
    """Whether the word is ever written in lower case."""
    return usual_tag(spelling) is not None


@functools.lru_cache(50_000)
def is_proper(spelling: str) -> bool:
    return usual_tag(spelling.capitalize()) == "NNP"


@functools.lru_cache(50_000)
def _sound(spelling: str, is_capital: bool) -> str:
    """Empty for an address or a word in another script, which are then never replaced."""
    if _ADDRESS.search(spelling):
        return ""
    if spelling == "'s":
        return "z"
    # A capital A is the letter and not the article.
    return english_sound(f"{spelling}." if is_capital and len(spelling) == 1 else spelling)
