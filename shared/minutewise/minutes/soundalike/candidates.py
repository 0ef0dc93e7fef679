"""Blocking: the phrases of a text that sound roughly like something that it or its neighbours speak of.

An anchor is a word, compound or glossary entry that a phrase may be a mishearing of. A pair's score is one for the
phrase, plus one for the anchor, less the edit distance of their blurred sounds.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from minutewise.minutes.collection import Collection
from minutewise.minutes.soundalike.forms import Forms, Strings
from minutewise.minutes.soundalike.model import Blocking
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, Ints, add_up, highest, ranks, spread
from minutewise.sounds import blur
from minutewise.sounds.model import Features

LONGEST_PHRASE = 4
FEWEST_PHONEMES, MOST_PHONEMES = 3, 32
ANCHORS = 200
PHRASES_PER_WORD, CANDIDATES_PER_WORD, AT_LEAST = 1.0, 0.25, 30
# Every doubtful word lies in many long phrases, which would otherwise crowd out the other words.
LONG_PHRASE_COST = 0.4
# The support that a form has from a mention in the text itself, and from the glossary.
OWN_SUPPORT, GLOSSARY_SUPPORT = 0.15, 0.3


class Candidates(NamedTuple):
    """The words from position `firsts[n]` to `stops[n]` may be a mishearing of the form `anchors[n]`."""

    firsts: Ints
    stops: Ints
    anchors: Ints

    @classmethod
    def joining(cls, parts: list["Candidates"]) -> "Candidates":
        return cls(*map(np.concatenate, zip(np.zeros((3, 0), np.int32), *parts, strict=True)))

    def where(self, kept: Flags | Ints) -> "Candidates":
        return Candidates(self.firsts[kept], self.stops[kept], self.anchors[kept])

    def positions(self) -> tuple[Ints, Flags]:
        """A row for each phrase, padded with its last position, and which cells are not padding."""
        at = self.firsts[:, None] + np.arange(LONGEST_PHRASE)
        return np.minimum(at, self.stops[:, None] - 1), at < self.stops[:, None]

    def unbeaten(self, scores: Floats) -> Flags:
        """Whether no phrase that overlaps this one has a higher score for the same anchor."""
        link, at = spread(self.firsts, self.stops - self.firsts)
        beaten = ranks(self.anchors[link].astype(np.int64) << 32 | at, scores[link]) > 0
        return ~add_up(link, beaten, len(scores)).astype(bool)


@dataclass(frozen=True)
class Blocker:
    collection: Collection
    forms: Forms
    weights: Blocking

    def candidates(self, batch: range, support: CsrMatrix) -> Candidates:
        """`support` has a row for each text of the batch: how much its neighbours speak of each form."""
        found = Candidates.joining([self._of_text(row, *support[n]) for n, row in enumerate(batch)])
        return found.where(~self._holds_anchor(found))

    def _of_text(self, row: int, nearby: Ints, support: Floats) -> Candidates:
        start, end = self.collection.bounds[row : row + 2].tolist()
        words = self.collection.words[start:end]
        sound, offsets = "".join(self._word_sounds[words].tolist()), np.append(0, np.cumsum(self._word_lengths[words]))
        firsts, stops, doubts = self._phrases(start, end, offsets)
        anchors, scores = self._anchors(row, nearby, support, sound)
        phrases = [sound[a:b] for a, b in zip(offsets[firsts].tolist(), offsets[stops].tolist(), strict=True)]
        distances = cdist(self._form_sounds[anchors].tolist(), phrases, scorer=Indel.distance, dtype=np.float32)
        distances -= doubts
        cells = np.flatnonzero(distances <= (scores - self.weights.threshold)[:, None])
        anchor, phrase = np.divmod(cells, max(len(phrases), 1))
        found = Candidates(firsts[phrase] + start, stops[phrase] + start, anchors[anchor])
        count = int(CANDIDATES_PER_WORD * len(words)) + AT_LEAST
        new = np.flatnonzero(self.collection.terms[found.firsts] != found.anchors)
        new = new[self.collection.terms[found.stops[new] - 1] != found.anchors[new]]
        return found.where(new[highest((scores[anchor] - distances.ravel()[cells])[new], count)])

    def _phrases(self, start: int, end: int, offsets: Ints) -> tuple[Ints, Ints, Floats]:
        """The most doubtful runs of words, by their places in the text, and their scores."""
        count = end - start
        doubt = np.append(self._doubts[start:end], np.zeros(LONGEST_PHRASE, np.float32))
        doubts = np.maximum.accumulate([doubt[n : n + count] for n in range(LONGEST_PHRASE)]).ravel()
        more, firsts = np.divmod(np.arange(len(doubts)), max(count, 1))
        stops = firsts + more + 1
        ends, settled = np.minimum(stops, count), np.append(0, np.cumsum(self._settled[start:end]))
        phonemes = offsets[ends] - offsets[firsts]
        kept = (stops == ends) & (settled[ends] == settled[firsts])
        at = np.flatnonzero(kept & (phonemes >= FEWEST_PHONEMES) & (phonemes <= np.where(more, 16, MOST_PHONEMES)))
        at = at[highest(doubts[at] - LONG_PHRASE_COST * more[at], int(PHRASES_PER_WORD * count) + AT_LEAST)]
        scores = doubts[at] + self.weights.further_words * more[at] + self.weights.phonemes * phonemes[at]
        return firsts[at], stops[at], scores.astype(np.float32)

    def _anchors(self, row: int, nearby: Ints, support: Floats, sound: str) -> tuple[Ints, Floats]:
        """The forms that the text is likeliest to speak of, and their scores."""
        (own, counts), listed = self.forms.counts[row], self._from_glossary(sound)
        forms, form_of = np.unique(np.concatenate([nearby, own, listed]), return_inverse=True)
        shares = np.concatenate([support, OWN_SUPPORT * np.sqrt(counts), np.full(len(listed), GLOSSARY_SUPPORT)])
        scores = self.weights.support * np.log(np.bincount(form_of, shares) + 1e-9) + self._anchor_scores[forms]
        best = highest(scores, ANCHORS + len(listed))
        return forms[best], (scores[best] + self.weights.phonemes * self._form_lengths[forms[best]]).astype(np.float32)

    def _from_glossary(self, sound: str) -> Ints:
        """The entries, or of a long glossary those with the greatest share of their runs of phonemes in the text."""
        if len(self._listed) <= ANCHORS:
            return self._listed
        runs = np.unique(_runs(sound))
        return self._listed[highest(self._glossary_index.combine(runs, np.ones(len(runs))), ANCHORS)]

    def _holds_anchor(self, found: Candidates) -> Flags:
        """Whether the phrase has the anchor in it already, or is one of its words."""
        terms, forms, anchors = self.collection.terms, self.forms, found.anchors
        first, last = forms.first_terms[anchors], forms.last_terms[anchors]
        holds = (found.stops - found.firsts == 1) & ((terms[found.firsts] == first) | (terms[found.firsts] == last))
        for step in range(LONGEST_PHRASE):
            at = np.minimum(found.firsts + step, found.stops - 1)
            end = at + forms.sizes[anchors] - 1
            holds |= (terms[at] == first) & (end < found.stops) & (terms[np.minimum(end, found.stops - 1)] == last)
        return np.asarray(holds)

    @cached_property
    def _doubts(self) -> Floats:
        """A word is doubtful if it is surprising where it stands, and rare in the collection."""
        surprisals = self.collection.surprisals
        return np.asarray(self.weights.surprisal * surprisals + self.weights.scarcity * scarcities(self.collection))

    @cached_property
    def _settled(self) -> Flags:
        """The words that the user has told us to ignore, or that the glossary has or has put right."""
        forms, settled = self.forms, self.collection.ignored.copy()
        listed = forms.listed[forms.form]
        settled[forms.firsts[listed]] = settled[forms.stops[listed] - 1] = True
        for first, stop, _ in self.collection.corrections:
            settled[first:stop] = True
        return settled

    @cached_property
    def _anchor_scores(self) -> Floats:
        sayable = (self._form_lengths >= FEWEST_PHONEMES) & (self._form_lengths <= MOST_PHONEMES)
        scores = sum(getattr(self.weights, name) * values for name, values in anchor_features(self.forms).items())
        return np.where(sayable, scores, -100)

    @cached_property
    def _word_sounds(self) -> Strings:
        return np.array([blur(word.sound) for word in self.collection.vocabulary], object)

    @cached_property
    def _word_lengths(self) -> Ints:
        return np.array([*map(len, self._word_sounds)], np.int64)

    @cached_property
    def _form_sounds(self) -> Strings:
        return np.array([*map(blur, self.forms.sounds)], object)

    @cached_property
    def _form_lengths(self) -> Ints:
        return np.array([*map(len, self.forms.sounds)], np.int64)

    @cached_property
    def _listed(self) -> Ints:
        return np.flatnonzero(self.forms.listed)

    @cached_property
    def _glossary_index(self) -> CsrMatrix:
        runs = [_runs(sound) for sound in self._form_sounds[self._listed]]
        counts = np.array([*map(len, runs)])
        entries = np.repeat(np.arange(len(runs)), counts)
        return CsrMatrix.summing(np.concatenate(runs), entries, 1 / (counts[entries] + 2), (1 << 20, len(runs)))


def scarcities(collection: Collection) -> Floats:
    """The negative log frequency of each position's term. A small collection counts as a larger one."""
    terms = collection.terms
    scarcity = np.log(max(len(terms), 20_000) / np.bincount(terms).clip(1)).clip(max=11)
    return np.asarray(scarcity, np.float32)[terms]


def anchor_features(forms: Forms) -> Features:
    texts = forms.counts.frequencies()
    by_chance = (forms.sizes > 1) & (texts < 2) & ~forms.listed
    return {"anchor_rarity": forms.rarities, "anchor_texts": np.log1p(texts), "chance_compound": by_chance}


def _runs(sound: str) -> Ints:
    """A number for each run of four blurred phonemes."""
    codes = np.frombuffer(sound.encode(), np.uint8).astype(np.int64) & 31
    return np.asarray(codes[:-3] << 15 | codes[1:-2] << 10 | codes[2:-1] << 5 | codes[3:])
