"""The second stage: find what each doubtful phrase probably was, from what the neighbouring texts speak of."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.soundalike.candidates import Blocker, Candidates
from minutewise.minutes.soundalike.confidence import spelling_features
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


@dataclass(frozen=True)
class Resolver:
    """A collection as it was heard, with a first comparison of its texts."""

    collection: Collection
    forms: Forms
    sequences: list[CsrMatrix]
    nearest: CsrMatrix
    totals: Floats

    @classmethod
    def of(cls, collection: Collection) -> "Resolver":
        sequences = sequence_views(collection)
        index = Index(join(word_views(collection) + sequences))
        return cls(collection, find_forms(collection), sequences, *index.roughly())

    def resolve(self, model: Model) -> tuple[Mentions, CsrMatrix]:
        """The entities, and a vector for each text."""
        links, probabilities = self.links(model)
        clusters = merge(self.collection, self.forms, links, probabilities)
        confidences = model.names.probabilities(spelling_features(clusters, links, probabilities, self.nearest))
        is_english = self.collection.having("language", "english")[clusters.firsts[clusters.examples]]
        mentions = Mentions.of(clusters, np.where(is_english, confidences, clusters.agreement))
        return mentions, self.vectors(links, probabilities)

    def vectors(self, links: Candidates, probabilities: Floats) -> CsrMatrix:
        """Each link to a single word counts, beside what was heard, as a further occurrence of that word."""
        kept = self.forms.sizes[links.anchors] == 1
        firsts, _, anchors = links.where(kept)
        weights = np.sqrt(probabilities[kept])
        meant = Occurrences(self.collection.rows[firsts], anchors, self.forms.rarities[anchors], weights)
        return join(word_views(self.collection, meant) + self.sequences)

    def links(self, model: Model) -> tuple[Candidates, Floats]:
        """The candidates that may be right, and their probabilities."""
        found = [self._corrected()]
        likely: list[Floats] = [np.ones(len(found[0].firsts))]
        for candidates, features in self.candidates(model.blocking):
            probabilities = link_probabilities(self.forms, candidates, features, model.links)
            found.append(candidates.where(probabilities >= FAINTEST))
            likely.append(probabilities[probabilities >= FAINTEST])
        return Candidates.joining(found), np.concatenate(likely)

    def _corrected(self) -> Candidates:
        """What the glossary has put right is certain, so that entities agree with keywords and transcripts."""
        form_of, ignored = self.forms.form_of_name, self.collection.ignored
        links = [
            (first, stop, form_of[name])
            for first, stop, name in self.collection.corrections
            if name in form_of and not ignored[first:stop].any()
        ]
        return Candidates(*np.array(links, np.int32).reshape(-1, 3).T)

    def candidates(self, blocking: Blocking) -> Iterator[tuple[Candidates, Features]]:
        """Candidates and their features, a batch of texts at a time."""
        blocker = Blocker(self.collection, self.forms, blocking)
        features = LinkFeatures(self.collection, self.forms, self.nearest)
        for batch, support in self.supports():
            if len((candidates := blocker.candidates(batch, support)).firsts):
                yield features.of(candidates, batch, support)

    def supports(self) -> Iterator[tuple[range, CsrMatrix]]:
        """Each batch of texts, with how much the neighbours of each text speak of each form."""
        neighbours = walks(self.nearest, self.totals, steps=3)
        neighbours = neighbours.where(neighbours.rows != neighbours.columns).top(NEIGHBOURS)
        neighbours = neighbours.with_values(neighbours.values / (neighbours.sums()[neighbours.rows] + 0.05))
        present = self.forms.counts.with_values(np.sqrt(self.forms.counts.values))
        return ((batch, neighbours.take(np.array(batch)).times(present)) for batch in self.collection.batches())


def link_probabilities(forms: Forms, candidates: Candidates, features: Features, network: Network) -> Floats:
    """How likely each phrase is to be a mishearing of its anchor."""
    probabilities = np.where(forms.english[candidates.anchors], network.probabilities(features), _homophones(features))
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
