"""How similar two texts are, and which pairs to call related."""

from dataclasses import dataclass

import numpy as np

from minutewise.minutes.mentions import Mentions
from minutewise.minutes.soundalike.graph import walks
from minutewise.minutes.sparse import CsrMatrix, Floats, Ints, ranks
from minutewise.sounds.model import Features, Network

CONSIDERED = 25
MOST_RELATED = 50
LIKELY = 0.48
NEVER, SURE = 0.02, 0.5
"""Outside these cosines the network is not asked, so that the best of several bad matches is not called related."""


@dataclass(frozen=True)
class FittedClassifier:
    vectors: CsrMatrix
    walks: CsrMatrix
    links: CsrMatrix

    @classmethod
    def of(
        cls, mentions: Mentions, vectors: CsrMatrix, nearest: CsrMatrix, totals: Floats, network: Network
    ) -> "FittedClassifier":
        arrivals = walks(nearest, totals)
        a, b, features = pairs(mentions, nearest, totals, arrivals)
        probabilities = np.where(features["cosine"] >= SURE, 1, network.probabilities(features))
        # A relation is explained by the entities that its texts share, so it needs one.
        kept = np.flatnonzero((probabilities >= LIKELY) & (features["cosine"] >= NEVER))
        kept = kept[mentions.by_text.dots(a[kept], b[kept]) > 0]
        a, b, shape = a[kept], b[kept], (len(vectors), len(vectors))
        links = CsrMatrix.summing(np.append(a, b), np.append(b, a), np.tile(probabilities[kept], 2), shape)
        return cls(vectors, arrivals, links.top(MOST_RELATED))

    def similarity(self, a: int, b: int) -> float:
        """The cosine, brought towards 1 as far as the texts' neighbourhoods agree, which among few says little."""
        cosine, count = self.vectors.dot(a, b), len(self.vectors)
        return cosine + (1 - cosine) * self.walks.dot(a, b) * count / (count + 10)

    def related(self, row: int) -> Ints:
        return self.links[row][0]


def pairs(mentions: Mentions, nearest: CsrMatrix, totals: Floats, arrivals: CsrMatrix) -> tuple[Ints, Ints, Features]:
    """The pairs that are worth classifying, each once, and their features, which are the same both ways."""
    count = len(nearest)
    near = arrivals.where(arrivals.rows != arrivals.columns).top(CONSIDERED)
    ends = np.append(near.rows, nearest.rows), np.append(near.columns, nearest.columns)
    unique = CsrMatrix.summing(np.minimum(*ends), np.maximum(*ends), None, (count, count))
    a, b = unique.rows, unique.columns
    agreement = arrivals.dots(a, b)
    cosines = np.maximum(nearest.at(a, b), nearest.at(b, a))
    both, usual = np.append(a, b), totals / max(count - 1, 1)
    by_text = {
        "rank": np.log1p(ranks(both, np.tile(agreement, 2))),
        "cosine's rank": np.log1p(np.minimum(ranks(both, np.tile(cosines, 2)), 20)),
        "best cosine": np.sqrt(nearest.top(1).sums())[both],
        "near cosines": np.sqrt(nearest.top(5).sums() / max(min(count - 1, 5), 1))[both],
        "usual cosine": np.sqrt(np.maximum(usual, 0))[both],
        "size": np.log(np.clip(mentions.by_text.sums(), 3, 200))[both],
    }
    features = {
        "cosine": cosines,
        "root of the cosine": np.sqrt(cosines),
        "agreement": agreement,
        "texts": np.full(len(a), np.log(np.clip(count, 2, 140))),
    }
    for name, values in by_text.items():
        features[f"lower {name}"], features[f"higher {name}"] = np.sort(values.reshape(2, -1), axis=0)
    return a, b, features
