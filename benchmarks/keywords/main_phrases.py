"""A meeting's main phrases against its abstract, beside its commonest words.

usage: python -m benchmarks.keywords.main_phrases DATA

Each of the first ten words scores if the abstract has it, and the more, the fewer of the corpus's abstracts do.
"""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from benchmarks.keywords.corpora import Meeting, corpora_of_command_line, terms
from benchmarks.keywords.measures import BUDGET, places, print_table
from minutewise.keywords import Settings, count_phrases, main_phrases, score_intervals


def ours(meeting: Meeting) -> list[str]:
    return places(main_phrases([count_phrases(score_intervals(chain(*meeting.intervals.values()), Settings()))]))


def commonest(meeting: Meeting) -> list[str]:
    counts = Counter(term for utterance in chain(*meeting.intervals.values()) for term in terms(utterance.text))
    return [term for term, _ in counts.most_common(BUDGET)]


def score(meetings: list[Meeting], chosen: Iterable[list[str]]) -> float:
    abstracts = [set(terms(meeting.abstract)) for meeting in meetings]
    holders = Counter(chain(*abstracts))
    hits = (term for abstract, own in zip(abstracts, chosen, strict=True) for term in own if term in abstract)
    return sum(math.log(len(meetings) / holders[term]) for term in hits)


def main() -> None:
    corpora = corpora_of_command_line()
    ratios = (score(m, map(ours, m)) / score(m, map(commonest, m)) for m in corpora.values())
    print_table(["", *corpora], [["Main phrases over the commonest words", *(f"{ratio:.2f}x" for ratio in ratios)]])


if __name__ == "__main__":
    main()
