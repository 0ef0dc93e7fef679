from itertools import combinations

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise.keywords.graph import core_numbers, coreranks, graph_of_words
from minutewise.keywords.selection import rank

texts = st.lists(st.sampled_from("abcdefgh"), max_size=40)
seeded = settings(derandomize=True, max_examples=80, deadline=None)


def test_terms_gain_weight_each_time_they_stand_within_the_window():
    assert graph_of_words("abab", 3) == {"a": ["b"] * 3, "b": ["a"] * 3}
    assert graph_of_words("abcd", 3)["a"] == ["b", "c"]
    assert graph_of_words("abcd", 2)["a"] == ["b"]


@seeded
@given(texts, st.integers(2, 5))
def test_a_core_number_is_the_best_least_degree_of_any_subgraph_with_the_term(text, window):
    graph = graph_of_words(text, window)
    expected = dict.fromkeys(graph, 0)
    for size in range(1, len(graph) + 1):
        for subgraph in combinations(graph, size):
            least = min(sum(graph[term].count(other) for other in subgraph) for term in subgraph)
            expected.update({term: max(expected[term], least) for term in subgraph})
    assert core_numbers(graph) == expected


@pytest.mark.parametrize("seed", range(20))
def test_unit_weights_give_the_cores_of_networkx(seed):
    graph = networkx.gnp_random_graph(40, 0.02 + seed / 80, seed=seed)
    assert core_numbers({node: list(graph[node]) for node in graph}) == networkx.core_number(graph)


def test_corerank_tells_apart_terms_of_one_core():
    # A triangle a, b, c with a tail c, d, e.
    edges = {"a": "bc", "b": "ac", "c": "abd", "d": "ce", "e": "d"}
    graph = {term: list(others) for term, others in edges.items()}
    assert coreranks(graph, graph, core_numbers(graph)) == {"a": 4, "b": 4, "c": 5, "d": 3, "e": 1}


@seeded
@given(texts, st.sampled_from([0, 0.5, 3, 50]), st.integers(1, 9))
def test_each_pick_adds_the_most_to_equation_2_and_is_the_first_mentioned_of_equals(text, density_weight, budget):
    graph = graph_of_words(text, 3)
    ranks = coreranks(graph, graph, core_numbers(graph))

    def quality(terms):
        missing = sum(b not in graph[a] for a, b in combinations(terms, 2))
        return sum(map(ranks.get, terms)) - density_weight * missing

    picks = rank(ranks, graph, budget, density_weight)[:budget]
    assert len(set(picks)) == min(budget, len(graph))
    for n in range(len(picks)):
        left = [term for term in graph if term not in picks[:n]]
        assert picks[n] == max(left, key=lambda term: quality([*picks[:n], term]))
