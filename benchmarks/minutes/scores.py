"""How a result is scored against the labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from benchmarks.minutes.data import Text, spelling
from minutewise.minutes import Entity
from minutewise.minutes.proposals import is_name


def same_category(texts: Iterable[Text]) -> np.ndarray:
    categories = np.array([text.category for text in texts])
    return (categories[:, None] == categories) & ~np.eye(len(categories), dtype=bool)


def mean_average_precision(similarities: np.ndarray, truth: np.ndarray) -> float:
    """Each text ranks all the others. Texts that are related to none are left out."""
    order = np.argsort(-np.where(np.eye(len(truth), dtype=bool), -np.inf, similarities), axis=1, kind="stable")
    hits = np.take_along_axis(truth, order, axis=1)[truth.any(axis=1)]
    precisions = hits.cumsum(axis=1) / np.arange(1, len(truth) + 1)
    return float(((precisions * hits).sum(axis=1) / hits.sum(axis=1)).mean())


def f_measure(verdicts: np.ndarray, truth: np.ndarray) -> float:
    return float(2 * (verdicts & truth).sum() / max(verdicts.sum() + truth.sum(), 1))


def above_mean(similarities: np.ndarray) -> np.ndarray:
    """The paper's verdict."""
    pairs = ~np.eye(len(similarities), dtype=bool)
    return pairs & (similarities >= similarities[pairs].mean())


@dataclass(frozen=True)
class Merges:
    """Of the mentions spelt unlike most of their entity, `right` were the same spoken words. Of the misheard names
    that another text of their category spells otherwise, `recovered` share an entity with such a spelling."""

    right: int
    merged: int
    recovered: int
    recoverable: int


def score_merges(texts: Mapping[str, Text], entities: Iterable[Entity]) -> Merges:
    right = merged = 0
    recovered = set()
    for entity in entities:
        if len({spelling(written) for written in entity.spellings}) < 2:
            continue
        mentions = [(m, spelling(m.text), texts[m.id].said(m.start, m.end)) for m in entity.mentions]
        usual = Counter(heard for _, heard, _ in mentions).most_common(1)[0][0]
        meant = Counter(said for _, heard, said in mentions if heard == usual).most_common(1)[0][0]
        odd = [said for _, heard, said in mentions if heard != usual and said]
        right, merged = right + odd.count(meant), merged + len(odd)
        recovered |= {
            (mention.id, error)
            for mention, heard, _ in mentions
            for error in texts[mention.id].errors_over(mention.start, mention.end)
            for other, form, said in mentions
            if other.id != mention.id and said == spelling(error.spoken) and form not in (heard, spelling(error.heard))
        }
    recoverable = _recoverable(texts)
    return Merges(right, merged, len(recovered & recoverable), len(recoverable))


def score_names(texts: Mapping[str, Text], entities: Iterable[Entity]) -> tuple[list[bool], list[bool], list[bool]]:
    """Whether the name is what was said at most of its mentions: for the first 200 entities, for those that hold that
    spelling among others, and for those that a custom vocabulary would list."""
    every, choices, taught = [], [], []
    for entity in entities:
        said = Counter(texts[m.id].said(m.start, m.end) for m in entity.mentions)
        said.pop(None, None)
        every.append(right := bool(said) and said[spelling(entity.name)] == max(said.values()))
        heard = set(map(spelling, entity.spellings))
        if said and len(heard) > 1 and said.most_common(1)[0][0] in heard:
            choices.append(right)
        if entity.is_trusted and is_name(entity.name):
            taught.append(right)
    return every[:200], choices, taught


def _recoverable(texts: Mapping[str, Text]) -> set:
    heard_as = defaultdict(set)
    for name, text in texts.items():
        words = text.text.split()
        for phrase in {spelling("".join(words[at : at + n])) for n in (1, 2, 3) for at in range(len(words))}:
            heard_as[text.category, phrase].add((name, phrase))
        for error in text.errors or ():
            heard_as[text.category, spelling(error.spoken)].add((name, spelling(error.heard)))
    return {
        (name, error)
        for name, text in texts.items()
        for error in text.errors or ()
        if error.kind == "name" and spelling(error.spoken) != spelling(error.heard)
        for other, heard in heard_as[text.category, spelling(error.spoken)]
        if other != name and heard != spelling(error.heard)
    }
