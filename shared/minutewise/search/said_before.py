"""Which earlier texts are on the subject of one interval: candidates from the index, reranked by their whole text."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minutewise.language import Language
from minutewise.model import Shared
from minutewise.search.analysis import analyse
from minutewise.search.documents import Document
from minutewise.search.hits import places_of
from minutewise.search.index import Index
from minutewise.search.query import Spelling, patterns
from minutewise.search.retrieval import Retriever, rarity_of
from minutewise.search.segment import Posting

_CANDIDATES, _MOST, _MOST_SHARED = 25, 5, 10
# The rarest few words are looked for under their mishearings too.
_NAMES, _NAME_RARITY, _LEAST_PROBABILITY = 5, 5.5, 0.3
_PAIR_RARITY = 4.0
# What was heard stands between a corrected name and the next word, as in "Postgres [post grass] cluster".
_HEARD = re.compile(r" \[[^\]]*\]")
# These were set on earnings calls, with benchmarks/search/said_before.py.
_NEIGHBOURS = 4
_BACKGROUND_WEIGHT, _MOST_BACKGROUND = 1.75, 0.08
_ONE_TERM_DISCOUNT = 0.3
_LEAST_SCORE, _LEAST_SHARE_OF_BEST = 0.132, 0.75
# Evidence is rarity beyond that of everyday words. One name is enough, or two words like "sensor", but not one.
_EVERYDAY_RARITY, _LEAST_EVIDENCE = 3.5, 3.0


class Earlier(NamedTuple):
    """A section of minutes, or up to three intervals in a row."""

    posting: Posting
    documents: list[Document]
    score: float
    shared: list[Shared]


class _Bag(NamedTuple):
    """A text's content terms, and its pairs of them with a space between: each as it was written every time.

    `misheard` are the spellings in `written` that only sound like their term.
    """

    written: dict[str, list[str]]
    rarities: dict[str, float]
    misheard: dict[str, list[str]]


def said_before(index: Index, interval: Document, ignore: Collection[str] = ()) -> list[Earlier]:
    """The index's texts on the interval's subject, best first. Words to `ignore` relate nothing."""
    retriever, language = Retriever(index), interval.language
    ignored = {" ".join(token.term for token, _, _ in analyse(entry, language)) for entry in ignore}
    own = _bag([interval], {}, ignored)
    heard_as = _mishearings(index, own, language)
    stretches = _stretches(index, retriever.candidates(interval.wordings[0].text, language, _CANDIDATES, heard_as))
    if not stretches:
        return []
    bags = [_bag(documents, heard_as, ignored) for _, documents in stretches]
    terms, vectors = _vectors([own, *bags], retriever)
    found = []
    for (posting, documents), bag, vector, score in zip(stretches, bags, vectors[1:], _scores(vectors), strict=True):
        products = vectors[0] * vector
        shared = [terms[at] for at in np.argsort(-products, kind="stable")[: np.count_nonzero(products)]]
        evidence = sum(max(0.1, own.rarities[term] - _EVERYDAY_RARITY) for term in shared)
        if evidence >= _LEAST_EVIDENCE and score >= _LEAST_SCORE:
            found.append(Earlier(posting, documents, round(min(1, score), 3), _explanation(shared, own, bag)))
    found.sort(key=lambda earlier: -earlier.score)
    return [earlier for earlier in found[:_MOST] if earlier.score >= _LEAST_SHARE_OF_BEST * found[0].score]


def _mishearings(index: Index, bag: _Bag, language: Language) -> dict[str, list[Spelling]]:
    names = sorted(
        (term for term, rarity in bag.rarities.items() if rarity >= _NAME_RARITY), key=bag.rarities.__getitem__
    )
    found = {term: index.heard_alike(bag.written[term][0], _LEAST_PROBABILITY) for term in names[-_NAMES:]}
    return {term: spellings for term, spellings in found.items() if spellings}


def _stretches(index: Index, postings: list[Posting]) -> list[tuple[Posting, list[Document]]]:
    """Each candidate with the intervals on either side. Where a meeting's minutes are candidates, its speech is not."""
    befores, documents, afters = (index.documents(postings, step) for step in (-1, 0, 1))
    minuted = {
        posting.meeting for posting, one in zip(postings, documents, strict=True) if one and one.minute is not None
    }
    stretches, taken = [], set[tuple[str, int | None]]()
    for posting, before, document, after in zip(postings, befores, documents, afters, strict=True):
        if document and document.minute is not None:
            stretches.append((posting, [document]))
        elif document and posting.meeting not in minuted and (posting.meeting, document.interval) not in taken:
            around = (
                before and before.runs_into(document) and before,
                document,
                after and document.runs_into(after) and after,
            )
            stretch = [one for one in around if one and (posting.meeting, one.interval) not in taken]
            taken.update((posting.meeting, one.interval) for one in stretch)
            stretches.append((posting, stretch))
    return stretches


