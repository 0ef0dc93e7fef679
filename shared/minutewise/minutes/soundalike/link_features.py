"""The features by which each candidate link is classified. None belongs to a particular word."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from minutewise.language.rarity import surprisals
from minutewise.minutes.collection import Collection
from minutewise.minutes.soundalike.candidates import Candidates
from minutewise.minutes.soundalike.forms import Forms, Strings
from minutewise.minutes.sparse import CsrMatrix, Floats, Ints, look_up
from minutewise.sounds.alignment import align
from minutewise.sounds.features import Phrases, pair_features
from minutewise.sounds.model import Features, fitted


@dataclass(frozen=True)
class LinkFeatures:
    collection: Collection
    forms: Forms
    nearest: CsrMatrix

    def of(self, found: Candidates, batch: range, support: CsrMatrix) -> tuple[Candidates, Features]:
        """The candidates, less those whose anchor an overlapping phrase sounds more like, and their features.

        `support` has a row for each text of the batch: how much its neighbours speak of each form.
        """
        at, inside = found.positions()
        sounds = self._sounds[np.where(inside, self.collection.words[at], -1)].sum(axis=1)
        odds = align(self.forms.sounds[found.anchors].tolist(), sounds.tolist(), fitted().confusions)
        best = found.unbeaten(odds)
        found = found.where(best)
        features = self._similarity(found, sounds[best], odds[best]) | self._phrase(found) | self._anchor(found.anchors)
        return found, features | self._context(found) | self._neighbourhood(found, batch, support)

    def _similarity(self, found: Candidates, sounds: Strings, odds: Floats) -> Features:
        (at, inside), words, terms = found.positions(), self.collection.words, self.collection.terms
        letters = self._spellings[np.where(inside, words[at], -1)].sum(axis=1).tolist()
        anchors = Phrases(self.forms.letters[found.anchors].tolist(), self.forms.sounds[found.anchors].tolist())
        features = pair_features(anchors, Phrases(letters, sounds.tolist()), odds)
        same_first = terms[found.firsts] == self.forms.first_terms[found.anchors]
        same_last = terms[found.stops - 1] == self.forms.last_terms[found.anchors]
        sizes = self._sound_lengths
        same = same_first * sizes[words[found.firsts]] + same_last * sizes[words[found.stops - 1]]
        edits, longer = features.pop("edits"), features["phonemes"] + np.maximum(features["more phonemes"], 0)
        return features | {
            "sound of the other words": 1 - edits / np.maximum(longer - same, edits + 0.01),
            "same first word": same_first,
            "same last word": same_last,
        }

    def _phrase(self, found: Candidates) -> Features:
        at, inside = found.positions()
        collection, places = self.collection, self.collection.places
        rows = collection.rows[found.firsts]
        return {
            "words": found.stops - found.firsts,
            "one word": found.stops - found.firsts == 1,
            "rarity": collection.rarities[at].max(axis=1),
            "least rarity": collection.rarities[at].min(axis=1),
            "first rarity": collection.rarities[found.firsts],
            "last rarity": collection.rarities[found.stops - 1],
            "capital": places["capital"][at].any(axis=1),
            "noun": collection.keyword[at].any(axis=1),
            "number": self._numbers[at].any(axis=1),
            "pause": (places["pause"][at] & inside)[:, 1:].any(axis=1),
            "surprisal": collection.surprisals[at].max(axis=1),
            "noise": self.collection.noise[rows],
        }

    def _anchor(self, anchors: Ints) -> Features:
        return {name: values[anchors] for name, values in self._of_forms.items()}

    def _context(self, found: Candidates) -> Features:
        """Whether the anchor fits between the phrase's neighbouring words better than the phrase does."""
        at, inside = found.positions()
        collection, forms, anchors = self.collection, self.forms, found.anchors
        rows = collection.rows[found.firsts]

        def beside(positions: Ints, values: Ints) -> Ints:
            within = (positions >= collection.bounds[rows]) & (positions < collection.bounds[rows + 1])
            return np.where(within, values.take(positions, mode="clip"), -1)

        before, after = (self._spellings[beside(p, collection.words)] for p in (found.firsts - 1, found.stops))
        first, last, single = forms.first_words[anchors], forms.last_words[anchors], forms.sizes[anchors] == 1
        opening, closing = surprisals(zip(first, before, strict=True)), surprisals(zip(after, last, strict=True))
        opening[~single] += surprisals(zip(last[~single], first[~single], strict=True))
        surprisal = collection.surprisals
        heard = (surprisal[at] * inside).sum(axis=1)
        next_heard = np.where(after == "", closing, surprisal.take(found.stops, mode="clip"))
        left, right = beside(found.firsts - 1, collection.terms), beside(found.stops, collection.terms)
        terms = collection.terms
        return {
            "surprisal of the phrase": heard,
            "surprisal of the anchor": opening,
            "surprisal saved": np.clip(heard + next_heard - opening - closing, -6, 9),
            "surprisal after the phrase": next_heard,
            "surprisal after the anchor": closing,
            "anchor seen after": self._seen(left, forms.first_terms[anchors]),
            "anchor seen before": self._seen(forms.last_terms[anchors], right),
            "phrase seen after": self._seen(left, terms[found.firsts]),
            "phrase seen before": self._seen(terms[found.stops - 1], right),
            "phrase seen": np.where(inside[:, 1], self._seen(terms[at[:, 0]], terms[at[:, 1]]), 0),
            "left share": self._term_shares[left],
            "right share": self._term_shares[right],
        }

    def _neighbourhood(self, found: Candidates, batch: range, support: CsrMatrix) -> Features:
        """The collective evidence: who else speaks of the anchor, and of the phrase's rarest word."""
        at, _ = found.positions()
        collection, anchors = self.collection, found.anchors
        rows = collection.rows[found.firsts]
        rarest = collection.terms[at[np.arange(len(at)), self._term_shares[collection.terms[at]].argmin(axis=1)]]
        close = self.nearest.take(np.array(batch)).top(4)
        closeness = close.with_values(close.values**2).times(self.forms.counts)
        own, within = self.forms.counts.take(np.array(batch)), rows - batch.start
        return {
            "support": np.sqrt(support.at(within, anchors)),
            "closeness": np.sqrt(closeness.at(within, anchors)),
            "in the text": np.log1p(own.at(within, anchors)),
            "phrase's support": np.sqrt(support.at(within, rarest)),
            "phrase's closeness": np.sqrt(closeness.at(within, rarest)),
            "phrase in the text": np.log1p(own.at(within, rarest)),
            "phrase's texts": self._of_forms["anchor's texts"][rarest],
            "phrase's share": self._term_shares[rarest],
            "collection": np.full(len(rows), np.log(min(len(collection.words), 60_000))),
        }

    def _seen(self, left: Ints, right: Ints) -> Floats:
        keys, counts = self._pairs
        seen = look_up(keys, counts, self.collection.pair_keys(left, right))
        return np.asarray(np.log1p(np.where((left < 0) | (right < 0), 0, seen)))

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        terms = self.collection.terms
        return np.unique(self.collection.pair_keys(terms[:-1], terms[1:]), return_counts=True)

    @cached_property
    def _term_shares(self) -> Floats:
        counts = np.append(np.bincount(self.collection.terms), 1)
        return np.asarray(np.log(counts / len(self.collection.terms)))

    @cached_property
    def _sounds(self) -> Strings:
        return np.array([*(word.sound for word in self.collection.vocabulary), ""], object)

    @cached_property
    def _sound_lengths(self) -> Ints:
        return np.array([*map(len, self._sounds)])

    @cached_property
    def _spellings(self) -> Strings:
        return np.array([*(word.spelling for word in self.collection.vocabulary), ""], object)

    @cached_property
    def _numbers(self) -> Any:
        return self.collection.having("kind", "number")

    @cached_property
    def _of_forms(self) -> Features:
        forms, places = self.forms, self.collection.places
        counts = np.bincount(forms.form, minlength=len(forms))

        def mean(values: Any) -> Floats:
            return np.bincount(forms.form, values, len(forms)) / np.maximum(counts, 1)

        return {
            "anchor's words": forms.sizes > 1,
            "anchor's rarity": forms.rarities,
            "anchor's count": np.log1p(counts),
            "anchor's texts": np.log1p(forms.counts.frequencies()),
            "anchor's capitals": mean(places["capital"][forms.firsts]),
            "anchor's surprisal": mean(self.collection.surprisals[forms.stops - 1]),
            "anchor's noise": mean(self.collection.noise[self.collection.rows[forms.firsts]]),
            "anchor is a noun": forms.nouns,
            "in the glossary": forms.listed,
        }
