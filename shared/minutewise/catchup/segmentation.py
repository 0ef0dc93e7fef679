"""Where the subject changes.

The words of one subject repeat each other. Each run of lines is scored by how well its earlier words predict its later
ones, as in Bayesian lexical cohesion, and dynamic programming finds the cuts with the best total.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from minutewise.catchup.lines import Line

# How many words of the whole meeting a run is taken to have heard before its own.
_PRIOR_WORDS = 300
_COST_PER_STRAY_WORD = 5.0
_WORDS_BETWEEN_CUTS = 8


def cut_by_subject(lines: Sequence[Line], sizes: range, cut_cost: float) -> list[Sequence[Line]]:
    """Runs with a number of words in `sizes` wherever that can be had. A cut must gain more than `cut_cost` nats."""
    edges = _edges(lines)
    words_before = np.cumsum([0, *(line.words for line in lines)])[edges]
    terms_before = np.cumsum([0, *(len(line.terms) for line in lines)])[edges]
    numbers: dict[str, int] = {}
    terms = np.array([numbers.setdefault(term, len(numbers)) for line in lines for term in line.terms], np.intp)
    counts = np.bincount(terms)
    # Before each term: the weight of the prior, and how often it has been said in the meeting.
    expected = _PRIOR_WORDS * counts[terms] / max(1, len(terms))
    order = np.argsort(terms, kind="stable")
    expected[order] += np.arange(len(terms)) - (np.cumsum(counts) - counts)[terms[order]]

    best, previous = np.full(len(edges), -np.inf), np.zeros(len(edges), np.intp)
    best[0], said_before = 0, np.zeros(len(counts))
    farthest = np.searchsorted(words_before, words_before + sizes.stop + sizes.start // 3, "right")
    for first in range(len(edges) - 1):
        ends = slice(first + 1, max(first + 2, farthest[first]))
        run = slice(terms_before[first], terms_before[ends][-1])
        chances = (expected[run] - said_before[terms[run]]) / (_PRIOR_WORDS + np.arange(run.stop - run.start))
        cohesion = np.concatenate(([0], np.log(chances).cumsum()))[terms_before[ends] - run.start]
        size = words_before[ends] - words_before[first]
        stray = np.maximum(0, np.maximum(sizes.start - size, size - sizes[-1]))
        total = best[first] + cohesion - cut_cost - _COST_PER_STRAY_WORD * stray
        previous[ends][total > best[ends]] = first
        best[ends] = np.maximum(best[ends], total)
        np.add.at(said_before, terms[terms_before[first] : terms_before[first + 1]], 1)

    cuts = [len(edges) - 1]
    while cuts[-1]:
        cuts.append(int(previous[cuts[-1]]))
    return [lines[edges[start] : edges[stop]] for start, stop in pairwise(reversed(cuts))]


def _edges(lines: Sequence[Line]) -> list[int]:
    """The places worth trying: before a line that says something, and not too close together."""
    edges, words = [0], 0
    for place, line in enumerate(lines):
        if words >= _WORDS_BETWEEN_CUTS and (line.terms or words >= 4 * _WORDS_BETWEEN_CUTS):
            edges.append(place)
            words = 0
        words += line.words
    return [*edges, len(lines)] if lines else edges
