"""From keywords to clusters, and from clusters to what Jac and Cos compare (section IV-C)."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from minutewise.language.nouns import Part, noun_phrases
from minutewise.minutes.clusters import Clusters
from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.paper.resolution import Parameters, Reference, resolve
from minutewise.minutes.sparse import CsrMatrix, Ints

Compound = tuple[str, ...]


def cluster_keywords(collection: Collection, *, jaccard: bool, resolves: bool) -> tuple[Mentions, CsrMatrix]:
    """The entities, and for each text its set of clusters (Jac) or its unit vector of term weights (Cos)."""
    positions = np.flatnonzero(collection.keyword)
    clusters = _resolve(collection, positions) if resolves else collection.terms[positions]
    glossary = {
        int(cluster): entry
        for entry, words, firsts in collection.search(collection.settings.names)
        if len(words) == 1
        for cluster in clusters[np.isin(positions, firsts)]
    }
    numbered = Clusters.numbering(
        collection, clusters, positions, positions + 1, np.zeros(len(positions), bool), glossary
    )
    mentions = Mentions.of(numbered, numbered.agreement)
    if jaccard:
        return mentions, mentions.by_text.with_values(np.ones_like(mentions.by_text.values))
    # The paper draws each cluster's representative at random. We take its first reference, so that runs agree.
    _, firsts, cluster_of = np.unique(clusters, return_index=True, return_inverse=True)
    rewritten = collection.words.copy()
    rewritten[positions] = rewritten[positions[firsts]][cluster_of]
    return mentions, _term_vectors(collection, rewritten)


def _resolve(collection: Collection, positions: Ints) -> Ints:
    """The cluster of each keyword. A keyword's inflections are one reference, which sounds like the shortest."""
    words = [collection.vocabulary[number] for number in collection.words[positions].tolist()]
    plainest = {word.term: word for word in sorted(set(words), key=lambda w: (len(w.spelling), w), reverse=True)}
    mentioned = [
        Reference(plainest[word.term].spelling, plainest[word.term].sound, row)
        for word, row in zip(words, collection.rows[positions].tolist(), strict=True)
    ]
    references = sorted(set(mentioned))
    cluster_of = dict(zip(references, resolve(references, Parameters()), strict=True))
    return np.array([cluster_of[reference] for reference in mentioned], np.int64)


def flr(compounds: Sequence[Compound]) -> dict[Compound, float]:
    """Nakagawa's importance of each compound noun of a text: its frequency, times the geometric mean over its nouns
    of one more than the number of times that each is joined to another on the left, and on the right."""
    pairs = [pair for compound in compounds for pair in pairwise(compound)]
    left, right = Counter(second for _, second in pairs), Counter(first for first, _ in pairs)
    return {
        compound: count
        * math.exp(sum(math.log((left[n] + 1) * (right[n] + 1)) for n in compound) / (2 * len(compound)))
        for compound, count in Counter(compounds).items()
    }


def _term_vectors(collection: Collection, rewritten: Ints) -> CsrMatrix:
    column_of: dict[Compound, int] = {}
    cells = [
        (row, column_of.setdefault(compound, len(column_of)), weight)
        for row in range(len(collection))
        for compound, weight in flr(_compounds(collection, rewritten, row)).items()
    ]
    rows, columns, weights = np.array(cells).reshape(-1, 3).T
    return CsrMatrix.summing(rows.astype(int), columns.astype(int), weights, (len(collection), len(column_of))).unit()


def _compounds(collection: Collection, rewritten: Ints, row: int) -> list[Compound]:
    terms: list[str] = []
    parts: list[Part] = []
    for position in range(collection.bounds[row], collection.bounds[row + 1]):
        if collection.places["pause"][position]:
            terms.append("")
            parts.append("other")
        word = collection.vocabulary[rewritten[position]]
        terms.append(word.term)
        parts.append("other" if collection.ignored[position] else word.part)
    return [tuple(terms[phrase.start : phrase.stop]) for phrase in noun_phrases(parts)]
