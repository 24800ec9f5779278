"""Limits, signals, threads and forks. The times here tell a prompt stop from none at all."""

import multiprocessing
import signal
import threading
import time
from itertools import islice

import networkx as nx
import pytest

import leaper

LONG_CALLS = {
    "count": lambda **limits: leaper.count("8x10", **limits),
    "search": lambda **limits: leaper.count("8x8", method="search", **limits),
    "table": lambda **limits: leaper.count("8x8", by="direction=1,2", **limits),
    "sequence": lambda **limits: leaper.count("6xn", n=range(1, 3000), **limits),
    "recurrence": lambda **limits: leaper.recurrence("5x2n", **limits),
    "tours": lambda **limits: sum(1 for _ in leaper.tours("8x8", **limits)),
    "sample": lambda **limits: leaper.sample("8x9", **limits),
    "estimate": lambda **limits: leaper.estimate("30x30", error=1e-6, effort=1e3, **limits),
    "find": lambda **limits: leaper.find("8x8", magic="diagonals", **limits),
    "puzzle": lambda **limits: leaper.puzzle("30x30", **limits),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_the_work(name):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only ring if the call has released the interpreter's lock.
    threading.Timer(0.4, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name](time_limit=60)
    deadline = time.monotonic() + 10
    while True:
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.02:
            break
        assert time.monotonic() < deadline, "the work goes on"


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_time_limit_raises(name):
    with pytest.raises(leaper.LimitError):
        LONG_CALLS[name](time_limit="100ms")


def test_what_cannot_fit_is_refused():
    for call in [
        lambda: leaper.count("8x8", memory="10M"),
        lambda: leaper.count("30x30"),
        lambda: leaper.count("60000x60000"),
        lambda: leaper.find("60000x60000"),
        lambda: next(leaper.tours("60000x60000")),
        lambda: leaper.sample("6x6", n=10**12),
        lambda: leaper.count("3x2n", n=range(1, 10**5), memory="64M"),
        lambda: leaper.find("5x5", open=True, start="a2", method="warnsdorff"),
    ]:
        with pytest.raises(leaper.LimitError):
            call()


def test_progress_rises_to_one_and_can_stop_the_work():
    shares = []
    leaper.count("7x8", progress=shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1

    def give_up(share):
        assert threading.current_thread() is threading.main_thread()
        raise EOFError(leaper.count("6x6"))

    with pytest.raises(EOFError, match="9862"):
        leaper.count("8x10", progress=give_up)


def test_a_list_that_was_cut_short_never_seems_whole():
    tours = leaper.tours("8x8", time_limit=0.1)
    with pytest.raises(leaper.LimitError):
        sum(1 for _ in tours)
    with pytest.raises(RuntimeError, match="stopped"):
        next(tours)


def test_lists_are_lazy_and_independent():
    lists = [leaper.tours("8x8") for _ in range(6)]
    firsts = [list(islice(tours, 3)) for tours in lists]
    assert firsts == 6 * [list(leaper.tours("8x8", limit=3))]
    assert leaper.count("6x6") == 9862


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork")
def test_the_child_of_a_fork_can_count():
    assert leaper.count("6x6") == 9862
    with multiprocessing.get_context("fork").Pool(2) as pool:
        counts = pool.map_async(leaper.count, ["6x7", nx.grid_2d_graph(6, 6)]).get(timeout=60)
    assert counts == [1067638, 1072]
