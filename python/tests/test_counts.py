import pickle
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest

import leaper


@pytest.mark.parametrize(
    ("problem", "options", "expected"),
    [
        ("6x6", {}, 9862),
        (6, {"directed": True}, 19724),
        ((5, 6), {"piece": (1, 2)}, 8),
        (None, {"size": "5x5", "closed": False}, 864),
        ("5x5", {"open": True, "start": "a1"}, 304),
        ("6x6", {"symmetry": "quarter-turn", "classes": True}, 5),
        ("6x6", {"use": [("b3", "c5")]}, 636),
        ("6x6", {"avoid": "b3-c5"}, 9862 - 636),
        ("6x6", {"mod": 1000, "method": "search", "route": 1, "threads": 1}, 862),
        ("3x3", {"without": ["b2"]}, 1),
        ("...\n.#.\n...", {}, 1),
        ("1 . . 10\n. . . .\n. . . 8", {"open": True}, 1),
        (nx.grid_2d_graph(6, 6), {}, 1072),
        (nx.complete_graph(25), {}, 310224200866619719680000),
        (nx.complete_graph(5, nx.DiGraph), {}, 24),
        (nx.MultiGraph(nx.cycle_graph(4)), {}, 1),
        (nx.dodecahedral_graph(), {"classes": True, "automorphisms": True}, 1),
        ([(0, 1), (1, 2), (2, 0), (0, 0)], {}, 1),
        (None, {"digraph": [(0, 1), (1, 2), (0, 2)]}, 0),
    ],
)
def test_counts(problem, options, expected):
    counted = leaper.count(problem, **options)
    assert (type(counted), counted) == (int, expected)


def test_an_isolated_node_is_part_of_the_graph():
    graph = nx.cycle_graph(5)
    graph.add_node("alone")
    assert (leaper.count(graph), leaper.find(graph), leaper.sample(graph)) == (0, None, [])
    assert leaper.check(leaper.prove(graph), graph).verdict == "valid"


def test_tables_agree_with_the_list_of_tours():
    graph = nx.grid_2d_graph(3, 4)
    for weight, (a, b) in enumerate(graph.edges):
        graph.edges[a, b]["weight"] = weight * weight - 20
    tours = list(leaper.tours(graph, open=True))
    weights = Counter(nx.path_weight(graph, tour, "weight") for tour in tours)
    assert leaper.count(graph, open=True, by="weight") == weights
    assert leaper.count(graph, open=True, most="weight") == {max(weights): weights[max(weights)]}
    lightest = leaper.find(graph, open=True, least="weight")
    assert nx.path_weight(graph, lightest, "weight") == min(weights)
    given = nx.get_edge_attributes(graph, "weight")
    assert leaper.count(list(graph.edges), open=True, by="weight", weights=given) == weights
    assert leaper.count(graph.edges(data="weight"), open=True, by="weight") == weights

    ends = [(tour[0], tour[-1]) for tour in tours]
    assert leaper.count(graph, open=True, by_start=True) == Counter(sum(ends, ()))
    for option, pairs in [("by_ends", ends), ("by_move", [p for t in tours for p in pairwise(t)])]:
        table = leaper.count(graph, open=True, **{option: True})
        assert {frozenset(pair): it for pair, it in table.items()} == Counter(map(frozenset, pairs))
        assert all(table[b, a] == it for (a, b), it in table.items())
        assert pickle.loads(pickle.dumps(table)) == table


def test_an_arc_is_looked_up_in_its_own_direction():
    table = leaper.count(nx.cycle_graph(3, nx.DiGraph), by_move=True)
    assert table[0, 1] == 1
    with pytest.raises(KeyError):
        table[1, 0]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"by": "crossings"}, ["--by", "crossings"]),
        ({"by_move": True}, ["--by-move"]),
        ({"by_start": True, "open": True}, ["--by-start", "--open"]),
    ],
)
def test_a_table_is_saved_as_the_command_prints_it(options, flags, command, tmp_path):
    leaper.count("5x6", **options).save(tmp_path / "table.txt")
    assert (tmp_path / "table.txt").read_text() == command("count", "5x6", *flags) != ""


