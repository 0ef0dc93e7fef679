"""Each text as one vector of its words, its pairs of words and its runs of phonemes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from minutewise.minutes.collection import Collection
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, spread

WORDS, NOUNS, PAIRS, SOUNDS = 0.28, 0.14, 0.16, 0.42
"""Each view's share of a cosine."""
PHONEMES = 4
COUNT_POWER = 0.55
NAME_BONUS = 0.7
"""How much more a word counts if it is always written with a capital. Shared names say most about a subject."""
# In a small collection document frequency says little, so general English counts as this many more texts.
PRIOR_TEXTS = 10
PRIOR_WORDS = 400


class Occurrences(NamedTuple):
    """The text, feature and rarity of each occurrence, and how much each counts, if not always 1."""

    rows: Ints
    keys: Ints
    rarities: Floats
    weights: Floats | None = None


def word_views(collection: Collection, links: Occurrences | None = None) -> list[CsrMatrix]:
    """Content words, and again the keywords alone. `links` adds the words that were probably meant."""
    terms = collection.terms
    bonus = 1 + NAME_BONUS * np.bincount(terms, collection.places["capital"]) / np.bincount(terms).clip(1)

    def view(wanted: Flags) -> CsrMatrix:
        heard = Occurrences(collection.rows[wanted], terms[wanted], collection.rarities[wanted], np.ones(wanted.sum()))
        counts, keys = _weigh(len(collection), [heard, *([links] if links else [])])
        # A glossary's word that no text has is numbered beyond the terms.
        return counts.with_values(
            counts.values * np.append(bonus, 1 + NAME_BONUS).take(keys, mode="clip")[counts.columns]
        )

    return [_scaled(view(collection.content), WORDS), _scaled(view(collection.keyword), NOUNS)]


def sequence_views(collection: Collection) -> list[CsrMatrix]:
    """Pairs of words, and runs of phonemes across words, which survive when a recogniser cuts the words elsewhere."""
    spoken = ~collection.ignored & ~collection.having("kind", "number", "filler")
    pairs, sounds = (_weigh(len(collection), list(find(collection, spoken)))[0] for find in (_pairs, _sounds))
    return [_scaled(pairs, PAIRS), _scaled(sounds, SOUNDS)]


def join(views: list[CsrMatrix]) -> CsrMatrix:
    """Unit vectors of all the views, less the features of a single text, which add to no cosine."""
    lengths = np.sqrt(sum(view.sums(2) for view in views))
    shared = [view.without_columns(view.frequencies() < 2) for view in views]
    return CsrMatrix.side_by_side([view.with_values(view.values / lengths[view.rows]) for view in shared])


def _scaled(view: CsrMatrix, share: float) -> CsrMatrix:
    return view.with_values(view.unit().values * np.float32(share**0.5))


def _pairs(collection: Collection, spoken: Flags) -> Iterator[Occurrences]:
    rows, terms = collection.rows, collection.terms
    at = np.flatnonzero(spoken[:-1] & spoken[1:] & (rows[:-1] == rows[1:]))
    rarities = collection.rarities[at] + collection.surprisals[at + 1]
    yield Occurrences(rows[at], collection.pair_keys(terms[at], terms[at + 1]), rarities)


def _sounds(collection: Collection, spoken: Flags) -> Iterator[Occurrences]:
    """The runs of phonemes that lie at least half in content words."""
    sizes = np.array([len(word.sound) for word in collection.vocabulary], np.int64)
    phonemes = np.array([ord(sound) % 251 for word in collection.vocabulary for sound in word.sound], np.uint32)
    starts = np.cumsum(sizes) - sizes
    for batch in collection.batches():
        at = collection.positions(batch)
        at = at[spoken[at]]
        owners, cells = spread(starts[collection.words[at]], sizes[collection.words[at]])
        run, at = phonemes[cells], at[owners]
        content, rarities, rows = collection.content[at], collection.rarities[at], collection.rows[at]
        steps = [slice(step, step + max(len(at) - PHONEMES + 1, 0)) for step in range(PHONEMES)]
        keys = np.bitwise_or.reduce([run[step] << (8 * n) for n, step in enumerate(steps)])
        kept = (rows[steps[0]] == rows[steps[-1]]) & (np.mean([content[step] for step in steps], axis=0) >= 0.5)
        yield Occurrences(rows[steps[0]][kept], keys[kept], np.mean([rarities[step] for step in steps], axis=0)[kept])


def _weigh(height: int, parts: list[Occurrences]) -> tuple[CsrMatrix, Ints]:
    """Counts, damped, times inverse document frequency; and the key of each column."""
    if not parts:
        return CsrMatrix.of([], 0), np.zeros(0, int)
    rows, rarities = np.concatenate([part.rows for part in parts]), np.concatenate([part.rarities for part in parts])
    weights = [part.weights for part in parts if part.weights is not None]
    features, columns = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
    counts = CsrMatrix.summing(rows, columns, np.concatenate(weights) if weights else None, (height, len(features)))
    usual = np.bincount(columns, -np.expm1(-PRIOR_WORDS * 10.0**-rarities)) / np.bincount(columns)
    texts = np.bincount(counts.columns, np.minimum(counts.values, 1), len(features))
    idf = np.log((height + PRIOR_TEXTS + 1) / (np.maximum(texts, 1) + PRIOR_TEXTS * usual))
    return counts.with_values(np.minimum(counts.values, counts.values**COUNT_POWER) * idf[counts.columns]), features
