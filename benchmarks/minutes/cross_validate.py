"""The default method on calls that its weights never saw: python -m benchmarks.minutes.cross_validate CORPORA

The calls are dealt into three folds and a model is fitted without each. A set is resolved whole, each text's phrases by
the model that did not see its call. Verdicts are taken among the held-out calls alone.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.minutes import quality
from benchmarks.minutes.data import Text, blind, load
from benchmarks.minutes.fit import fit
from benchmarks.minutes.scores import mean_average_precision, same_category, score_merges
from benchmarks.minutes.training import Corpus, collect
from minutewise.minutes import Clustered, Relations
from minutewise.minutes.soundalike.candidates import Candidates
from minutewise.minutes.soundalike.entities import merge
from minutewise.minutes.soundalike.forms import find_forms
from minutewise.minutes.soundalike.model import Model
from minutewise.minutes.soundalike.neighbours import Index
from minutewise.minutes.soundalike.pairs import FittedClassifier
from minutewise.minutes.soundalike.resolution import find_links, meant, resolve
from minutewise.minutes.soundalike.vectors import join, sequence_views, word_views

FOLDS = 3


def held_out_scores(texts: list[Text], folds: list[tuple[set[str], Model]]) -> list:
    collection, truth = collect(texts, []), same_category(texts)
    forms, sequences = find_forms(collection), sequence_views(collection)
    heard, found, likely = join(word_views(collection) + sequences), [], []
    for calls, model in folds:
        links, probabilities = find_links(collection, forms, heard, model)
        unseen = np.array([text.category in calls for text in texts])[collection.rows[links.firsts]]
        found.append(links.where(unseen))
        likely.append(probabilities[unseen])
    links, probabilities = Candidates.joining(found), np.concatenate(likely)
    mentions = merge(collection, forms, links, probabilities)
    resolved = join(word_views(collection, meant(collection, forms, links, probabilities)) + sequences)
    results = (quality.finish(Clustered(collection.settings, mentions, vectors)) for vectors in (resolved, heard))
    merges = score_merges(dict(zip(collection.ids, texts, strict=True)), mentions)
    shares = quality.share(merges.right, merges.merged), quality.share(merges.recovered, merges.recoverable)
    return [*(mean_average_precision(quality.matrix(result), truth) for result in results), *shares]


def relate_with(model: Model, texts: list[str]) -> Relations:
    mentions, vectors = resolve(collect([Text("", "", text) for text in texts], []), model)
    nearest, totals = Index(vectors).block(range(len(texts)))
    return Relations(mentions, FittedClassifier.of(mentions, vectors, nearest, totals, model.pairs))


def main(folder: Path) -> None:
    corpus = Corpus.load(folder)
    calls = sorted({text.category for text in corpus.calls["reference"]})
    folds = [(set(calls[n::FOLDS]), fit(corpus.without(set(calls[n::FOLDS])))) for n in range(FOLDS)]
    sets = {
        name: [*blind(load(folder / f"minutes/{name}.jsonl.gz")).values()]
        for name in ("google", "librispeech", "mixed")
    }
    columns = ("MAP", "MAP, entity resolution off", *quality.MERGE_COLUMNS)
    quality.table("Held-out calls", columns, {name: held_out_scores(texts, folds) for name, texts in sets.items()})
    rows = {
        f"Fold {n}": quality.verdict_scores(
            [t for t in sets["mixed"] if t.category in held], partial(relate_with, model)
        )
        for n, (held, model) in enumerate(folds, 1)
    }
    quality.table("Held-out calls of mixed", quality.VERDICT_COLUMNS, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
