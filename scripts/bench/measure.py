"""Wall time, processor time and peak memory of one command, and how figures are shown."""

import os
import platform
import re
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from leaper_command import REPOSITORY

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024

# The work, what was found, the target, and whether all is well.
Row = tuple[str, str, str, bool]


@dataclass(frozen=True)
class Cost:
    """What a run took. `failure` is empty if it exited with status 0."""

    seconds: float
    processor_seconds: float
    peak_bytes: int
    failure: str

    def memory(self) -> str:
        """The peak in words. A child inherits this script's peak, which hides any lower one."""
        own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
        return ("≤ " if self.peak_bytes <= own else "") + show_bytes(self.peak_bytes)

    def summary(self) -> str:
        """Wall time, processor time and peak in words."""
        times = map(show_seconds, (self.seconds, self.processor_seconds))
        return ", ".join([*times, self.memory()])


def show_bytes(count: float) -> str:
    """A size in MiB or GiB."""
    return f"{count / 2**30:.3g} GiB" if count >= 2**30 else f"{count / 2**20:.0f} MiB"


def show_seconds(seconds: float) -> str:
    """A time to three digits."""
    return f"{seconds:.0f} s" if seconds >= 100 else f"{seconds:.3g} s"


def machine() -> str:
    """The hardware, in words."""
    cpuinfo = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return f"{cores} cores of {models[0] if models else platform.machine()}"


def print_row(cells: Iterable[str]) -> None:
    """Prints a row of a table as soon as it is known."""
    print("|", " | ".join(cell.replace("|", r"\|") for cell in cells), "|", flush=True)


def print_table(title: str, rows: Iterable[Row]) -> bool:
    """Whether all is well."""
    print(f"\n## {title}\n\n| Work | Found | Target | Result |\n| --- | --- | --- | --- |")
    are_all_well = True
    for work, found, target, is_well in rows:
        print_row([work, found, target, "met" * bool(target) if is_well else "**missed**"])
        are_all_well &= is_well
    return are_all_well


def measure(command: Sequence[str], output: Path, time_limit: float) -> Cost:
    """Runs a command in the repository, with its standard output in a file."""
    with output.open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, cwd=REPOSITORY
        ) as process:
            alarm = threading.Timer(time_limit, process.kill)
            alarm.daemon = True
            alarm.start()
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            alarm.cancel()
            process.returncode = os.waitstatus_to_exitcode(status)
        stderr.seek(0)
        complaints = stderr.read().decode(errors="replace").strip()
    if process.returncode == 0:
        failure = ""
    elif seconds >= time_limit:
        failure = f"stopped after {show_seconds(time_limit)}"
    elif "bad_alloc" in complaints or "MemoryError" in complaints:
        failure = f"out of memory after {show_seconds(seconds)}"
    else:
        first = complaints.partition("\n")[0]
        failure = f"exit {process.returncode}: {first[:100]}"
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_UNIT, failure)
