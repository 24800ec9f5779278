"""The command exchanges graph files with NetworkX and nauty."""

import io
import random
import shutil
import subprocess
from functools import partial

import networkx as nx
import pytest
from conftest import PROGRAM

# sparse6 pads differently at powers of two, and the size field grows at 63.
SIZES = [*range(1, 19), 31, 32, 33, 62, 63, 64, 65]


def output(command, data):
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def convert(data, form):
    return output([PROGRAM, "graph", "--graph", "-", "--format", form], data)


@pytest.fixture(scope="module")
def graphs():
    """Seeded graphs of many densities, half of them with the last vertex isolated."""
    seeds = random.Random(1)
    graphs = []
    for size in SIZES * 20:
        graph = nx.gnp_random_graph(size - seeds.randrange(2), seeds.random() ** 2, seeds)
        graph.add_node(size - 1)
        graphs.append(graph)
    return graphs


@pytest.fixture(scope="module")
def dense(graphs):
    return b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs)


def printed(view):
    """A writer that prints some view of the graph."""
    return lambda graph, file: file.writelines([str(view(graph)).encode()])


WRITERS = {
    "write_edgelist": nx.write_edgelist,
    "write_edgelist without data": partial(nx.write_edgelist, data=False),
    "write_edgelist with tabs": partial(nx.write_edgelist, delimiter="\t"),
    "write_weighted_edgelist": nx.write_weighted_edgelist,
    "write_adjlist": nx.write_adjlist,
    "write_multiline_adjlist": nx.write_multiline_adjlist,
    "write_gml": nx.write_gml,
    "write_graphml": nx.write_graphml,
    "printed edges": printed(lambda graph: graph.edges(data=True)),
    "printed dictionary of lists": printed(nx.to_dict_of_lists),
    "printed dictionary of dictionaries": printed(nx.to_dict_of_dicts),
}


def named_samples():
    """Graphs with numbers, words and tuples for nodes, with and without weights."""
    seeds = random.Random(2)
    plain = [nx.cycle_graph(3), nx.path_graph(5), nx.complete_graph(5), nx.petersen_graph()]
    plain += [nx.complete_bipartite_graph(3, 4), nx.wheel_graph(7), nx.dodecahedral_graph()]
    graphs = [*plain, nx.grid_2d_graph(3, 4), nx.hypercube_graph(3)]
    graphs += [nx.relabel_nodes(graph, lambda node: f"é{node}") for graph in plain]
    weighted = [graph.copy() for graph in graphs]
    for graph in weighted:
        for _, _, attributes in graph.edges(data=True):
            attributes["weight"] = seeds.randrange(1, 100)
    return graphs + weighted


@pytest.mark.parametrize("writer", WRITERS)
def test_what_networkx_writes_reads_back(writer):
    for graph in named_samples():
        WRITERS[writer](graph, file := io.BytesIO())
        read = nx.from_graph6_bytes(convert(file.getvalue(), "graph6").strip())
        assert nx.is_isomorphic(read, graph)


def test_graph6_and_sparse6_agree_with_networkx(graphs, dense):
    for write in nx.to_graph6_bytes, nx.to_sparse6_bytes:
        assert convert(b"".join(map(write, graphs)), "graph6") == dense
    for line, graph in zip(convert(dense, "sparse6").split(), graphs, strict=True):
        assert nx.utils.graphs_equal(nx.from_sparse6_bytes(line), graph)


def test_sparse6_agrees_with_nauty(dense):
    copyg = shutil.which("copyg") or "nauty-copyg"
    assert output([copyg, "-qs"], dense) == convert(dense, "sparse6")
    steps = b"".join(sorted(dense.splitlines(keepends=True)))
    assert convert(output([copyg, "-qi"], steps), "graph6") == steps
