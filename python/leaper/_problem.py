"""A call's problem, and the way between its cells and the library's numbers."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from itertools import pairwise
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._graph import Graph, number
from ._options import Node

Keywords: TypeAlias = dict[str, Any]

PLACES = ("size", "board", "graph", "digraph")
# The keywords of a problem that need no translation.
_PLAIN = frozenset(
    {"piece", "surface", "without", "open", "closed", "graph_text", "graph_format"}
    | {"directed", "symmetry", "exactly", "classes", "automorphisms", "magic", "lengths"}
)
_STATISTICS = ("by", "least", "most")


class Problem:
    """Takes its own keywords out of those of a call."""

    def __init__(self, place: object, keywords: Keywords) -> None:
        self.graph: Graph | None = None
        stated = {name: keywords.pop(name) for name in _PLAIN.intersection(keywords)}
        self._read_place(place, keywords, stated)
        if (positions := keywords.pop("pos", None)) is not None:
            if self.graph is None:
                raise ValueError("`pos` is for the nodes of a graph")
            self.graph = self.graph.placed(positions)
        if graph := self.graph:
            labels = list(map(_label, graph.nodes))
            stated["vertices"] = labels, graph.pairs, graph.is_directed, graph.points
        if keywords:
            self._read_conditions(keywords, stated)
        self.stated = stated
        self.native = _native.Problem(stated)

    def _read_place(self, place: Any, keywords: Keywords, stated: Keywords) -> None:  # noqa: ANN401
        name = ""
        for other in PLACES:
            if (value := keywords.pop(other, None)) is not None:
                if place is not None:
                    raise ValueError("give only one of a problem, size, board, graph and digraph")
                name, place = other, value
        if place is None:
            return
        if isinstance(place, str) and "\n" in place and name in ("", "board"):
            stated["drawing"] = place
        elif name == "board":
            stated["drawing"] = _read(place)
        elif isinstance(place, str | PathLike) and name in ("graph", "digraph"):
            stated["graph_text"] = _read(place), name == "digraph"
        elif name == "size" or _is_size(place):
            stated["size"] = "x".join(map(str, place)) if isinstance(place, tuple) else str(place)
        else:
            self.graph = _graph(place, name == "digraph")

    def _read_conditions(self, keywords: Keywords, stated: Keywords) -> None:
        for name in ("start", "end"):
            if (node := keywords.pop(name, None)) is not None:
                stated[name] = self.cell(node)
        for name in ("use", "avoid"):
            if (moves := keywords.pop(name, None)) is not None:
                stated[name] = self._moves(moves)
        if (indices := keywords.pop("n", None)) is not None:
            stated["n"] = _range(indices)
        if (weights := keywords.get("weights")) is not None:
            keywords["weights"] = self._weights(weights)
        elif self.graph and "weight" in (str(keywords.get(it)).lower() for it in _STATISTICS):
            keywords["weights"] = self.graph.weighted_pairs()

    def _moves(self, moves: object) -> list[object]:
        if not isinstance(moves, Iterable):
            raise ValueError(f"{moves!r:.60} is no list of moves")
        chains = [moves] if isinstance(moves, str) else list(moves)
        written: list[object] = [chain for chain in chains if isinstance(chain, str)]
        pairs = (pairwise(self._chain(chain)) for chain in chains if not isinstance(chain, str))
        return written + [pair for chain in pairs for pair in chain]

    def _chain(self, chain: object) -> list[int | str]:
        cells = list(chain) if isinstance(chain, Iterable) and not isinstance(chain, str) else []
        if len(cells) < 2:
            raise ValueError(f"{chain!r:.60} is no move; give a pair of cells")
        return list(map(self.cell, cells))

    def _weights(self, weights: object) -> object:
        if isinstance(weights, Mapping):
            return [(*self._chain(move), number(weight)) for move, weight in weights.items()]
        return _read(weights)

    def cell(self, node: Node) -> int | str:
        """How the library is told a node."""
        return self.graph.number(node) if self.graph else str(node)

    @cached_property
    def nodes(self) -> list[Node]:
        """What each of the library's numbers stands for."""
        return self.graph.nodes if self.graph else self.native.names()

    def layout(self) -> Keywords:
        """The keywords of its bare graph, if it has one, which say where pictures put the nodes."""
        if self.graph:
            return {"graph": self.graph}
        return {name: self.stated.get(name) for name in ("graph_text", "graph_format")}

    def beside_board(self) -> Keywords:
        """Its keywords, but for those that a drawing of its board would replace."""
        replaced = ("size", "drawing", "without")
        return {name: value for name, value in self.stated.items() if name not in replaced}


def _label(node: Node) -> str:
    return str(node).encode(errors="replace").decode()


def _is_size(place: object) -> bool:
    sides = place if isinstance(place, tuple) and place else [place]
    return isinstance(place, str) or all(
        hasattr(side, "__index__") and not isinstance(side, bool | Iterable) for side in sides
    )


def _graph(place: Any, are_arcs: bool) -> Graph:  # noqa: ANN401
    if isinstance(place, Graph):
        return place
    if hasattr(place, "networkx_graph"):  # Sage, which leaves its positions behind
        positions, place = place.get_pos() or {}, place.networkx_graph()
        place.add_nodes_from((it, {"pos": positions.get(it)}) for it in list(place))
    if hasattr(place, "adjacency"):
        if are_arcs and not place.is_directed():
            raise ValueError("`digraph` needs a directed graph")
        return Graph.of_networkx(place)
    if isinstance(place, Set) and hasattr(place, "data"):  # NetworkX's edges
        place = place.data()
    if isinstance(place, Iterable) and not isinstance(place, Mapping):
        return Graph.of_edges(list(place), are_arcs)
    raise ValueError(f"{place!r:.60} is no problem; give a size, a graph or a list of edges")


def _read(path: object) -> str:
    if not isinstance(path, str | PathLike):
        raise ValueError(f"{path!r:.60} is no name of a file")
    return _native.read(Path(path), {})


def _range(indices: object) -> object:
    if isinstance(indices, str) or not isinstance(indices, Iterable):
        return indices
    values = indices if isinstance(indices, range) else list(indices)
    neighbours = pairwise(values[:2] if isinstance(values, range) else values)
    if not values or any(not isinstance(a, Integral) or b != a + 1 for a, b in neighbours):
        raise ValueError("`n` takes consecutive values, such as range(1, 11)")
    return f"{values[0]}..{values[-1]}"