def test_a_sequence_obeys_its_recurrence_and_outgrows_str(tmp_path):
    terms, found = leaper.count("3x2n", n=range(1, 101)), leaper.recurrence("3x2n")
    assert (found.order, found.proved, terms[5], len(terms)) == (21, True, 16, 100)
    assert sum(factor * terms[100 - back] for back, factor in enumerate(found.denominator)) == 0
    leaper.count("3x2n", piece="wazir", n="20000..20000").save(tmp_path / "b.txt")
    assert len((tmp_path / "b.txt").read_text()) == len("20000 \n") + 6021


def test_estimates_and_forecasts():
    estimate = leaper.estimate("6x6", error=0.02, seed=3)
    assert abs(estimate.value - 9862) < 5 * estimate.standard_error < 1500
    assert leaper.estimate("3x2000", piece="king", error=0.5, effort=0.01).value > 10**400
    assert leaper.forecast("8x8") > leaper.forecast("6x6")
    assert sum(row.tours for row in leaper.census("6x6").values()) == 9862


@pytest.mark.parametrize(
    ("problem", "options", "cause"),
    [
        ("6y6", {}, "6y6"),
        (None, {}, "name a problem"),
        (3.5, {}, "is no problem"),
        (True, {}, "is no problem"),
        ({0: [1]}, {}, "is no problem"),
        (["ab", "bc"], {}, "is no edge"),
        ([([], [])], {}, "is no edge"),
        (nx.Graph(), {}, "no vertices"),
        (nx.MultiGraph([(0, 1), (0, 1)]), {}, "several edges"),
        (nx.path_graph(3), {"open": True, "start": "0"}, "no node '0'"),
        (nx.path_graph(3), {"piece": "king"}, "not a graph"),
        (nx.path_graph(3), {"by": "weight"}, "attribute 'weight'"),
        ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], {}, "rows of a matrix"),
        ("3x2n", {"n": [5, 7]}, "consecutive"),
        ("3x2n", {}, 'n="1..20"'),
        ([(0, 1, 0.5), (1, 2, 1), (2, 0, 1)], {"by": "weight"}, "no whole number"),
        ([(0, 1, "far"), (1, 2, 1), (2, 0, 1)], {"by": "weight"}, "'far' is no number"),
        ("6x6", {"size": "6x6"}, "only one"),
        ("6x6", {"start": "z9", "open": True}, "`start`"),
        ("6x6", {"use": [("a1", "a2")]}, "`use`"),
        ("6x6", {"use": [("a1",)]}, "no move"),
        ("6x6", {"open": "yes"}, "`open`"),
        ("6x6", {"open": True, "closed": True}, "contradicts"),
        ("6x6", {"by_move": True, "by": "crossings"}, "one table"),
        ("6x6", {"weights": {("a1", "b3"): 1}}, "needs the statistic"),
        ("6x6", {"mod": 0}, "`mod`"),
        ("6x6", {"threads": -1}, "`threads`"),
        ("6x6", {"memory": "lots"}, "`memory`"),
        ("6x6", {"time_limit": float("nan")}, "`time_limit`"),
        ("6x6", {"progress": 1}, "`progress`"),
        ("3x2n", {"n": range(1, 9, 2)}, "consecutive"),
        (None, {"board": "no such file"}, "no such file"),
    ],
)
def test_bad_input_names_its_cause(problem, options, cause):
    with pytest.raises(ValueError, match=cause):
        leaper.count(problem, **options)


def test_a_keyword_is_never_ignored():
    for question in [leaper.count, leaper.tours, leaper.find, leaper.prove, leaper.estimate]:
        with pytest.raises(TypeError, match="'peice'"):
            question("6x6", peice="zebra")


def test_a_move_is_found_either_way_round():
    table = leaper.count("6x6", by_move=True)
    assert table["c5", "b3"] == table.get(("c5", "b3")) == 636
    assert ("c5", "b3") in table
    assert table.get(("a1", "a2"), 0) == 0


def test_the_edges_of_a_graph_are_a_problem():
    graph = nx.complete_graph(4)
    graph.edges[0, 1]["weight"] = 5
    assert leaper.count(graph.edges, by="weight") == {0: 1, 5: 2}


def test_an_estimate_has_the_qualities_of_the_command():
    assert leaper.estimate("5x6") == leaper.Estimate(8, 0, "exact")
    assert leaper.estimate("6x6").quality == "sound"


def test_indices_may_be_a_list():
    assert leaper.count("3x2n", n=[5, 6]) == {5: 16, 6: 176}
