"""Similarity through the graph of nearest texts: two texts are alike if short walks from them end in the same places.

Passages on one subject often share few words with each other, but many with a third.
"""

import numpy as np

from minutewise.minutes.sparse import CsrMatrix, Floats, Ints, highest

CHANCE = 0.9
"""How much of the cosine that two texts would have by chance is taken off their edge."""
# Without a ceiling a text and its copy would see only each other; without a floor the faintest edge of a text that is
# related to nothing would count as much as any.
STRONGEST, FAINT = 0.3, 0.02
STEPS = 5
# A walk's start counts this much, and each step gains on the one before, which makes up for the weak ends that are cut.
STAY, GAIN = 0.3, 1.15
EDGES, REACH = 30, 50


def walks(nearest: CsrMatrix, totals: Floats, steps: int = STEPS) -> CsrMatrix:
    """For each text, a unit vector of the texts at which walks from it arrive."""
    edges, count = _edges(nearest, totals), len(nearest)
    found, arrived = [], np.zeros(count)
    for row, (places, weights) in enumerate(edges):
        arrived[row] = STAY
        arrived[places] += weights
        for _ in range(steps - 1):
            places, weights = _strongest(edges.combine(places, GAIN * weights))
            arrived[places] += weights
        found.append(_strongest(arrived))
        arrived.fill(0)
    return CsrMatrix.of(found, count).unit()


def _strongest(weights: Floats) -> tuple[Ints, Floats]:
    places = (weights > 0).nonzero()[0]
    places = places[highest(weights[places], REACH)]
    return places, weights[places]


def _edges(nearest: CsrMatrix, totals: Floats) -> CsrMatrix:
    """The symmetric, normalised graph. An edge that both its texts chose counts twice."""
    count, a, b = len(nearest), nearest.rows, nearest.columns
    if not len(a):
        return nearest
    usual = totals / (count + 10)
    beyond_chance = np.maximum(nearest.values - CHANCE * usual[a] * usual[b] / usual.mean(), 0)
    weights = np.minimum(beyond_chance, STRONGEST) ** 2
    edges = CsrMatrix.summing(np.append(a, b), np.append(b, a), np.tile(weights, 2), (count, count))
    scale = (edges.sums() + 2 * FAINT**2) ** -0.5
    return edges.with_values(edges.values * scale[edges.rows] * scale[edges.columns]).top(EDGES)
