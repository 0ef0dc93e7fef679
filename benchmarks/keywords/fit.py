"""Fit the default method's weights, and show that a fit on one corpus holds on the other.

usage: python -m benchmarks.keywords.fit DATA

Within an interval, a term's share of all the scores is taken as its share of the extractive summary. The weights that
make the summaries most likely are found by Fisher scoring, starting from weights that ignore most features.
"""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import mean

import numpy as np
from numpy.typing import NDArray

from benchmarks.keywords.corpora import Meeting, corpora_of_command_line
from benchmarks.keywords.measures import BUDGET, cosine, mean_cosine, places, print_table
from minutewise.keywords import Settings
from minutewise.keywords.extract import analyse
from minutewise.keywords.graph import Graph
from minutewise.keywords.speech import Speech
from minutewise.keywords.substance import Weights, substance
from minutewise.language.english_words import WORDINGS

NEUTRAL = Weights(
    length=0,
    seconds=0.001,
    content=0,
    uptake=0,
    crosstalk=1,
    echo=1,
    first_copy=1,
    second_copy=1,
    **dict.fromkeys(WORDINGS, 0),
)
_START = NEUTRAL._replace(seconds=2, echo=0.8, first_copy=0.4, second_copy=0.8)
_ROUNDS = 4
_STEP = 1e-4


@dataclass(frozen=True)
class Example:
    """One interval, up to the point where the weights come in."""

    speech: Speech
    graph: Graph
    cores: dict[str, int]
    gold: Counter[str]
    share: float  # of its meeting

    def scores(self, weights: Weights) -> dict[str, float]:
        return substance(self.speech, weights)

    def cosine(self, weights: Weights) -> float:
        scores = self.scores(weights)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:BUDGET]
        return cosine(places(self.speech.spelling(self.speech.mentions[term]) for term in best), self.gold)


def examples_of(meetings: list[Meeting]) -> list[Example]:
    examples, settings = [], Settings()
    for meeting in meetings:
        for index, gold in meeting.extract.items():
            speech, graph, cores = analyse(meeting.intervals.get(index, []), settings)
            examples.append(Example(speech, graph, cores, gold, 1 / len(meeting.extract)))
    return examples


def fit(corpora: list[list[Example]]) -> Weights:
    """Each meeting counts the same, whatever its length."""
    examples = [example for corpus in corpora for example in corpus]
    interval = np.array([number for number, e in enumerate(examples) for _ in e.graph])
    wanted = np.array([e.gold[term] / math.hypot(*e.gold.values()) * e.share for e in examples for term in e.graph])

    def log_scores(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        as_floats = Weights(*weights.tolist())
        return np.log([score for example in examples for score in example.scores(as_floats).values()])

    def interval_sum(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.bincount(interval, values)[interval]

    weights = np.array(_START, float)
    for _ in range(_ROUNDS):
        logs = log_scores(weights)
        share = np.exp(logs) / interval_sum(np.exp(logs))
        slopes = [(log_scores(weights + step) - logs) / _STEP for step in _STEP * np.eye(len(weights))]
        centred = np.array([slope - interval_sum(share * slope) for slope in slopes])
        information = (centred * share * interval_sum(wanted)) @ centred.T
        # Shares and seconds must stay above zero, so no round cuts one by more than half.
        floor = np.where(np.array(NEUTRAL) > 0, weights / 2, -np.inf)
        weights = np.maximum(weights + np.linalg.lstsq(information, centred @ wanted)[0], floor)
    return Weights(*weights.round(2).tolist())


def main() -> None:
    corpora = corpora_of_command_line()
    examples = {name: examples_of(meetings) for name, meetings in corpora.items()}
    frequency = {name: mean_cosine(meetings, method="frequency") for name, meetings in corpora.items()}

    def gains(weights: Weights) -> list[str]:
        return [f"{mean(e.cosine(weights) for e in examples[name]) - frequency[name]:+.3f}" for name in corpora]

    fits = {
        label: fit([examples[name] for name in corpora if name.startswith(prefix)])
        for label, prefix in (("AMI", "AMI"), ("ICSI", "ICSI"), ("Both", ""))
    }
    print_table(["Fitted on", *Weights._fields], ([label, *weights] for label, weights in fits.items()))
    print_table(["Cosine over Frequency, fitted on", *corpora], ([label, *gains(w)] for label, w in fits.items()))
    groups = {name: [name] for name in Weights._fields[:6]} | {"overlaps": Weights._fields[6:8], "wording": WORDINGS}
    without = {
        label: fits["Both"]._replace(**{name: getattr(NEUTRAL, name) for name in names})
        for label, names in groups.items()
    }
    print_table(["Cosine over Frequency, without", *corpora], ([feature, *gains(w)] for feature, w in without.items()))
    print(f"\nWEIGHTS = {fits['Both']}")


if __name__ == "__main__":
    main()
