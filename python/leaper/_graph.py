"""A caller's graph, with its nodes numbered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, SupportsFloat

from ._options import NetworkXGraph, Node


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    numbers: dict[Node, int]
    pairs: list[tuple[int, int]]
    is_directed: bool
    # One for each pair, or None.
    weights: list[Any]
    # One for each node, or none at all.
    points: list[tuple[float, float]]

    @classmethod
    def of_networkx(cls, graph: NetworkXGraph) -> Self:
        positions = dict(graph.nodes.data("pos"))
        numbers = {node: number for number, node in enumerate(positions)}
        is_directed, is_multiple = graph.is_directed(), graph.is_multigraph()
        pairs, weights = [], []
        for node, neighbours in graph.adjacency():
            tail = numbers[node]
            for neighbour, attributes in neighbours.items():
                head = numbers[neighbour]
                if head > tail or (is_directed and head != tail):
                    if is_multiple:
                        attributes = _only_edge(node, neighbour, attributes)
                    pairs.append((tail, head))
                    weights.append(attributes.get("weight"))
        return cls(list(numbers), numbers, pairs, is_directed, weights, _points(positions.values()))

    @classmethod
    def of_edges(cls, edges: list[Any], is_directed: bool) -> Self:
        """An edge is two nodes, and then perhaps its weight or its attributes."""
        numbers: dict[Node, int] = {}
        pairs, weights = [], []
        for edge in edges:
            try:
                tail, head, weight = (*edge, None) if len(edge) == 2 else edge
                pair = (
                    numbers.setdefault(tail, len(numbers)),
                    numbers.setdefault(head, len(numbers)),
                )
            except (TypeError, ValueError):
                raise ValueError(f"{edge!r:.60} is no edge; give a pair of nodes") from None
            if isinstance(edge, str | bytes):
                raise ValueError(f"{edge!r} is no edge; give a pair of nodes")
            if pair[0] != pair[1]:
                pairs.append(pair)
                weights.append(weight.get("weight") if isinstance(weight, dict) else weight)
        if len(edges) == 3 and all(len(it) == 3 and it[row] == 0 for row, it in enumerate(edges)):
            raise ValueError("these may be the rows of a matrix; give a NetworkX graph instead")
        return cls(list(numbers), numbers, pairs, is_directed, weights, [])

    def number(self, node: Node) -> int:
        try:
            return self.numbers[node]
        except (KeyError, TypeError):
            raise ValueError(f"the graph has no node {node!r:.60}") from None

    def placed(self, positions: Mapping[Node, Any]) -> Self:
        is_mapping = isinstance(positions, Mapping)
        points = _points(map(positions.get, self.nodes)) if is_mapping else []
        if not points:
            raise ValueError("`pos` must map every node to two numbers")
        return replace(self, points=points)

    def weighted_pairs(self) -> list[tuple[int, int, float]]:
        pairs = zip(self.pairs, self.weights, strict=True)
        if weighted := [(*pair, number(weight)) for pair, weight in pairs if weight is not None]:
            return weighted
        raise ValueError("no edge has a weight; set their attribute 'weight', or give `weights`")


def number(weight: object) -> float:
    if not isinstance(weight, SupportsFloat):
        raise ValueError(f"the weight {weight!r:.60} is no number")
    return float(weight)


def _only_edge(node: Node, neighbour: Node, edges: Mapping[Any, Any]) -> Mapping[Any, Any]:
    if len(edges) > 1:
        raise ValueError(
            f"several edges join {node!r} and {neighbour!r}, but a tour is a sequence of nodes "
            "and cannot tell them apart; convert the graph to a Graph or a DiGraph"
        )
    attributes: Mapping[Any, Any] = next(iter(edges.values()))
    return attributes


def _points(positions: Iterable[Any]) -> list[tuple[float, float]]:
    """Positions only serve pictures, so unless all are points, none is used."""
    try:
        return [(float(x), float(y)) for x, y, *_ in positions]
    except (TypeError, ValueError, OverflowError):
        return []
