"""Related texts, grouped across meetings."""

from dataclasses import dataclass

import numpy as np

from minutewise.minutes.mentions import Mentions
from minutewise.minutes.sparse import CsrMatrix

TITLE_ENTITIES = 3
THREAD_ENTITIES = 10


@dataclass(frozen=True)
class Thread:
    title: str
    entities: tuple[str, ...]
    ids: tuple[str, ...]


def find_threads(links: CsrMatrix, mentions: Mentions) -> list[Thread]:
    """The communities of the graph of related texts, largest first. Only relations between meetings count."""
    import networkx as nx  # Slow to import, and most callers want no threads.

    links = links.where(mentions.meetings[links.rows] != mentions.meetings[links.columns])
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(links.rows.tolist(), links.columns.tolist(), links.values.tolist(), strict=True))
    if not graph:
        return []
    communities = sorted(map(sorted, nx.community.fast_label_propagation_communities(graph, weight="weight", seed=0)))
    spanning = [rows for rows in communities if len(set(mentions.meetings[rows].tolist())) > 1]
    return [_thread(rows, mentions) for rows in sorted(spanning, key=len, reverse=True)]


def _thread(rows: list[int], mentions: Mentions) -> Thread:
    """It is titled by entities that several of its meetings have, that most of its texts have, and few others do."""
    counts = mentions.by_text.take(np.array(rows))
    entities, entity_of, texts = np.unique(counts.columns, return_inverse=True, return_counts=True)
    shape = len(entities), len(mentions.meetings)
    meetings = np.diff(CsrMatrix.summing(entity_of, mentions.meetings[rows][counts.rows], None, shape).bounds)
    scores = (
        np.bincount(entity_of, np.log1p(counts.values)) * mentions.weights[entities] * mentions.confidences[entities]
    )
    scores *= np.sqrt(texts / mentions.text_counts[entities]) * (texts - 1) / texts
    entities, scores = entities[meetings > 1], scores[meetings > 1]
    names: list[str] = []
    for entity in entities[np.argsort(-scores, kind="stable")[: 3 * THREAD_ENTITIES]]:
        name = mentions.names[entity]
        if not any(name.lower() in other.lower() or other.lower() in name.lower() for other in names):
            names.append(name)
    ids = tuple(mentions.ids[row] for row in rows)
    return Thread(", ".join(names[:TITLE_ENTITIES]), tuple(names[:THREAD_ENTITIES]), ids)
