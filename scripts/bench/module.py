"""The Python module beside Graphillion, in one process and on the same NetworkX graphs."""

import signal
import statistics
import sys
import threading
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, product

import networkx as nx  # type: ignore[import-untyped, unused-ignore]
from graphillion import GraphSet  # type: ignore[import-untyped]

import leaper
from leaper._graph import Graph

from .measure import Row, print_table, show_seconds

MOST_CALL_SECONDS = 100e-6
LEAST_GAIN = 100


def knight(rows: int, columns: int) -> nx.Graph:
    """The knight's graph of a board."""
    pairs = combinations(product(range(rows), range(columns)), 2)
    return nx.Graph((a, b) for a, b in pairs if abs((a[0] - b[0]) * (a[1] - b[1])) == 2)


def graphillion(graph: nx.Graph, order: str) -> int:
    """Its count of the Hamiltonian cycles."""
    GraphSet.set_universe(sorted(tuple(sorted(edge)) for edge in graph.edges), traversal=order)
    return int(GraphSet.cycles(is_hamilton=True).len())


def seconds_of(call: Callable[[], object], runs: int) -> float:
    """The median time of a call."""
    return statistics.median(timeit.repeat(call, number=1, repeat=runs))


def small_calls() -> Iterator[Row]:
    """What a call costs beyond the reading of its graph."""
    for name, graph in ("K4", nx.complete_graph(4)), ("the Petersen graph", nx.petersen_graph()):
        reading = seconds_of(partial(Graph.of_networkx, graph), 2000)
        beyond = seconds_of(partial(leaper.count, graph), 2000) - reading
        found = f"{1e6 * beyond:.0f} µs, and {1e6 * reading:.0f} µs to read it"
        target = f"{1e6 * MOST_CALL_SECONDS:.0f} µs"
        yield f"A count of {name}", found, target, beyond <= MOST_CALL_SECONDS


def interruptions() -> Iterator[Row]:
    """How long a call goes on after Ctrl-C."""
    calls: dict[str, Callable[[], object]] = {
        'count("8x10")': lambda: leaper.count("8x10"),
        'count("8x8", by_move=True)': lambda: leaper.count("8x8", by_move=True),
        'sample("8x8")': lambda: leaper.sample("8x8"),
    }
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name, call in calls.items():
        signalled = time.perf_counter() + 1
        threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
        with suppress(KeyboardInterrupt):
            call()
        seconds = time.perf_counter() - signalled
        yield f"Ctrl-C in `{name}`", show_seconds(seconds), "1 s", seconds <= 1


def comparisons() -> Iterator[Row]:
    """The same counts by both. Graphillion gets the best order of edges that was found for it."""
    for name, graph, order in [
        ("the knight's graph of 6x6", knight(6, 6), "as-is"),
        ("the knight's graph of 7x6", knight(7, 6), "greedy"),
        ("the 12x12 grid", nx.grid_2d_graph(12, 12), "as-is"),
        ("the 14x14 grid", nx.grid_2d_graph(14, 14), "as-is"),
        ("K12", nx.complete_graph(12), "greedy"),
    ]:
        own, started = seconds_of(partial(leaper.count, graph), 5), time.perf_counter()
        count = graphillion(graph, order)
        theirs = time.perf_counter() - started
        found = f"{show_seconds(own)}; Graphillion {show_seconds(theirs)}, {theirs / own:.0f} times"
        is_well = count == leaper.count(graph) and theirs >= LEAST_GAIN * own
        yield f"A count of {name}", found, f"{LEAST_GAIN} times", is_well


if __name__ == "__main__":
    sys.exit(not print_table("Python", [*small_calls(), *interruptions(), *comparisons()]))
