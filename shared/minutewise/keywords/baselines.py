"""The scores that the paper sets CoreRank against (section 3.2)."""

import random
from collections.abc import Callable, Mapping

from minutewise.keywords.graph import Graph, degrees
from minutewise.keywords.speech import Speech

_DAMPING = 0.85
_TOLERANCE = 1e-6


def frequency(speech: Speech, graph: Graph) -> Mapping[str, float]:
    return {term: len(positions) for term, positions in speech.mentions.items()}


def degree(speech: Speech, graph: Graph) -> Mapping[str, float]:
    return degrees(graph)


def rake(speech: Speech, graph: Graph) -> Mapping[str, float]:
    """Weighted degree over frequency (Rose et al. 2010)."""
    return {term: total / len(speech.mentions[term]) for term, total in degrees(graph).items()}


def pagerank(speech: Speech, graph: Graph) -> Mapping[str, float]:
    """Weighted PageRank on the scale of Mihalcea and Tarau (2004), where the scores average 1."""
    totals, ranks, change = degrees(graph), dict.fromkeys(graph, 1.0), float(len(graph) > 1)
    while change > _TOLERANCE:
        shares = {term: _DAMPING * rank / totals[term] for term, rank in ranks.items()}
        before = ranks
        ranks = {term: 1 - _DAMPING + sum(map(shares.__getitem__, edges)) for term, edges in graph.items()}
        change = max(abs(ranks[term] - before[term]) for term in graph)
    return ranks


def random_scores(speech: Speech, graph: Graph) -> Mapping[str, float]:
    """Random scores, seeded by the speech and its time so that the same input gives the same keywords."""
    draw = random.Random(ascii((speech.terms, [float(u.start) for u in speech.utterances[:1]])))
    return {term: draw.random() for term in graph}


BASELINES: dict[str, Callable[[Speech, Graph], Mapping[str, float]]] = {
    "pagerank": pagerank,
    "degree": degree,
    "rake": rake,
    "frequency": frequency,
    "random": random_scores,
}
