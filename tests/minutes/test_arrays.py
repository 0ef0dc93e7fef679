"""The array code, against plain definitions."""

import numpy as np
import pytest

from minutewise.language import language_of
from minutewise.minutes import Settings, extract_terms
from minutewise.minutes.soundalike import neighbours
from minutewise.minutes.sparse import CsrMatrix, highest


def dense(matrix):
    cells = np.zeros((len(matrix), matrix.width))
    cells[matrix.rows, matrix.columns] = matrix.values
    return cells


def random_rows(seed, height, width, cells):
    rng = np.random.default_rng(seed)
    return CsrMatrix.summing(*rng.integers((height, width), size=(cells, 2)).T, rng.random(cells), (height, width))


@pytest.mark.parametrize("seed", range(5))
def test_sparse_rows_agree_with_numpy(seed):
    a, b, picked = random_rows(seed, 7, 9, 15), random_rows(seed + 9, 9, 4, 12), np.array([0, 0, 3, 6])
    assert dense(a.times(b)) == pytest.approx(dense(a) @ dense(b), abs=1e-5)
    assert dense(a.transposed()) == pytest.approx(dense(a).T)
    assert dense(CsrMatrix.side_by_side([a, a.top(1)])).sum(axis=1) == pytest.approx(dense(a).sum(1) + dense(a).max(1))
    assert a.dots(picked, picked[::-1]) == pytest.approx((dense(a)[picked] * dense(a)[picked[::-1]]).sum(1), abs=1e-5)


def test_of_equal_scores_the_earlier_are_highest():
    assert highest(np.array([1.0, 2, 1, 3, 1]), 3).tolist() == [0, 1, 3]


def test_a_short_read_of_the_index_still_gives_exact_cosines_and_the_nearest_text(monkeypatch):
    monkeypatch.setattr(neighbours, "POSTINGS", 200)
    vectors = random_rows(0, 200, 300, 6000).unit()
    nearest, totals = neighbours.Index(vectors).block(range(200))
    cosines = dense(vectors) @ dense(vectors).T - np.eye(200)
    assert nearest.values == pytest.approx(cosines[nearest.rows, nearest.columns], abs=1e-5)
    assert totals == pytest.approx(cosines.sum(axis=1), abs=1e-3)
    assert np.mean(dense(nearest).argmax(axis=1) == cosines.argmax(axis=1)) > 0.95


def test_terms_are_the_languages_tokens():
    text = "So [laughs] the l. c. d. isn't   (really) Anna's,IT said:\n\tQ3 costs $4.50… naïve 😀 C++."
    terms = extract_terms(text, Settings())
    found = [(w.term, w.kind, p["start"], p["end"]) for w, p in zip(terms.words, terms.places, strict=True)]
    assert found == [(t.term, t.kind, start, end) for t, start, end in language_of(text).locate(text)]
