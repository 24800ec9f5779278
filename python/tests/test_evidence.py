import json
import pickle
from types import SimpleNamespace
from xml.etree import ElementTree

import networkx as nx
import pytest

import leaper


class Faceless:
    def __str__(self):
        return ""


def texts(svg):
    return [it.text for it in ElementTree.fromstring(svg).iter() if it.tag.endswith("}text")]


def test_nodes_keep_their_identity_whatever_they_are_called(command, tmp_path):
    nodes = [
        1,
        "1",
        (0, -1),
        "a-b",
        "a",
        "b",
        "x y",
        "<svg>&",
        "\ud800",
        "\0",
        Faceless(),
        Faceless(),
    ]
    graph = nx.cycle_graph(nodes)
    graph.add_edges_from([(nodes[0], nodes[2]), (nodes[1], nodes[3])])
    assert leaper.count(graph) == 2
    for tour in [
        leaper.find(graph, use=[nodes[:3]]),
        next(leaper.tours(graph, avoid=[(nodes[0], nodes[2])])),
        leaper.sample(graph, use=[(nodes[2], nodes[3])])[0],
    ]:
        assert sorted(map(id, tour)) == sorted(map(id, nodes))
        assert nx.is_path(nx.cycle_graph(nodes), tour)
        assert leaper.check(tour) and leaper.check(tour, graph) and leaper.check(list(tour), graph)
        assert "<svg>&" in texts(tour._repr_svg_())
        tour.save(tmp_path / "tour.json")
        assert command("check", tmp_path / "tour.json").startswith("valid")


def test_the_checker_refuses_what_is_no_tour():
    graph = nx.cycle_graph(4)
    assert leaper.check([0, 1, 2, 3, 0], graph).verdict == "valid"
    for cells in [[0, 2, 1, 3], [0, 1, 2], [0, 1, 2, 3, 2], []]:
        assert leaper.check(cells, graph).verdict == "invalid"
    assert leaper.check(leaper.find(graph), nx.path_graph(4)).verdict == "invalid"
    assert leaper.check(leaper.prove("4x4"), "6x6").verdict == "invalid"
    assert leaper.check([[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]], open=True)
    assert leaper.check(leaper.tours("5x6")).tours == 8
    assert leaper.check(2 * leaper.sample("5x6")).verdict == "invalid"
    with pytest.raises(ValueError, match="missing.json"):
        leaper.check("missing.json")


def test_files_pass_between_the_module_and_the_command(command, tmp_path):
    proof, tour = leaper.prove("8x8", piece="zebra", open=True), leaper.find("6x6", seed=1)
    for result, name in [
        (proof, "proof.json"),
        (tour, "tour.json.zst"),
        (leaper.record("5x6"), "r"),
    ]:
        result.save(tmp_path / name)
        assert command("check", tmp_path / name).startswith("valid")
        assert leaper.check(leaper.load(tmp_path / name)) and leaper.check(tmp_path / name)
    assert leaper.load(tmp_path / "tour.json.zst") == tour
    assert leaper.load(tmp_path / "proof.json").certificate == proof.certificate

    path = tmp_path / "records.jsonl"
    path.write_text(command("count", "3x9..12", "--json"))
    assert [record.count for record in leaper.load_all(path)] == [0, 16, 0, 176]
    leaper.save(leaper.load_all(path), tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_text() == path.read_text()
    with pytest.raises(ValueError, match="holds 4"):
        leaper.load(path)


def test_a_forged_certificate_does_not_load(tmp_path):
    forged = json.loads(leaper.prove("5x5").certificate)
    forged["problem"]["board"] = "6x6"
    (tmp_path / "forged.json").write_text(json.dumps(forged))
    assert leaper.check(json.dumps(forged)).verdict == "invalid"
    with pytest.raises(ValueError, match="invalid"):
        leaper.load(tmp_path / "forged.json")


def test_results_can_be_pickled():
    graph = nx.petersen_graph()
    for result in [leaper.find(graph, open=True), leaper.prove(graph), leaper.prove("6x6")]:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, copy.certificate) == (result, result.certificate)


def test_positions_place_the_nodes_of_every_picture():
    graph = nx.cycle_graph("abcd")
    positions = {"a": (0, 0), "b": (1, 0), "c": (5, 1), "d": (0, 1)}
    nx.set_node_attributes(graph, positions, "pos")
    sage_graph = SimpleNamespace(
        networkx_graph=lambda: nx.cycle_graph("abcd"), get_pos=positions.copy
    )
    for svg in [
        leaper.find(graph)._repr_svg_(),
        leaper.prove(graph)._repr_svg_(),
        leaper.count(graph, by_move=True)._repr_svg_(),
        leaper.draw(leaper.find(nx.cycle_graph("abcd")), pos=positions).svg,
        leaper.draw(list("abcd"), graph).svg,
        leaper.draw(graph=graph).svg,
        leaper.find(sage_graph)._repr_svg_(),
    ]:
        discs = [it for it in ElementTree.fromstring(svg).iter() if it.tag.endswith("}circle")]
        left, middle, right = sorted({float(it.get("cx")) for it in discs})
        assert right - left == pytest.approx(5 * (middle - left))


def test_tours_proofs_tables_and_puzzles_have_pictures(tmp_path):
    made = leaper.puzzle("5x5", open=True, without=["c3"])
    for result, text in [
        (leaper.find("6x6"), "f"),
        (leaper.prove("5x5"), "13 cells: dark"),
        (leaper.count("5x5", open=True, by_start=True), "304"),
        (leaper.count("3x2n", n=range(5, 8)), "1536"),
        (leaper.census("6x6"), "quarter-turn"),
        (made, "e"),
        (leaper.draw(made, solution=True), "24"),
        (leaper.draw(leaper.tours("5x6"), title="All & sundry"), "All & sundry"),
    ]:
        assert text in texts(result._repr_svg_())
    for ending, start in [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("tex", b"\\documentclass")]:
        leaper.draw(leaper.find("6x6"), output=tmp_path / f"tour.{ending}", black_and_white=True)
        assert (tmp_path / f"tour.{ending}").read_bytes().startswith(start)
    assert leaper.find("1000x1000")._repr_svg_() is None


def test_a_limit_ends_a_listing_that_is_drawn():
    three = list(leaper.tours("8x8", limit=3))
    assert leaper.draw(leaper.tours("8x8"), limit=3).svg == leaper.draw(three).svg


def test_a_loaded_tour_is_checked_against_its_graph(tmp_path):
    graph = nx.grid_2d_graph(4, 4)
    leaper.find(graph).save(tmp_path / "tour.json")
    loaded = leaper.load(tmp_path / "tour.json")
    assert leaper.check(loaded, graph).verdict == "valid"
    graph.remove_edge((0, 0), (0, 1))
    assert leaper.check(loaded, graph).verdict == "invalid"
