"""Fit the default method's weights and write them into the package: python -m benchmarks.minutes.fit CORPORA"""

import random
import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.minutes.training import Cases, Corpus, blocking_cases, link_cases, name_cases, pair_cases
from benchmarks.sounds import fit_network, joined, save
from minutewise.minutes.soundalike.model import PATH, Blocking, Model
from minutewise.sounds.model import Network

# A loose first blocking, which gives the cases that the real one is fitted on.
ROUGH = Blocking(0.2, 0.3, 0, 0.2, 1, 0.3, 0, 0, threshold=1)
# Blocking lets a pair through from this probability. Lower finds more names, and takes longer.
LEAST_PROBABILITY = 0.008


def fit(corpus: Corpus) -> Model:
    rng = random.Random(0)
    blocking = fit_blocking(corpus)
    cases = (found for texts, glossary in corpus.for_links(rng) for found in link_cases(texts, glossary, blocking))
    links = fit_cases(cases, units=24, penalty=0.4, epochs=12)
    model = Model(blocking, links, names=links, pairs=links)
    cases = (name_cases(texts, model) for texts in corpus.for_names(rng) if texts)
    model = replace(model, names=fit_cases(cases, units=16, penalty=0.1, epochs=20))
    cases = (pair_cases(texts, model) for texts in corpus.for_pairs(rng))
    return replace(model, pairs=fit_cases(cases, units=16, penalty=0.03, epochs=60))


def fit_blocking(corpus: Corpus) -> Blocking:
    rng = random.Random(0)
    cases = _joined(found for _ in range(4) for found in blocking_cases(corpus.remix(rng), ROUGH))
    values = np.array(list(cases.features.values()), float).T
    regression = LogisticRegression(solver="newton-cholesky").fit(values, cases.answers, cases.weights)
    weights = dict(zip(cases.features, regression.coef_[0], strict=True))
    edit = -weights.pop("edits")
    weights["threshold"] = np.log(LEAST_PROBABILITY / (1 - LEAST_PROBABILITY)) - regression.intercept_[0]
    return Blocking(**{name: round(float(weight / edit), 3) for name, weight in weights.items()})


def fit_cases(cases: Iterable[Cases], **options) -> Network:
    cases = _joined(cases)
    return fit_network(cases.features, cases.answers, cases.weights, **options)


def _joined(parts: Iterable[Cases]) -> Cases:
    features, answers, weights = zip(*parts, strict=True)
    return Cases(joined(features), np.concatenate(answers), np.concatenate(weights))


if __name__ == "__main__":
    save(PATH, asdict(fit(Corpus.load(Path(sys.argv[1])))))
