"""Fit the classifier of misheard names and write it into the package: python -m benchmarks.names.fit CORPORA"""

import math
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.names import corpora
from benchmarks.names.corpora import Recording
from benchmarks.sounds import fit_network, joined, rounded, save
from minutewise.language.english import ENGLISH
from minutewise.names import Correction, known
from minutewise.names.classifier import PATH, Classifier, Trees
from minutewise.names.correct import intervals_of
from minutewise.names.mishearings import cases
from minutewise.names.words import words_of
from minutewise.sounds.model import Features, Network

NETWORKS, UNITS, PENALTY, EPOCHS = 3, 32, 0.3, 24
TREES, DEPTH, HARD = 250, 5, 0.002


@dataclass(frozen=True)
class Trial:
    """A recording with one glossary: every candidate as a correction, its features, and whether it is right."""

    kind: str
    recording: Recording
    glossary: list[str]
    corrections: list[Correction]
    features: Features
    answers: np.ndarray


def trial(kind: str, recording: Recording, glossary: list[str]) -> Trial:
    index, corrections, parts = known.of_glossary(frozenset(glossary)).index, [], []
    for numbers in intervals_of(recording.utterances, 60):
        words = words_of([recording.utterances[number].text for number in numbers], ENGLISH)
        for candidates, features in cases(words, [index]):
            parts.append(features)
            for first, stop, name, *_ in candidates:
                number, span = numbers[words[first].utterance], (words[first].start, words[stop - 1].end)
                corrections.append(
                    Correction(recording.utterances[number].text[slice(*span)], name.text, 0, 0, number, span)
                )
    answers = np.array([*map(recording.is_right, corrections)], bool)
    return Trial(kind, recording, glossary, corrections, joined(parts) if parts else {}, answers)


def trials(folder: Path) -> Iterator[Trial]:
    """Long and short glossaries, of names and of jargon, so that the classifier learns how bold each lets it be."""
    rng, names = random.Random(0), corpora.public_list(folder)
    calls = [call for engine in corpora.CALL_ENGINES for call in corpora.calls(folder, engine)]
    passages = [call for engine in corpora.PASSAGE_ENGINES for call in corpora.passages(folder, engine)]
    meetings = list(corpora.meetings(folder, step=8))
    jargon = corpora.jargon([*corpora.calls(folder, "reference"), *meetings])
    for call in calls:
        yield trial("public list", call, names)
        yield trial("twenty names", call, corpora.short_list(call, names, 20, rng))
    for call in passages:
        yield trial("further engines", call, names)
        glossary = corpora.short_list(call, names, rng.choice((6, 100)), rng) + corpora.namesakes(call, names, 4, rng)
        yield trial("namesakes", call, glossary)
    for recording in rng.sample(calls + passages, len(calls)) + meetings:
        yield trial("jargon", recording, corpora.short_list(recording, jargon, rng.choice((20, 60, 400)), rng))


def fit(found: list[Trial]) -> Classifier:
    found = [one for one in found if one.corrections]
    features, answers = joined([one.features for one in found]), np.concatenate([one.answers for one in found])
    # One mishearing that is repeated through a call teaches less than as many different ones.
    pairs = [(one.kind, one.recording.group, c.heard.lower(), c.name) for one in found for c in one.corrections]
    counts = Counter(pairs)
    weights = np.array([counts[pair] for pair in pairs]) ** -0.5
    network = mean_of(
        [fit_network(features, answers, weights, UNITS, PENALTY, EPOCHS, seed) for seed in range(NETWORKS)]
    )
    # The trees are spent on the cases that the network cannot rule out.
    hard = network.probabilities(features) > HARD
    values = np.array(list(features.values()), np.float32).T
    return Classifier(network, fit_trees(list(features), values[hard], answers[hard], weights[hard]))


def mean_of(networks: list[Network]) -> Network:
    """The mean of their log odds is itself a network with one hidden layer."""
    return Network(
        {name: [weight for network in networks for weight in network.hidden[name]] for name in networks[0].hidden},
        [bias for network in networks for bias in network.biases],
        rounded(np.concatenate([network.output for network in networks]) / len(networks)),
        round(sum(network.offset for network in networks) / len(networks), 4),
    )


def fit_trees(names: list[str], values: np.ndarray, answers: np.ndarray, weights: np.ndarray) -> Trees:
    boosted = HistGradientBoostingClassifier(
        max_iter=TREES,
        learning_rate=0.055,
        max_depth=DEPTH,
        l2_regularization=10,
        min_samples_leaf=30,
        max_features=0.1,
        max_bins=32,
        early_stopping=False,
        random_state=0,
    ).fit(values, answers, sample_weight=weights)
    # scikit-learn has no public way to its trees, so the copy is checked against its predictions.
    columns, thresholds, leaves = zip(*(_complete(tree.nodes) for (tree,) in boosted._predictors), strict=True)
    trees = Trees(names, list(columns), list(thresholds), list(leaves), boosted._baseline_prediction.item())
    copied = trees.probabilities(dict(zip(names, values[:2000].T, strict=True)))
    assert np.abs(copied - boosted.predict_proba(values[:2000])[:, 1]).mean() < 0.001
    return trees


def _complete(nodes: np.ndarray) -> tuple[list[int], list[float], list[float]]:
    """A tree level by level, with each early leaf repeated down to the last level."""
    level, splits = [nodes[0]], []
    for _ in range(DEPTH):
        splits += level
        level = [node if node["is_leaf"] else nodes[node[side]] for node in level for side in ("left", "right")]
    # Many thresholds are values that a feature often has, which must still go left after rounding.
    thresholds = [math.ceil(node["num_threshold"] * 1000) / 1000 for node in splits]
    return [int(node["feature_idx"]) for node in splits], thresholds, [round(float(node["value"]), 3) for node in level]


if __name__ == "__main__":
    save(PATH, asdict(fit(list(trials(Path(sys.argv[1]))))))
