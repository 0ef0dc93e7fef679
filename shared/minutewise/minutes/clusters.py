"""What entity resolution decides: clusters of mentions, and the spellings that each could be named by."""

import functools
import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from minutewise.language import LANGUAGES, Language, language_named
from minutewise.minutes.collection import Collection
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, best_of

_VOWELLESS = r"\b[b-df-hj-np-tv-xz]{3,5}\b"
_MAYBE_SPELT = re.compile(rf"[._]|\b\w\b|{_VOWELLESS}")


@dataclass(frozen=True)
class Clusters:
    """Mention `n` is of the cluster `of[n]`, and covers the positions from `firsts[n]` to `stops[n]`.

    Mentions are in the order of the texts. One is `linked` if it joined its cluster as a mishearing. `listed` has the
    names that the glossary gives to clusters.
    """

    collection: Collection
    of: Ints
    firsts: Ints
    stops: Ints
    linked: Flags
    listed: dict[int, str]

    @classmethod
    def numbering(
        cls, collection: Collection, labels: Ints, firsts: Ints, stops: Ints, linked: Flags, listed: Mapping[int, str]
    ) -> "Clusters":
        """The clusters of mentions that come in any order, and with any numbers as labels."""
        order = np.lexsort((-stops, firsts))
        distinct, of = np.unique(labels[order], return_inverse=True)
        names = {number: listed[label] for number, label in enumerate(distinct.tolist()) if label in listed}
        return cls(collection, of, firsts[order], stops[order], linked[order], names)

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of)

    @cached_property
    def rows(self) -> Ints:
        """The text of each mention."""
        return self.collection.rows[self.firsts]

    @cached_property
    def by_text(self) -> CsrMatrix:
        return CsrMatrix.summing(self.rows, self.of, None, (len(self.collection), len(self)))

    @cached_property
    def spellings(self) -> Ints:
        """A number that a cluster's mentions share if they differ only in inflection, case or spacing."""
        terms = self.collection.terms[self.firsts]
        is_mixed = np.isin(np.arange(len(self)), list(self.listed))
        is_mixed[self.of[self.linked | (terms != terms[np.unique(self.of, return_index=True)[1]][self.of])]] = True
        mixed, stems, numbers = np.flatnonzero(is_mixed[self.of]), dict[str, int](), np.zeros(len(self.of), np.int64)
        numbers[mixed] = [stems.setdefault(self.stem(mention), len(stems)) for mention in mixed.tolist()]
        return np.unique(self.of * (len(stems) + 1) + numbers, return_inverse=True)[1]

    @cached_property
    def text_counts(self) -> Ints:
        """How many texts have each spelling."""
        shape = len(self.collection), len(self.examples)
        return CsrMatrix.summing(self.rows, self.spellings, None, shape).frequencies()

    @cached_property
    def examples(self) -> Ints:
        """For each spelling, a mention in its commonest form and usual case, if possible not at a sentence's start."""
        collection, firsts, size = self.collection, self.firsts, len(self.collection.vocabulary)
        forms = (self.spellings * size + collection.words[firsts]) * size + collection.words[self.stops - 1]
        _, form_of, counts = np.unique(forms, return_inverse=True, return_counts=True)
        capital = collection.places["capital"][firsts]
        cases = np.array([(not text.isupper(), not text.islower()) for text in collection.texts], bool).reshape(-1, 2)
        has_small, has_capitals = cases[self.rows].T
        is_name = np.bincount(form_of, capital) > 0.25 * np.bincount(form_of, has_small & has_capitals)
        scores = 16 * counts[form_of] + 8 * (self.stops - firsts == 1) + 4 * (capital == is_name[form_of])
        return best_of(self.spellings, scores + 2 * has_small + ~collection.places["pause"][firsts])

    @cached_property
    def linked_shares(self) -> Floats:
        """The share of each spelling's mentions that joined the cluster as mishearings."""
        return np.bincount(self.spellings, self.linked) / np.bincount(self.spellings)

    @property
    def agreement(self) -> Floats:
        """A confidence in each spelling that needs no model: every text that has it halves the doubt."""
        return np.asarray((1 - 0.5**self.text_counts) * (1 - self.linked_shares / 2))

    def corrections(self, mention: int) -> list[tuple[int, int, str]]:
        """The glossary's corrections that lie within the mention, as in "Furnwick probe"."""
        first, stop, found = self.firsts[mention], self.stops[mention], self.collection.corrections
        within = found[bisect_left(found, (first,)) : bisect_left(found, (stop,))]
        return [correction for correction in within if correction[1] <= stop]

    def name(self, mention: int) -> str:
        """The mention as a name, in which "l. c. d.", "L C D" and "lcd" read "LCD"."""
        name = self._written(mention)
        for first, stop, right in self.corrections(mention):
            name = name.replace(self.collection.written(first, stop), right, 1)
        name = " ".join(name.split()).removesuffix("'s").removesuffix("’s")
        if name.isupper() and self.collection.texts[self.rows[mention]].isupper():
            name = name.lower()
        if not _MAYBE_SPELT.search(name):
            return name
        language = self._language(mention)
        for token, start, end in reversed(language.locate(name)):
            if re.search("[._ ]", name[start:end]):
                name = name[:start] + token.text + name[end:].removeprefix(".")
        return re.sub(_VOWELLESS, lambda letters: letters[0].upper(), name) if language.name == "english" else name

    def stem(self, mention: int, written: str | None = None) -> str:
        """What remains of the mention, or of other words in its language, without inflection, case and spacing."""
        return _stem(written or self._written(mention), self._language(mention))

    def _written(self, mention: int) -> str:
        return self.collection.written(self.firsts[mention], self.stops[mention])

    def _language(self, mention: int) -> Language:
        name = self.collection.vocabulary[self.collection.words[self.firsts[mention]]].language
        return language_named(name if name in LANGUAGES else "english")


@functools.lru_cache(maxsize=10_000)
def _stem(written: str, language: Language) -> str:
    letters = re.sub(r"['’]s\b|[\W_]", "", written.lower())
    # The stemmer leaves the plural of an acronym, as in "LCDs".
    return language.stem(letters).removesuffix("s") if letters else ""
