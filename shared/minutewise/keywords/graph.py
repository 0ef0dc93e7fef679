"""The graph of words, its cores and CoreRank (sections 2.2 and 2.3 of the paper).

Plain lists stand in for networkx, whose `core_number` ignores weights.
"""

from collections.abc import Iterable, Sequence

Graph = dict[str, list[str]]
"""Each term's neighbours. An edge of weight n lists its neighbour n times, so a list's length is a weighted degree."""


def graph_of_words(terms: Sequence[str], window: int) -> Graph:
    """Link different terms once for each time that they stand fewer than `window` places apart.

    >>> graph_of_words(["remote", "control", "battery", "remote"], window=3)["remote"]
    ['control', 'battery', 'battery', 'control']
    """
    graph: Graph = {term: [] for term in terms}
    for distance in range(1, min(window, len(terms))):
        for term, other in zip(terms, terms[distance:], strict=False):
            if term != other:
                graph[term].append(other)
                graph[other].append(term)
    return graph


def degrees(graph: Graph) -> dict[str, int]:
    """The sum of the weights of each term's edges."""
    return {term: len(neighbours) for term, neighbours in graph.items()}


def core_numbers(graph: Graph) -> dict[str, int]:
    """The highest k for which each term is in a subgraph whose weighted degrees are all k or more.

    This is the peeling of Batagelj and Zaveršnik (2011), a whole shell at a time.
    """
    remaining, cores = degrees(graph), {}
    while remaining:
        k = min(remaining.values())
        shell = [term for term, degree in remaining.items() if degree == k]
        for term in shell:
            del remaining[term]
        # The shell grows as it is peeled, by the neighbours that are left with too little.
        for term in shell:
            cores[term] = k
            for other in graph[term]:
                if other in remaining:
                    if (degree := remaining[other] - 1) > k:
                        remaining[other] = degree
                    else:
                        del remaining[other]
                        shell.append(other)
    return cores


def coreranks(terms: Iterable[str], graph: Graph, cores: dict[str, int]) -> dict[str, int]:
    """Equation 1: the sum of the core numbers of each term's neighbours."""
    ranks = {}
    for term in terms:
        rank = 0
        for other in set(graph[term]):
            rank += cores[other]
        ranks[term] = rank
    return ranks
