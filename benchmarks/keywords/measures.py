"""The paper's two scenarios (section 3.3), and the systems that they judge."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from statistics import mean
from typing import Any

from benchmarks.keywords.corpora import Meeting, terms
from minutewise.keywords import Settings, score_interval
from minutewise.language.english import ENGLISH
from minutewise.transcripts import Utterance

BUDGET = 10
EMBEDDINGS = "sentence-transformers/all-MiniLM-L6-v2"
HAS_EMBEDDINGS = find_spec("sentence_transformers") is not None
NAMES = {
    "oracle": "Oracle",
    "substance": "Default",
    "corerank": "CoreRank",
    "pagerank": "PageRank",
    "degree": "Degree",
    "frequency": "Frequency",
    "rake": "RAKE",
    "random": "Random",
}

# Each interval's keywords, best first.
Keywords = dict[int, list[str]]


def keywords_of(
    meeting: Meeting, recut: Callable[[list[Utterance]], list[Utterance]] = list, **options: Any
) -> Keywords:
    settings = Settings(**options)
    return {
        index: [keyword.word for keyword in score_interval(index, recut(spoken), settings).keywords]
        for index, spoken in meeting.intervals.items()
    }


def oracle(meeting: Meeting) -> Keywords:
    """The most frequent words of each interval's extractive summary."""
    return {
        index: [meeting.spellings[term] for term, _ in counts.most_common(BUDGET)]
        for index, counts in meeting.extract.items()
    }


def places(keywords: Iterable[str], budget: int = BUDGET) -> list[str]:
    """The distinct terms that fill the budget. A stop word takes a place and matches nothing."""
    return list(dict.fromkeys(term for word in keywords for term in terms(word) or [f"#{word.lower()}"]))[:budget]


def cosines(meetings: Sequence[Meeting], found: Sequence[Keywords], budget: int = BUDGET) -> list[float]:
    """Scenario 1: for each interval that has a summary, its cosine with the keywords."""
    return [
        cosine(places(keywords.get(index, []), budget), gold)
        for meeting, keywords in zip(meetings, found, strict=True)
        for index, gold in meeting.extract.items()
    ]


def cosine(chosen: Sequence[str], gold: Counter[str]) -> float:
    return sum(gold[term] for term in chosen) / math.sqrt(max(len(chosen), 1)) / math.hypot(*gold.values())


def mean_cosine(meetings: Sequence[Meeting], **options: Any) -> float:
    return mean(cosines(meetings, [keywords_of(meeting, **options) for meeting in meetings]))


def rouge_1(meeting: Meeting, keywords: Keywords) -> float:
    """Scenario 2: the F score, in percent, of all the keywords against all the stems of the abstract."""
    abstract = Counter(token.term for token, _, _ in ENGLISH.locate(meeting.abstract, split_hyphens=True))
    summary = Counter(term for words in keywords.values() for term in places(words))
    return 200 * (abstract & summary).total() / (abstract.total() + summary.total())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
