"""Collections to learn from, and the cases that the classifiers meet in them."""

import functools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from benchmarks.minutes.data import ENGINES, Text, load, sample, spelling
from benchmarks.minutes.meetings import passages
from benchmarks.minutes.scores import same_category
from minutewise.language.rarity import rarity
from minutewise.minutes import Collection, Settings, eliminate_stop_words, extract_terms
from minutewise.minutes.soundalike.candidates import OWN_SUPPORT, Blocker, Candidates, anchor_features, scarcities
from minutewise.minutes.soundalike.confidence import spelling_features
from minutewise.minutes.soundalike.entities import merge
from minutewise.minutes.soundalike.forms import Forms
from minutewise.minutes.soundalike.graph import walks
from minutewise.minutes.soundalike.model import Blocking, Model
from minutewise.minutes.soundalike.neighbours import Index
from minutewise.minutes.soundalike.pairs import pairs
from minutewise.minutes.soundalike.resolution import Resolver
from minutewise.sounds import blur
from minutewise.sounds.model import Features

NAME_WEIGHT = 3


class Cases(NamedTuple):
    """A case of weight 0 is one whose answer is not known."""

    features: Features
    answers: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Corpus:
    """`calls` has the same passages as each engine heard them, and as people did."""

    calls: dict[str, list[Text]]
    meetings: list[list[Text]]
    themes: list[Text]

    @classmethod
    def load(cls, folder: Path) -> "Corpus":
        calls = {name: load(folder / f"minutes/{name}.jsonl.gz") for name in ENGINES}
        calls["reference"] = [replace(text, errors=()) for text in load(folder / "minutes/reference.jsonl.gz")]
        meetings = [
            [text for path in sorted((folder / "meetings" / name).glob("*.da-asr"))[::step] for text in passages(path)]
            for name, step in (("ami", 3), ("icsi", 2))
        ]
        return cls(calls, meetings, load(folder / "minutes/themes.jsonl.gz"))

    def without(self, categories: set[str]) -> "Corpus":
        calls = {
            name: [text for text in texts if text.category not in categories] for name, texts in self.calls.items()
        }
        return replace(self, calls=calls)

    def remix(self, rng: random.Random) -> list[Text]:
        """Each passage as some engine heard it."""
        by_id = [{text.id: text for text in self.calls[engine]} for engine in ENGINES]
        return [rng.choice(by_id)[name] for name in by_id[0]]

    def for_links(self, rng: random.Random) -> Iterator[tuple[list[Text], list[str]]]:
        """Large and small collections, some with a glossary of names that were misheard in these calls or others."""
        names = sorted({e.spoken for t in self.calls["google"] for e in t.errors or () if e.kind == "name"})
        large = [*self.calls.values(), *(self.remix(rng) for _ in range(8))]
        large += [sample(texts, 16, 8, rng) for texts in self.meetings * 3]
        yield from ((texts, []) for texts in large)
        yield from ((self.remix(rng), rng.sample(names, min(60, len(names)))) for _ in range(3))
        for _ in range(200):
            texts = self._small(rng, rng.choice([self.remix(rng)] * 4 + self.meetings), rng.randint(1, 4), 5)
            said = sorted({e.spoken for t in texts for e in t.errors or () if e.kind == "name"})
            glossary = rng.sample(said, len(said) // 2) + rng.sample(names, 10)
            yield texts, glossary if rng.random() < 0.2 else []
        yield from ((texts, []) for texts in self._remarks(rng, 3500))

    def for_names(self, rng: random.Random) -> Iterator[list[Text]]:
        yield from [*self.calls.values(), *(self.remix(rng) for _ in range(3))]
        yield from (sample(texts, 16, 8, rng) for texts in self.meetings)
        for _ in range(100):
            texts = rng.choice([self.remix(rng), *self.calls.values()])
            yield self._small(rng, texts, rng.randint(1, 4), 5)
        yield from self._remarks(rng, 2500)

    def for_pairs(self, rng: random.Random) -> Iterator[list[Text]]:
        """Collections of many shapes: in some every text has others on its subject, and in some none has."""
        for _ in range(500):
            texts = rng.choice([self.remix(rng)] * 5 + [rng.choice(list(self.calls.values()))] * 3 + [self.themes] * 2)
            shape = rng.choices([(1, 4), (2, 3), (4, 6), (8, 4), (3, 1), (8, 1), (20, 1)], [2, 4, 6, 2, 2, 2, 1])[0]
            yield self._small(rng, texts, *shape)
        yield from self._remarks(rng, 300)
        yield from [self.themes, *(self.remix(rng) for _ in range(6)), *list(self.calls.values())[:4]]

    def _remarks(self, rng: random.Random, count: int) -> Iterator[list[Text]]:
        """What a new user tries first: a sentence or two from each of two texts in which the same rare word was said,
        whether or not it was heard, and some from elsewhere."""
        places = defaultdict(list)
        texts = [text for engine, heard in self.calls.items() if engine != "librispeech" for text in heard]
        # Minutes are often typed, and so spell a name that the recogniser has never got right.
        texts += 2 * self.calls["reference"]
        for text in texts:
            for word in re.finditer(r"\w{4,}", text.text):
                errors = text.errors_over(*word.span())
                said = (errors[0].spoken if errors else word[0]).lower()
                if " " not in said and rarity(said) > 4.5:
                    places[text.category, spelling(said)].append((text, word.start()))
        recurring = [found for found in places.values() if len({text.id for text, _ in found}) > 1]
        for found in rng.choices(recurring, [len(found) for found in recurring], k=count):
            first = rng.choice(found)
            chosen = [first, rng.choice([other for other in found if other[0].id != first[0].id])]
            chosen += [(text, rng.randrange(len(text.text))) for text in rng.sample(texts, rng.randint(0, 2))]
            yield [text.cut(at - rng.randint(10, 120), at + rng.randint(20, 120)) for text, at in chosen]

    @staticmethod
    def _small(rng: random.Random, texts: list[Text], categories: int, most: int) -> list[Text]:
        """Some texts of a few categories, at times cut short."""
        chosen = [text for text in sample(texts, categories, most, rng) if most == 1 or rng.random() < 0.8]
        if rng.random() < 0.7:
            return chosen
        longest = rng.choice([200, 600, 2000])
        return [text.cut(0, rng.randint(80, longest)) for text in chosen]


_terms = functools.cache(lambda text: extract_terms(text, Settings(language="english")))


def collect(texts: list[Text], glossary: list[str]) -> Collection:
    terms = {f"{row:05}": _terms(text.text) for row, text in enumerate(texts)}
    return eliminate_stop_words(terms, Settings(glossary=tuple(glossary), language="english"))


def blocking_cases(texts: list[Text], rough: Blocking) -> Iterator[Cases]:
    resolver = Resolver.of(collection := collect(texts, []))
    forms = resolver.forms
    key, blocker = AnswerKey(texts, collection, forms), Blocker(collection, forms, rough)
    surprisal, scarcity = collection.surprisals, scarcities(collection)
    for batch, support in resolver.supports():
        found = blocker.candidates(batch, support)
        (at, _), rows, anchors = found.positions(), collection.rows[found.firsts], found.anchors
        doubts = rough.surprisal * surprisal[at] + rough.scarcity * scarcity[at]
        doubtful = at[np.arange(len(at)), doubts.argmax(axis=1)]
        spans = zip(found.firsts.tolist(), found.stops.tolist(), strict=True)
        heard = [blur("".join(word.sound for word in collection.words_in(*span))) for span in spans]
        said = [*map(blur, forms.sounds[anchors])]
        own = OWN_SUPPORT * np.sqrt(forms.counts.at(rows, anchors))
        features = {
            "edits": cpdist(said, heard, scorer=Indel.distance),
            "surprisal": surprisal[doubtful],
            "scarcity": scarcity[doubtful],
            "further_words": found.stops - found.firsts - 1,
            "phonemes": np.add([*map(len, said)], [*map(len, heard)]),
            "support": np.log(support.at(rows - batch.start, anchors) + own + 1e-9),
        }
        features |= {name: values[anchors] for name, values in anchor_features(forms).items()}
        yield Cases(features, *key.answers(found))


def link_cases(texts: list[Text], glossary: list[str], blocking: Blocking) -> Iterator[Cases]:
    resolver = Resolver.of(collect(texts, glossary))
    key = AnswerKey(texts, resolver.collection, resolver.forms)
    for candidates, features in resolver.candidates(blocking):
        yield Cases(features, *key.answers(candidates))


class AnswerKey:
    """A link is right if the phrase was misheard or differently spaced, and stands for what the anchor mostly does."""

    def __init__(self, texts: list[Text], collection: Collection, forms: Forms) -> None:
        self._texts = [texts[row] for row in collection.rows.tolist()]
        self._starts, self._ends = collection.places["start"].tolist(), collection.places["end"].tolist()
        self._forms = forms
        self._said = defaultdict(Counter)
        for form, first, stop in zip(forms.form.tolist(), forms.firsts.tolist(), forms.stops.tolist(), strict=True):
            if said := self._texts[first].said(self._starts[first], self._ends[stop - 1]):
                self._said[form][said] += 1

    def answers(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        answers, weights = np.array([*map(self._answer, *(array.tolist() for array in candidates))]).T
        return answers > 0, weights

    def _answer(self, first: int, stop: int, anchor: int) -> tuple[bool, int]:
        text, start, end = self._texts[first], self._starts[first], self._ends[stop - 1]
        said, heard, written = (
            text.said(start, end),
            spelling(text.text[start:end]),
            spelling(self._forms.letters[anchor]),
        )
        if said is None:
            return False, 0
        meant = [form for form, _ in self._said[anchor].most_common(1)]
        if said != written and (said == heard or said not in meant):
            return False, 1
        errors = text.errors_over(start, end)
        if any(error.start < start or error.end > end + 1 for error in errors):
            return False, 0  # Part of a misheard phrase: neither right nor wrong.
        return True, NAME_WEIGHT if any(error.kind == "name" for error in errors) else 1


def name_cases(texts: list[Text], model: Model) -> Cases:
    """A spelling is right if it was said at most of its cluster's mentions. Rare and recurring names weigh more."""
    resolver = Resolver.of(collection := collect(texts, []))
    links, probabilities = resolver.links(model)
    clusters = merge(collection, resolver.forms, links, probabilities)
    said = [Counter() for _ in range(len(clusters))]
    spans = collection.places["start"][clusters.firsts], collection.places["end"][clusters.stops - 1]
    for cluster, row, start, end in zip(*(a.tolist() for a in (clusters.of, clusters.rows, *spans)), strict=True):
        said[cluster][texts[row].said(start, end)] += 1
    of = clusters.of[clusters.examples]
    answers = [
        said[cluster][spelling(clusters.name(example))] == max(said[cluster].values())
        for cluster, example in zip(of.tolist(), clusters.examples.tolist(), strict=True)
    ]
    features = spelling_features(clusters, links, probabilities, resolver.nearest)
    weights = np.sqrt(clusters.by_text.frequencies().clip(max=16))[of] * (features["rarity"] / 6) ** 3
    return Cases(features, np.array(answers, bool), weights * np.where(np.bincount(of)[of] > 1, 2 * NAME_WEIGHT, 1))


def pair_cases(texts: list[Text], model: Model) -> Cases:
    mentions, vectors = Resolver.of(collect(texts, [])).resolve(model)
    nearest, totals = Index(vectors).block(range(len(texts)))
    a, b, features = pairs(mentions, nearest, totals, walks(nearest, totals))
    # The pairs of a small collection would otherwise be drowned by those of the large ones.
    return Cases(features, same_category(texts)[a, b], np.full(len(a), min(3, 10 / max(len(texts), 1) ** 0.5)))
