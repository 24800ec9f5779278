"""A job against the count in memory, two workers against one, and the forecast."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from leaper_command import answer

from .measure import Cost, Row, measure, show_bytes, show_seconds

BOARD, COUNT = "8x8", "13267364410532"
CAP = 256 << 20
MOST_SLOWDOWN = 4.0
LEAST_SPEEDUP = 1.7
MOST_FORECAST_ERROR = 1.5
TIME_LIMIT = 3600.0


def cost_of(command: list[str]) -> Cost:
    """Measures a command that must succeed."""
    with tempfile.TemporaryDirectory() as scratch:
        cost = measure(command, Path(scratch) / "output", TIME_LIMIT)
    if cost.failure:
        sys.exit(f"{' '.join(command)}: {cost.failure}")
    return cost


def run_job(leaper: str, folder: str, workers: int, threads: int) -> tuple[float, int]:
    """Plans and runs the job. Gives the wall time of the run, and the peak of any worker."""
    answer([leaper, "job", "plan", BOARD, "--memory", str(CAP), "--dir", folder])
    command = [leaper, "job", "run", folder, "--threads", str(threads)]
    start = time.perf_counter()
    with ThreadPoolExecutor(workers) as pool:
        peak = max(cost.peak_bytes for cost in pool.map(cost_of, [command] * workers))
    seconds = time.perf_counter() - start
    if (found := answer([leaper, "job", "merge", folder]).strip()) != COUNT:
        sys.exit(f"the job gives {found}, not {COUNT}")
    return seconds, peak


def forecasts(leaper: str, folder: str) -> Iterator[Row]:
    """Time is that of the tasks together, so it counts cores only if each task had one thread."""
    status = json.loads(answer([leaper, "job", "status", folder, "--json"]))
    for key, name, show in [
        ("seconds", "Time", show_seconds),
        ("memory_bytes", "Memory of a task", show_bytes),
        ("disk_bytes", "Disk", show_bytes),
    ]:
        both = status["forecast"][key], status["measured"][key]
        is_near = max(both) <= MOST_FORECAST_ERROR * min(both)
        target = f"Within {MOST_FORECAST_ERROR:g} times"
        yield f"{name}: predicted, measured", ", ".join(map(show, both)), target, is_near


def rows(leaper: str, scratch: Path) -> Iterator[Row]:
    """It needs two idle cores."""
    in_memory = cost_of([leaper, "count", BOARD, "--threads", "2"]).seconds
    seconds, peak = run_job(leaper, f"{scratch}/threads", workers=1, threads=2)
    alone, _ = run_job(leaper, f"{scratch}/alone", workers=1, threads=1)
    shared, _ = run_job(leaper, f"{scratch}/shared", workers=2, threads=1)
    yield "Peak memory", show_bytes(peak), show_bytes(CAP), peak <= CAP
    yield (
        "Time on disk, and in memory",
        f"{show_seconds(seconds)}, {show_seconds(in_memory)}",
        f"At most {MOST_SLOWDOWN:g} times",
        seconds <= MOST_SLOWDOWN * in_memory,
    )
    yield (
        "One worker of one thread, and two",
        f"{show_seconds(alone)}, {show_seconds(shared)}",
        f"At least {LEAST_SPEEDUP:g} times",
        alone >= LEAST_SPEEDUP * shared,
    )
    yield from forecasts(leaper, f"{scratch}/alone")
