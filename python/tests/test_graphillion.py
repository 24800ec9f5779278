"""Graphillion holds the same sets of tours, by another method and other people's code."""

import random
from itertools import pairwise

import networkx as nx
import pytest
from graphillion import GraphSet

import leaper


def moves(edges):
    return frozenset(map(frozenset, edges))


@pytest.mark.parametrize("seed", range(60))
def test_a_random_graph(seed):
    chance = random.Random(seed)
    order = chance.randint(4, 13)
    graph = nx.gnm_random_graph(order, chance.randint(order, 2 * order + 3), seed=seed)
    graph = nx.relabel_nodes(graph, lambda node: node + 1)
    graph.remove_nodes_from(list(nx.isolates(graph)))
    weights = {edge: chance.randint(-9, 9) for edge in graph.edges}
    nx.set_edge_attributes(graph, weights, "weight")
    GraphSet.set_universe(list(graph.edges))
    start, end = chance.sample(list(graph), 2)
    used, avoided = chance.sample(list(graph.edges), 2)

    cycles, paths = GraphSet.cycles(is_hamilton=True), GraphSet.paths(start, end, is_hamilton=True)
    for family, options in [(cycles, {}), (paths, {"open": True, "start": start, "end": end})]:
        assert leaper.count(graph, **options) == family.len()
        narrowed = family.including(used).excluding(avoided)
        assert leaper.count(graph, use=[used], avoid=[avoided], **options) == narrowed.len()
        table = leaper.count(graph, by_move=True, **options)
        assert all(table[edge] == family.including(edge).len() for edge in graph.edges)
        listed = [tour if options else (*tour, tour[0]) for tour in leaper.tours(graph, **options)]
        assert len(listed) == family.len()
        assert {moves(pairwise(tour)) for tour in listed} == set(map(moves, family))
        assert leaper.prove(graph, **options).verdict == ("exists" if listed else "none")
        if listed:
            most = sum(graph.edges[edge]["weight"] for edge in next(family.max_iter(weights)))
            assert list(leaper.count(graph, most="weight", **options)) == [most]
