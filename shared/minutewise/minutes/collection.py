"""All the texts of a run as one row of words, in arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from minutewise.language.rarity import surprisals
from minutewise.minutes.settings import Settings
from minutewise.minutes.sparse import Flags, Floats, Ints
from minutewise.minutes.terms import PLACE, Lexeme, Terms, extract_terms

_BATCH_WORDS = 30_000


@dataclass(frozen=True)
class Collection:
    """Texts are numbered in the order of their ids, and words by their position in the texts laid end to end.

    Text `row` holds the positions from `bounds[row]` to `bounds[row + 1]`. The word at a position is
    `vocabulary[words[position]]`; `ignored` and `keyword` say what stop-word elimination made of it.
    `meetings` has a number for each text's meeting.
    """

    settings: Settings
    ids: tuple[str, ...]
    texts: tuple[str, ...]
    meetings: Ints
    bounds: Ints
    vocabulary: list[Lexeme]
    words: Ints
    places: NDArray[np.void]
    corrections: list[tuple[int, int, str]]
    ignored: Flags
    keyword: Flags

    @classmethod
    def of(cls, terms: Mapping[str, Terms], settings: Settings, meetings: Mapping[str, str]) -> "Collection":
        """The collection before stop-word elimination, with no word ignored and none a keyword."""
        ids = tuple(sorted(terms))
        texts = [terms[name] for name in ids]
        vocabulary = sorted(set(chain.from_iterable(text.words for text in texts)))
        number_of = {word: number for number, word in enumerate(vocabulary)}
        words = np.fromiter(map(number_of.__getitem__, chain.from_iterable(text.words for text in texts)), np.int32)
        bounds = np.cumsum([0, *(len(text.words) for text in texts)])
        places = np.concatenate([np.zeros(0, PLACE), *(text.places for text in texts)])
        corrections = [
            (start + first, start + stop, name)
            for text, start in zip(texts, bounds.tolist(), strict=False)
            for first, stop, name in text.corrections
        ]
        none = np.zeros(len(words), bool)
        # A text whose meeting is not given is a meeting by itself.
        numbers: dict[str | int, int] = {}
        held_in = np.array([numbers.setdefault(meetings.get(name, row), row) for row, name in enumerate(ids)], np.int32)
        written = tuple(text.text for text in texts)
        return cls(settings, ids, written, held_in, bounds, vocabulary, words, places, corrections, none, none)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> Ints:
        """The text of each position."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def term_numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(sorted({word.term for word in self.vocabulary}))}

    @cached_property
    def terms(self) -> Ints:
        """The term at each position."""
        return np.array([self.term_numbers[word.term] for word in self.vocabulary], np.int32)[self.words]

    @cached_property
    def rarities(self) -> Floats:
        """The rarity of the word at each position."""
        return np.array([word.rarity for word in self.vocabulary], np.float32)[self.words]

    @cached_property
    def surprisals(self) -> Floats:
        """The rarity of each word after the one before it. Most pairs recur, so each is looked up once."""
        spellings = np.array([*(word.spelling for word in self.vocabulary), ""], object)
        previous = np.roll(self.words, 1)
        previous[np.diff(self.rows, prepend=-1) > 0] = len(self.vocabulary)
        pairs, pair_of = np.unique(self.words.astype(np.int64) * len(spellings) + previous, return_inverse=True)
        found = surprisals(zip(*(spellings[side].tolist() for side in np.divmod(pairs, len(spellings))), strict=True))
        return np.where(self.having("language", "english"), found[pair_of], self.rarities)

    @cached_property
    def content(self) -> Flags:
        return self.having("kind", "content") & ~self.ignored

    @cached_property
    def noise(self) -> Floats:
        """How little each text's words follow from those before them, which tells how badly it was heard."""
        excess = np.bincount(self.rows, self.surprisals - self.rarities, len(self))
        return np.asarray((excess - 0.6 * 30) / (np.diff(self.bounds) + 30))

    def batches(self) -> list[range]:
        """The texts in runs of about `_BATCH_WORDS` words, so that no step needs much memory."""
        starts = np.unique(self.bounds[:-1] // _BATCH_WORDS, return_index=True)[1].tolist()
        return [range(start, stop) for start, stop in pairwise([*starts, len(self)])]

    def positions(self, rows: range) -> Ints:
        return np.arange(self.bounds[rows.start], self.bounds[rows.stop])

    def pair_keys(self, left: Ints, right: Ints) -> Ints:
        """One number for each pair of terms."""
        return left.astype(np.int64) * len(self.term_numbers) + right

    def having(self, field: str, *values: str) -> Flags:
        """The positions whose word has one of these values, as in `having("part", "noun")`."""
        return np.array([getattr(word, field) in values for word in self.vocabulary], bool).take(self.words)

    def words_in(self, first: int, stop: int) -> list[Lexeme]:
        return [self.vocabulary[number] for number in self.words[first:stop].tolist()]

    def written(self, first: int, stop: int) -> str:
        return self.texts[int(self.rows[first])][self.places["start"][first] : self.places["end"][stop - 1]]

    def search(self, entries: tuple[str, ...]) -> Iterator[tuple[str, list[Lexeme], Ints]]:
        """Each of a user's words or phrases, with its words and the positions at which it starts."""
        if not entries:
            return
        by_term = np.argsort(self.terms, kind="stable")
        bounds = np.append(0, np.cumsum(np.bincount(self.terms)))
        japanese = any(word.language == "japanese" for word in self.vocabulary)
        for entry in entries:
            # A name in kanji alone, or in any Roman-script language, is too short to tell its language by.
            words = extract_terms(entry, Settings(language=self._language_for(entry, japanese))).words
            terms = [self.term_numbers.get(word.term, -1) for word in words]
            firsts = by_term[bounds[terms[0]] : bounds[terms[0] + 1]] if terms and min(terms) >= 0 else by_term[:0]
            for offset, term in enumerate(terms[1:], 1):
                firsts = firsts[firsts + offset < self.bounds[self.rows[firsts] + 1]]
                firsts = firsts[self.terms[firsts + offset] == term]
            if words:
                yield entry, words, firsts

    def _language_for(self, entry: str, japanese: bool) -> str | None:
        return self.settings.language or ("japanese" if japanese and max(entry) >= "\u3040" else None)
