"""The forms that an entity can take: each content word, each compound of two, and each entry of the glossary."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minutewise.minutes.collection import Collection
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, best_of
from minutewise.minutes.terms import Lexeme

Strings = NDArray[Any]


@dataclass(frozen=True)
class Forms:
    """Form `form[n]` stands at the positions from `firsts[n]` to `stops[n]`. The other arrays are by form, and tell
    of its commonest spelling. The first forms are the collection's terms, under the same numbers."""

    form: Ints
    firsts: Ints
    stops: Ints
    counts: CsrMatrix
    glossary: dict[int, str]
    form_of_name: dict[str, int]
    listed: Flags
    sounds: Strings
    letters: Strings
    first_words: Strings
    last_words: Strings
    first_terms: Ints
    last_terms: Ints
    sizes: Ints
    rarities: Floats
    nouns: Flags
    english: Flags

    def __len__(self) -> int:
        return len(self.sizes)


def find_forms(collection: Collection) -> Forms:
    terms, content = collection.terms, collection.content
    singles = np.flatnonzero(content)
    modifier = content & (collection.keyword | collection.having("part", "adjective"))
    pairs = np.flatnonzero(modifier[:-1] & collection.keyword[1:] & ~collection.places["pause"][1:])
    pairs = pairs[terms[pairs] != terms[pairs + 1]]
    # Only a compound's last word inflects: "production levels" is "production level", but not "product level".
    _, spellings = np.unique(np.array([word.spelling for word in collection.vocabulary], object), return_inverse=True)
    keys = collection.pair_keys(spellings[collection.words[pairs]], terms[pairs + 1])
    _, examples, compounds = np.unique(keys, return_index=True, return_inverse=True)
    usual, vocabulary = _usual_words(collection), collection.vocabulary
    spelt: list[tuple[Lexeme, ...]] = [(word,) for word in usual]
    heads = zip(collection.words[pairs[examples]].tolist(), terms[pairs[examples] + 1].tolist(), strict=True)
    spelt += [(vocabulary[first], usual[last]) for first, last in heads]
    form, firsts = [terms[singles], len(usual) + compounds], [singles, pairs]

    glossary = {}
    number_of = {_key(words): n for n, words in enumerate(spelt)} if collection.settings.glossary else {}
    # A correction may put in a single word of a longer name.
    names = dict.fromkeys([*collection.settings.names, *sorted(name for _, _, name in collection.corrections)])
    form_of_name = {}
    for entry, words, found in collection.search(tuple(names)):
        form_of_name[entry] = number = number_of.setdefault(_key(words), len(spelt))
        if number not in glossary:
            glossary[number] = entry
            spelt[number : number + 1] = [tuple(words)]
            found = found[~collection.ignored[found]]
            form.append(np.full(len(found), number))
            firsts.append(found)
    sizes = np.array([len(words) for words in spelt], np.int32)
    keys = np.concatenate(firsts).astype(np.int64) * len(spelt) + np.concatenate(form)
    at, numbers = np.divmod(np.unique(keys), max(len(spelt), 1))
    return Forms(
        numbers.astype(np.int32),
        at.astype(np.int32),
        (at + sizes[numbers]).astype(np.int32),
        CsrMatrix.summing(collection.rows[at], numbers, None, (len(collection), len(spelt))),
        glossary,
        form_of_name,
        np.isin(np.arange(len(spelt)), list(glossary)),
        np.array(["".join([word.sound for word in words]) for words in spelt], object),
        np.array(["".join([word.spelling for word in words]) for words in spelt], object),
        np.array([words[0].spelling for words in spelt], object),
        np.array([words[-1].spelling for words in spelt], object),
        np.array([collection.term_numbers.get(words[0].term, -1) for words in spelt], np.int32),
        np.array([collection.term_numbers.get(words[-1].term, -1) for words in spelt], np.int32),
        sizes,
        np.array([max(words[0].rarity, words[-1].rarity) for words in spelt], np.float32),
        np.array([words[-1].part == "noun" for words in spelt], bool),
        np.array([words[0].language == "english" for words in spelt], bool),
    )


def _key(words: list[Lexeme] | tuple[Lexeme, ...]) -> tuple[str, ...]:
    return (*(word.spelling for word in words[:-1]), words[-1].term)


def _usual_words(collection: Collection) -> list[Lexeme]:
    """The commonest word of each term."""
    terms = np.array([collection.term_numbers[word.term] for word in collection.vocabulary], np.int64)
    best = best_of(terms, np.bincount(collection.words, minlength=len(terms)))
    return [collection.vocabulary[number] for number in best]
