"""The paper's tables 1 and 2, with the default method beside its seven systems.

usage: python -m benchmarks.keywords.paper DATA
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import mean

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ranksums

from benchmarks.keywords.corpora import Corpora, Meeting, content_words, corpora_of_command_line
from benchmarks.keywords.measures import (
    EMBEDDINGS,
    HAS_EMBEDDINGS,
    NAMES,
    Keywords,
    cosines,
    keywords_of,
    oracle,
    print_table,
    rouge_1,
)
from minutewise.transcripts import Utterance

_RANDOM_RUNS = 10

# The keywords of every meeting, for each run of a system.
Runs = list[list[Keywords]]


def runs_of(method: str, meetings: list[Meeting]) -> Runs:
    if method == "oracle":
        return [[oracle(meeting) for meeting in meetings]]
    runs = range(_RANDOM_RUNS if method == "random" else 1)
    return [[keywords_of(meeting, _delayed(run), method=method) for meeting in meetings] for run in runs]


def _delayed(seconds: int) -> Callable[[list[Utterance]], list[Utterance]]:
    """The random method seeds itself from the time of the speech, so a delay makes a fresh draw."""
    return lambda spoken: [replace(u, start=u.start + seconds, end=u.end + seconds) for u in spoken]


def scenario_1(corpora: Corpora, runs: dict[tuple[str, str], Runs]) -> None:
    @cache
    def by_interval(system: str, corpus: str) -> NDArray[np.float64]:
        return np.mean([cosines(corpora[corpus], run) for run in runs[system, corpus]], axis=0)

    def cell(system: str, corpus: str) -> str:
        test = ranksums(by_interval(system, corpus), by_interval("frequency", corpus))
        return f"{by_interval(system, corpus).mean():.3f}" + "*" * bool(test.pvalue < 0.05 and test.statistic > 0)

    print_table(
        ["Cosine", *corpora], ([NAMES[system], *(cell(system, corpus) for corpus in corpora)] for system in NAMES)
    )
    print("\n* above Frequency by the rank-sum test, p < 0.05")


def scenario_2(corpora: Corpora, runs: dict[tuple[str, str], Runs]) -> None:
    heard = [corpus for corpus in corpora if corpus.endswith("heard")]
    distance = _word_movers_distance(
        [(m, k) for s in NAMES for c in heard for m, k in zip(corpora[c], runs[s, c][0], strict=True)]
    )

    def row(system: str) -> list[str]:
        rouges = [mean(mean(map(rouge_1, corpora[c], run)) for run in runs[system, c]) for c in corpora]
        distances = [mean(map(distance, corpora[c], runs[system, c][0])) for c in heard]
        return [NAMES[system], *(f"{rouge:.1f}" for rouge in rouges), *(f"{wmd:.3f}" for wmd in distances)]

    print_table(["", *(f"ROUGE-1, {c}" for c in corpora), *(f"WMD, {c}" for c in heard)], map(row, NAMES))


def _word_movers_distance(cases: list[tuple[Meeting, Keywords]]) -> Callable[[Meeting, Keywords], float]:
    """Kusner et al. (2015), on unit vectors that a sentence encoder gives to single words."""
    if not HAS_EMBEDDINGS:
        print("Skipped Word Mover's Distance: it needs sentence-transformers.")
        return lambda meeting, keywords: np.nan
    import ot
    from sentence_transformers import SentenceTransformer

    vocabulary = sorted({word for case in cases for bag in _bags(*case) for word in bag})
    vectors = dict(zip(vocabulary, SentenceTransformer(EMBEDDINGS).encode(vocabulary, batch_size=256), strict=True))

    def distance(meeting: Meeting, keywords: Keywords) -> float:
        bags = _bags(meeting, keywords)
        costs = ot.dist(*(np.array([vectors[word] for word in bag], float) for bag in bags), metric="euclidean")
        return float(ot.emd2(*(np.array(list(bag.values())) / bag.total() for bag in bags), costs))

    return distance


def _bags(meeting: Meeting, keywords: Keywords) -> tuple[Counter[str], Counter[str]]:
    found = Counter(word.lower() for words in keywords.values() for word in words)
    return found, Counter(word.text.lower() for word in content_words(meeting.abstract))


def main() -> None:
    corpora = corpora_of_command_line()
    runs = {(system, name): runs_of(system, corpora[name]) for system in NAMES for name in corpora}
    scenario_1(corpora, runs)
    scenario_2(corpora, runs)


if __name__ == "__main__":
    main()
