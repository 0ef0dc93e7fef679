"""Fit the classifier of misheard names and write it into the package: python -m benchmarks.names.fit CORPORA"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from benchmarks.names import corpora
from benchmarks.names.corpora import Recording
from benchmarks.sounds import fit_network, joined, rounded, save
from minutewise.language.english import ENGLISH
from minutewise.names import Correction, known
from minutewise.names.correct import intervals_of
from minutewise.names.model import PATH, cases
from minutewise.names.words import words_of
from minutewise.sounds.model import Features, Network

NETWORKS, UNITS, PENALTY, EPOCHS = 5, 16, 0.3, 12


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
        yield trial("further engines, short list", call, corpora.short_list(call, names, rng.choice((6, 100)), rng))
    for recording in rng.sample(calls + passages, len(calls)) + meetings:
        yield trial("jargon", recording, corpora.short_list(recording, jargon, rng.choice((20, 60, 400)), rng))


def fit(found: list[Trial]) -> Network:
    """The mean of several networks, which is itself a network with one hidden layer."""
    found = [one for one in found if one.corrections]
    features, answers = joined([one.features for one in found]), np.concatenate([one.answers for one in found])
    # One mishearing that is repeated through a call teaches less than as many different ones.
    pairs = [(one.kind, one.recording.group, c.heard.lower(), c.name) for one in found for c in one.corrections]
    counts = Counter(pairs)
    weights = np.array([counts[pair] for pair in pairs]) ** -0.5
    networks = [fit_network(features, answers, weights, UNITS, PENALTY, EPOCHS, seed) for seed in range(NETWORKS)]
    return Network(
        {name: [weight for network in networks for weight in network.hidden[name]] for name in features},
        [bias for network in networks for bias in network.biases],
        rounded(np.concatenate([network.output for network in networks]) / NETWORKS),
        round(sum(network.offset for network in networks) / NETWORKS, 4),
    )


if __name__ == "__main__":
    save(PATH, asdict(fit(list(trials(Path(sys.argv[1]))))))