def _bag(documents: Sequence[Document], heard_as: Mapping[str, Sequence[Spelling]], ignored: set[str]) -> _Bag:
    written, rarities, misheard = defaultdict(list), {}, defaultdict(list)
    for document in documents:
        _, text, tokens = document.wordings[0]
        terms = [token.term for token, _, _ in tokens]
        skipped = {
            at + n for entry in ignored for at in places_of(entry.split(), terms) for n in range(len(entry.split()))
        }
        content = [(at, *located) for at, located in enumerate(tokens) if located[0].is_content and at not in skipped]
        for _, token, start, end in content:
            written[token.term].append(text[start:end])
            rarities[token.term] = rarity_of(token, document.language)
        for (at, first, start, _), (then, second, _, end) in pairwise(content):
            if then == at + 1:
                written[pair := f"{first.term} {second.term}"].append(" ".join(_HEARD.sub("", text[start:end]).split()))
                rarities[pair] = _PAIR_RARITY
        for term, spellings in heard_as.items():
            for pattern in dict.fromkeys(
                one for spelling in spellings for one in patterns(spelling, document.language)
            ):
                wanted = [token.term for token in pattern]
                for at in places_of(wanted, terms) if wanted != [term] else ():
                    written[term].append(heard := text[tokens[at][1] : tokens[at + len(wanted) - 1][2]])
                    misheard[term].append(heard)
    return _Bag(dict(written), rarities, dict(misheard))


def _vectors(bags: list[_Bag], retriever: Retriever) -> tuple[list[str], NDArray[np.float64]]:
    """The terms, and a unit vector over them for each bag. A term that only one document has relates nothing."""
    rarities = {term: rarity for bag in reversed(bags) for term, rarity in bag.rarities.items()}
    # The index counts neither pairs nor mishearings, so the count among the bags is the least that a term has.
    among_bags = Counter(term for bag in bags for term in bag.written)
    in_index = retriever.frequencies(term for term in among_bags if " " not in term)
    frequencies = {term: max(count, in_index[term]) for term, count in among_bags.items()}
    columns = {term: at for at, term in enumerate(term for term, count in frequencies.items() if count > 1)}
    vectors = np.zeros((len(bags), len(columns)))
    for vector, bag in zip(vectors, bags, strict=True):
        for term in bag.written.keys() & columns.keys():
            vector[columns[term]] = retriever.weight(len(bag.written[term]), frequencies[term], rarities[term])
    return list(columns), vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _scores(vectors: NDArray[np.float64]) -> list[float]:
    """Each candidate's cosine with the first vector, plus that of its nearest neighbours, less what any candidate gets.

    A text that is truly on the subject resembles others that are. Set phrases resemble every candidate a little, and a
    single shared term may be chance.
    """
    cosines, among = vectors[1:] @ vectors[0], vectors[1:] @ vectors[1:].T
    np.fill_diagonal(among, 0)
    nearest = (among * (among >= np.sort(among)[:, -_NEIGHBOURS:][:, :1])) ** 2
    of_neighbours = nearest @ cosines / np.maximum(nearest.sum(axis=1), 1e-9)
    background = min(_MOST_BACKGROUND, float(np.median(np.pad(cosines, (0, _CANDIDATES - len(cosines))))))
    one_term = (vectors[1:] * vectors[0]).max(axis=1, initial=0)
    return list(map(float, cosines + of_neighbours - _BACKGROUND_WEIGHT * background - _ONE_TERM_DISCOUNT * one_term))


def _explanation(terms: list[str], here: _Bag, there: _Bag) -> list[Shared]:
    """The shared terms, weightiest first, but for words that a shared pair holds."""
    paired = {word for term in terms if " " in term for word in term.split()}
    shared = []
    for term in [term for term in terms if term not in paired or term in there.misheard][:_MOST_SHARED]:
        spellings = (here.written[term], there.written[term], there.misheard.get(term, []))
        shared.append(Shared(here.written[term][0], *(tuple(dict.fromkeys(some)) for some in spellings)))
    return shared
