"""Ranking, verdicts and entities on labelled texts, and the paper's experiment."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean

import numpy as np

from benchmarks.minutes import peers
from benchmarks.minutes.data import Text, blind, sample
from benchmarks.minutes.scores import (
    above_mean,
    f_measure,
    mean_average_precision,
    same_category,
    score_merges,
    score_names,
)
from minutewise.minutes import (
    DEFAULT_METHOD,
    METHODS,
    Clustered,
    Entity,
    Relations,
    Settings,
    assemble,
    cluster,
    compare,
    eliminate_stop_words,
    extract_terms,
    relate,
)
from minutewise.minutes.soundalike.vectors import join, sequence_views, word_views

SAMPLES = 20
Sets = dict[str, list[Text]]


def table(title: str, columns: Iterable[str], rows: dict[str, list]) -> None:
    columns = list(columns)
    print(f"| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else cell for cell in cells)} |")
    print(flush=True)


def run(texts: list[str], method: str = DEFAULT_METHOD) -> Relations:
    return relate({f"{n:05}": text for n, text in enumerate(texts)}, method=method)


def finish(clustered: Clustered) -> Relations:
    return assemble(clustered, [compare(clustered, range(len(clustered.ids)))])


def matrix(relations: Relations) -> np.ndarray:
    return np.array([[relations.similarity(a, b) for b in relations.ids] for a in relations.ids])


def similarities(texts: list[str], method: str) -> np.ndarray:
    return matrix(run(texts, method))


def unresolved(texts: list[str], sounds: bool) -> np.ndarray:
    """The default method with no links between spellings, and if asked with no phonemes at all."""
    terms = {f"{n:05}": extract_terms(text, Settings()) for n, text in enumerate(texts)}
    collection = eliminate_stop_words(terms, Settings())
    views = word_views(collection) + sequence_views(collection)[: 2 if sounds else 1]
    return matrix(finish(replace(cluster(collection), vectors=join(views))))


def _ours() -> dict[str, Callable[[list[str]], np.ndarray]]:
    return {f"`{method}`": partial(similarities, method=method) for method in METHODS}


def _samples(texts: list[Text], categories: int, each: int) -> list[list[Text]]:
    return [list(blind(sample(texts, categories, each, random.Random(seed))).values()) for seed in range(SAMPLES)]


def _words(texts: list[Text]) -> list[str]:
    return [text.text for text in texts]


def ranking(sets: Sets) -> None:
    ablations = {
        "Default, entity resolution off": partial(unresolved, sounds=True),
        "Default, entity resolution and phonemes off": partial(unresolved, sounds=False),
    }
    rows = {
        name: [mean_average_precision(scorer(_words(texts)), same_category(texts)) for texts in sets.values()]
        for name, scorer in (_ours() | ablations | peers.installed()).items()
    }
    table("MAP", sets, rows)


def papers_experiment(sets: Sets) -> None:
    """Five texts of each of four categories; a pair is related if it reaches the mean similarity."""
    samples = [_samples(texts, 4, 5) for texts in sets.values()]
    scorers = _ours() | {name: peer for name, peer in peers.installed().items() if name != "MiniLM"}
    rows = {
        name: [mean(f_measure(above_mean(scorer(_words(s))), same_category(s)) for s in drawn) for drawn in samples]
        for name, scorer in scorers.items()
    }
    table("F at the mean, 4 x 5 texts", sets, rows)


def called_related(relations: Relations) -> np.ndarray:
    related = [{match.id for match in relations.related(name)} for name in relations.ids]
    return np.array([[name in found for name in relations.ids] for found in related])


def verdict_scores(texts: list[Text], relate_texts: Callable[[list[str]], Relations] = run) -> list:
    def f(chosen: list[Text]) -> float:
        return f_measure(called_related(relate_texts(_words(chosen))), same_category(chosen))

    def false(size: int) -> str:
        drawn = _samples(texts, size, 1)
        shares = (called_related(relate_texts(_words(s))).sum() / max(len(s) * (len(s) - 1), 1) for s in drawn)
        return f"{mean(shares):.1%}"

    return [mean(map(f, _samples(texts, 4, 5))), f(texts), false(5), false(20)]


VERDICT_COLUMNS = ("F, 4 x 5 texts", "F, all texts", "False among 5 unrelated", "False among up to 20")
ENTITY_COLUMNS = (
    "Merges right",
    "Misheard names recovered",
    "First 200 named as spoken",
    "Right spelling chosen",
    "Trusted names right",
)


def verdicts(sets: Sets) -> None:
    table("`related()`", VERDICT_COLUMNS, {name: verdict_scores(texts) for name, texts in sets.items()})


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / max(whole, 1):.0%})"


def entity_scores(texts: dict[str, Text], entities: Sequence[Entity]) -> list[str]:
    merges, names = score_merges(texts, entities), score_names(texts, entities)
    counts = [(merges.right, merges.merged), (merges.recovered, merges.recoverable)]
    return [share(*count) for count in counts + [(sum(right), len(right)) for right in names]]


def entities(sets: Sets) -> None:
    rows = {}
    for name, texts in sets.items():
        for method in (DEFAULT_METHOD, "freq-jac") if texts[0].errors is not None else ():
            relations = run(_words(texts), method)
            labelled = dict(zip(relations.ids, texts, strict=True))
            rows[f"{name}, `{method}`"] = entity_scores(labelled, relations.entities)
    if rows:
        table("Entities", ENTITY_COLUMNS, rows)
