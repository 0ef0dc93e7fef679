"""Greedy selection under a budget (section 2.4 of the paper)."""

import math
from collections.abc import Iterable, Mapping

from minutewise.keywords.graph import Graph


def rank(scores: Mapping[str, float], graph: Graph, budget: int, density_weight: float) -> list[str]:
    """Every term: first the `budget` that in turn add the most to equation 2, and then the others by score.

    Equation 2 is f(S) = sum of scores - lambda x missing edges. A term adds its score, less lambda for each chosen term
    that it has no edge to. That ranks the terms just as adding lambda for each edge that it has, which touches only
    neighbours. Of equals, the first mentioned is taken.
    """
    waiting = sorted(scores, key=scores.__getitem__, reverse=True)
    if not density_weight:
        return waiting
    chosen: list[str] = []
    edges = dict.fromkeys(scores, 0)
    for count in range(min(budget, len(scores))):
        best, most, reach = waiting[0], -math.inf, density_weight * count
        for term in waiting:
            # From here on no term could catch up, even with an edge to each chosen one.
            if (score := scores[term]) + reach < most:
                break
            gain = score + density_weight * edges[term]
            if gain > most or (gain == most and score < scores[best] and _comes_first(term, best, scores)):
                best, most = term, gain
        waiting.remove(best)
        chosen.append(best)
        for other in set(graph[best]):
            edges[other] += 1
    return chosen + waiting


def _comes_first(term: str, other: str, terms: Iterable[str]) -> bool:
    return next(filter({term, other}.__contains__, terms)) == term
