"""The second stage: find what each doubtful phrase probably was, from what the neighbouring texts speak of."""

from collections.abc import Iterator

import numpy as np

from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.soundalike.candidates import Blocker, Candidates
from minutewise.minutes.soundalike.entities import merge
from minutewise.minutes.soundalike.forms import Forms, find_forms
from minutewise.minutes.soundalike.graph import walks
from minutewise.minutes.soundalike.link_features import LinkFeatures
from minutewise.minutes.soundalike.model import Blocking, Model
from minutewise.minutes.soundalike.neighbours import Index
from minutewise.minutes.soundalike.vectors import Occurrences, join, sequence_views, word_views
from minutewise.minutes.sparse import CsrMatrix, Floats
from minutewise.sounds.model import Features, Network

NEIGHBOURS = 12
FAINTEST = 0.03
"""A link too unlikely to merge still counts a little towards similarity, down to this probability."""


def resolve(collection: Collection, model: Model) -> tuple[Mentions, CsrMatrix]:
    """The entities, and a vector for each text that counts what was probably meant beside what was heard."""
    forms, sequences = find_forms(collection), sequence_views(collection)
    links, probabilities = find_links(collection, forms, join(word_views(collection) + sequences), model)
    vectors = join(word_views(collection, meant(collection, forms, links, probabilities)) + sequences)
    return merge(collection, forms, links, probabilities), vectors


def find_links(collection: Collection, forms: Forms, vectors: CsrMatrix, model: Model) -> tuple[Candidates, Floats]:
    """The candidates that may be right, and their probabilities."""
    found: list[Candidates] = []
    likely: list[Floats] = [np.zeros(0)]
    for candidates, features in describe_candidates(collection, forms, vectors, model.blocking):
        probabilities = link_probabilities(forms, candidates, features, model.links)
        found.append(candidates.where(probabilities >= FAINTEST))
        likely.append(probabilities[probabilities >= FAINTEST])
    return Candidates.joining(found), np.concatenate(likely)


def describe_candidates(
    collection: Collection, forms: Forms, vectors: CsrMatrix, blocking: Blocking
) -> Iterator[tuple[Candidates, Features]]:
    """Candidates and their features, a batch of texts at a time. `vectors` are of the texts as they were heard."""
    nearest, totals = Index(vectors).roughly()
    blocker, features = Blocker(collection, forms, blocking), LinkFeatures(collection, forms, nearest)
    for batch, support in supports(collection, forms, nearest, totals):
        candidates = blocker.candidates(batch, support)
        if len(candidates.firsts):
            yield features.of(candidates, batch, support)


def supports(
    collection: Collection, forms: Forms, nearest: CsrMatrix, totals: Floats
) -> Iterator[tuple[range, CsrMatrix]]:
    """Each batch of texts, with how much the neighbours of each text speak of each form."""
    neighbours = walks(nearest, totals, steps=3)
    neighbours = neighbours.where(neighbours.rows != neighbours.columns).top(NEIGHBOURS)
    neighbours = neighbours.with_values(neighbours.values / (neighbours.sums()[neighbours.rows] + 0.05))
    present = forms.counts.with_values(np.sqrt(forms.counts.values))
    return ((batch, neighbours.take(np.array(batch)).times(present)) for batch in collection.batches())


def link_probabilities(forms: Forms, candidates: Candidates, features: Features, network: Network) -> Floats:
    """How likely each phrase is to be a mishearing of its anchor."""
    probabilities = np.where(forms.english[candidates.anchors], network.probabilities(features), _homophones(features))
    # Nonsense that the anchor turns into plain English is too rare in the data for the network to learn, but two
    # thirds of such cases there are right.
    repaired = (features["odds"] > 12) & (features["odds for each phoneme"] > 0.6) & (features["surprisal saved"] > 6)
    probabilities = np.maximum(
        probabilities, 0.6 * (repaired & ~features["within the phrase"] & ~features["within the anchor"])
    )
    # A word that a phrase has in common with a compound must not carry other words that sound nothing alike.
    carried = (forms.sizes[candidates.anchors] > 1) & (features["sound of the other words"] < 0.35)
    return np.where(carried, 0, probabilities)


def _homophones(features: Features) -> Floats:
    """The rule for languages with no fitted model: a phrase is an anchor if they sound the same, or nearly so when
    long, and its text is close to one that has the anchor, and its neighbours speak more of the anchor than of it."""
    alike = (features["same sound"] & (features["phonemes"] >= 5)) | (
        (features["sound"] >= 0.85) & (features["phonemes"] >= 10)
    )
    supported = (features["closeness"] >= 0.1) & (features["support"] > features["phrase's support"])
    # Of two spellings that could each be the other, the one that its text repeats less gives way.
    probabilities = 0.6 + 0.3 * features["sound"] / (1 + features["phrase in the text"])
    return np.where(alike & features["noun"] & (supported | features["in the glossary"]), probabilities, 0)


def meant(collection: Collection, forms: Forms, links: Candidates, probabilities: Floats) -> Occurrences:
    """The links to single words as further occurrences of those words."""
    kept = forms.sizes[links.anchors] == 1
    firsts, _, anchors = links.where(kept)
    return Occurrences(collection.rows[firsts], anchors, forms.rarities[anchors], np.sqrt(probabilities[kept]))
