"""Merging: from likely links to entities."""

from collections import Counter, defaultdict
from itertools import product

import numpy as np

from minutewise.minutes.clusters import Clusters
from minutewise.minutes.collection import Collection
from minutewise.minutes.soundalike.candidates import Candidates
from minutewise.minutes.soundalike.forms import Forms
from minutewise.minutes.sparse import Floats, Ints, spread

MERGE = 0.58
"""The probability from which a link joins two spellings. Higher is more often right, and recovers fewer names."""


def merge(collection: Collection, forms: Forms, links: Candidates, probabilities: Floats) -> Clusters:
    """An entity is a form with the phrases linked to it. Phrases are never linked to each other, so nothing chains."""
    likely = np.flatnonzero(probabilities >= MERGE)
    links = _consistent(collection, forms, links.where(likely[np.argsort(-probabilities[likely], kind="stable")]))
    # The mentions of forms that lie within a linked phrase, each with that link.
    starts = np.searchsorted(forms.firsts, links.firsts)
    link, mention = spread(starts, np.searchsorted(forms.firsts, links.stops) - starts)
    inside = forms.stops[mention] <= links.stops[link]
    link, mention = link[inside], mention[inside]
    heard, meant = forms.form[mention], links.anchors[link]
    whole = forms.sizes[heard] == (links.stops - links.firsts)[link]

    is_entity = forms.listed | ((forms.sizes > 1) & (forms.counts.frequencies() > 1))
    is_entity[links.anchors] = True
    kept = is_entity[forms.form] | ((forms.sizes[forms.form] == 1) & collection.keyword[forms.firsts])
    kept[mention[(heard != forms.first_terms[meant]) & (heard != forms.last_terms[meant])]] = False
    clusters = _roots(forms, heard[whole], meant[whole])[np.append(forms.form[kept], links.anchors)]
    firsts, stops = np.append(forms.firsts[kept], links.firsts), np.append(forms.stops[kept], links.stops)
    linked = clusters != np.append(forms.form[kept], np.full(len(links.firsts), -1))
    return Clusters.numbering(collection, clusters, firsts, stops, linked, forms.glossary)


def _consistent(collection: Collection, forms: Forms, links: Candidates) -> Candidates:
    """The links that neither overlap nor reverse an earlier one. A word's link may lie in that of its compound."""
    anchors_at: defaultdict[int, list[int]] = defaultdict(list)
    corrections: set[tuple[int, int]] = set()
    kept = []
    for link, (first, stop, anchor) in enumerate(zip(*(array.tolist() for array in links), strict=True)):
        heard = set(collection.terms[first:stop].tolist())
        meant = {int(forms.first_terms[anchor]), int(forms.last_terms[anchor])}
        overlaps = any(not _nest(forms, anchor, other) for at in range(first, stop) for other in anchors_at[at])
        if overlaps or not corrections.isdisjoint(product(meant - heard, heard - meant)):
            continue
        kept.append(link)
        corrections.update(product(heard - meant, meant - heard))
        for at in range(first, stop):
            anchors_at[at].append(anchor)
    return links.where(np.array(kept, np.int64))


def _nest(forms: Forms, a: int, b: int) -> bool:
    word, compound = sorted((a, b))
    return word != compound and word in (forms.first_terms[compound], forms.last_terms[compound])


def _roots(forms: Forms, heard: Ints, meant: Ints) -> Ints:
    """For each form, the form that names its entity: itself, unless most of its mentions were linked to one other."""
    counts = np.bincount(forms.form, minlength=len(forms))
    moves = Counter(zip(heard.tolist(), meant.tolist(), strict=True))
    parents = {a: b for (a, b), moved in moves.items() if 2 * moved > counts[a]}
    roots = np.arange(len(forms))
    for form in parents:
        path = [form]
        while path[-1] in parents and parents[path[-1]] not in path:
            path.append(parents[path[-1]])
        roots[form] = path[-1]
    return roots
