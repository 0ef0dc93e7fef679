"""The default method on calls that its weights never saw: python -m benchmarks.minutes.cross_validate CORPORA

The calls are dealt into three folds and a model is fitted without each. A set is resolved whole, each text's phrases by
the model that did not see its call.
Pairs are classified among the held-out calls alone.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.minutes import quality
from benchmarks.minutes.data import Text, blind, load
from benchmarks.minutes.fit import fit
from benchmarks.minutes.scores import mean_average_precision, same_category
from benchmarks.minutes.training import Corpus, collect
from minutewise.minutes import Clustered, Relations
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.soundalike.candidates import Candidates
from minutewise.minutes.soundalike.confidence import spelling_features
from minutewise.minutes.soundalike.entities import merge
from minutewise.minutes.soundalike.method import Soundalike
from minutewise.minutes.soundalike.model import Model
from minutewise.minutes.soundalike.resolution import Resolver

FOLDS = 3


def held_out_scores(texts: list[Text], folds: list[tuple[set[str], Model]]) -> list:
    resolver = Resolver.of(collection := collect(texts, []))
    fold_of = np.array([next(n for n, (calls, _) in enumerate(folds) if text.category in calls) for text in texts])
    found, likely = [], []
    for fold, (_, model) in enumerate(folds):
        links, probabilities = resolver.links(model)
        unseen = fold_of[collection.rows[links.firsts]] == fold
        found.append(links.where(unseen))
        likely.append(probabilities[unseen])
    links, probabilities = Candidates.joining(found), np.concatenate(likely)
    clusters = merge(collection, resolver.forms, links, probabilities)
    features = spelling_features(clusters, links, probabilities, resolver.nearest)
    confidences = [model.names.probabilities(features) for _, model in folds]
    mentions = Mentions.of(clusters, np.choose(fold_of[clusters.rows[clusters.examples]], confidences))
    vectors = resolver.vectors(links, probabilities), resolver.vectors(Candidates.joining([]), np.zeros(0))
    results = (quality.finish(Clustered(collection.settings, mentions, one)) for one in vectors)
    precisions = [mean_average_precision(quality.matrix(result), same_category(texts)) for result in results]
    return precisions + quality.entity_scores(dict(zip(collection.ids, texts, strict=True)), mentions)


def relate_with(model: Model, texts: list[str]) -> Relations:
    method, collection = Soundalike(lambda: model), collect([Text("", "", text) for text in texts], [])
    mentions, vectors = method.cluster(collection)
    classifier = method.classifier(mentions, vectors, *method.compare(vectors, range(len(texts))))
    return Relations(collection.settings, mentions, classifier)


def main(folder: Path) -> None:
    corpus = Corpus.load(folder)
    calls = sorted({text.category for text in corpus.calls["reference"]})
    folds = [(set(calls[n::FOLDS]), fit(corpus.without(set(calls[n::FOLDS])))) for n in range(FOLDS)]
    sets = {
        name: [*blind(load(folder / f"minutes/{name}.jsonl.gz")).values()]
        for name in ("google", "librispeech", "mixed", "amazon")
    }
    columns = ("MAP", "MAP, entity resolution off", *quality.ENTITY_COLUMNS)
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
