"""Greedy selection under a budget (section 2.4 of the paper)."""

import math
from collections.abc import Mapping

from minutewise.keywords.graph import Graph


def rank(scores: Mapping[str, float], graph: Graph, budget: int, density_weight: float) -> list[str]:
    """Every term: the selected ones in the order of selection, and then the others by score."""
    by_score = sorted(scores, key=scores.__getitem__, reverse=True)
    return list(dict.fromkeys(select(scores, graph, budget, density_weight) + by_score)) if density_weight else by_score


def select(scores: Mapping[str, float], graph: Graph, budget: int, density_weight: float) -> list[str]:
    """The terms that in turn add the most to equation 2, f(S) = sum of scores - lambda x missing edges.

    A term adds its score, less lambda for each chosen term that it has no edge to. That ranks the terms just as adding
    lambda for each edge that it has, which touches only neighbours. Of equals, the first mentioned is taken.
    """
    terms, gains, chosen = list(scores), list(map(float, scores.values())), []
    number_of = dict(zip(terms, range(len(terms)), strict=True))
    for _ in range(min(budget, len(terms))):
        best = gains.index(max(gains))
        chosen.append(terms[best])
        gains[best] = -math.inf
        for other in graph[terms[best]]:
            gains[number_of[other]] += density_weight
    return chosen
