"""The commands of targets.tsv, beside TdZdd and any older build."""

import shlex
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from leaper_command import REPOSITORY

from . import tdzdd
from .measure import Cost, measure, print_row, show_bytes, show_seconds
from .targets import NONE, Target, answer_fault, first_words

# A command is not repeated once its runs have taken this long.
REPEAT_SECONDS = 10
# A row counts as slower than an older build only beyond this noise: a factor, and seconds.
NOISE = (1.1, 0.005)


@dataclass(frozen=True)
class Bench:
    """The programs to run, and how."""

    leaper: str
    older: str | None
    peer: Path | None
    scratch: Path
    runs: int
    time_limit: float

    @property
    def output(self) -> Path:
        """The output of the latest run."""
        return self.scratch / "output"

    def costs(self, *commands: Sequence[str]) -> list[Cost]:
        """Runs commands in turn, several times. The output of the last one stays."""
        rounds: list[list[Cost]] = []
        while len(rounds) < self.runs and sum(it[-1].seconds for it in rounds) < REPEAT_SECONDS:
            rounds.append([self.run(command) for command in commands])
            if any(cost.failure for cost in rounds[-1]):
                return rounds[-1]
        return [typical(costs) for costs in zip(*rounds, strict=True)]

    def run(self, command: Sequence[str]) -> Cost:
        """One run, with an empty folder for {scratch}."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            words = [word.replace("{scratch}", folder) for word in command]
            words = [word.replace("{data}", str(REPOSITORY / "data")) for word in words]
            return measure(words, self.output, self.time_limit)

    def print_table(self, targets: list[Target]) -> bool:
        """Whether all is well."""
        heads = ["Command", "Time", "Target", "Processor", "Memory", "Target"]
        heads += ["Older: time, processor, memory"] * bool(self.older)
        heads += ["TdZdd: time, processor, memory"] * bool(self.peer) + ["Result"]
        print("\n## Commands\n")
        print_row(heads)
        print_row(["---"] * len(heads))
        are_all_well = True
        for cells, is_well in map(self.row, targets):
            print_row(cells)
            are_all_well &= is_well
        return are_all_well

    def row(self, target: Target) -> tuple[list[str], bool]:
        """The cells of a row of the table, and whether all is well."""
        arguments = shlex.split(target.arguments)
        programs = [self.older] if self.older and "alone" not in target.peers else []
        *older, cost = self.costs(*([it, *arguments] for it in [*programs, self.leaper]))
        wrong = "" if cost.failure else answer_fault(target.expected, self.output, self.leaper)
        faults = [cost.failure, wrong and f"wrong: {wrong}"]
        if target.seconds is not None and cost.seconds > target.seconds:
            faults.append("too slow")
        if target.memory_bytes is not None and cost.peak_bytes > target.memory_bytes:
            faults.append("too large")
        count = "".join(first_words(self.output)[:1])
        peer_cells = []
        if self.older:
            cell, fault = gain(target, older[0], cost) if older and not cost.failure else ("", "")
            peer_cells.append(cell)
            faults.append(fault)
        if self.peer:
            wanted = "tdzdd" in target.peers and not cost.failure
            cell, fault = self.compare(arguments[1:], count, cost) if wanted else ("", "")
            peer_cells.append(cell)
            faults.append(fault)
        verdict = "; ".join(fault for fault in faults if fault)
        remarks = ["met"] * bool(target.seconds or target.memory_bytes)
        remarks += ["unchecked"] * (target.expected == NONE and not (self.peer and peer_cells[-1]))
        cells = [
            f"`{target.arguments}`",
            show_seconds(cost.seconds),
            show_seconds(target.seconds) if target.seconds else "",
            show_seconds(cost.processor_seconds),
            cost.memory(),
            show_bytes(target.memory_bytes) if target.memory_bytes else "",
            *peer_cells,
            f"**{verdict}**" if verdict else ", ".join(remarks),
        ]
        return cells, not verdict

    def compare(self, problem: list[str], count: str, own: Cost) -> tuple[str, str]:
        """TdZdd's cell in the table, and any fault that the comparison shows."""
        edges = self.scratch / "edges.txt"
        edges.write_text(tdzdd.edges(self.leaper, problem))
        [cost] = self.costs([str(self.peer), str(edges)])
        if cost.failure:
            return cost.failure, ""
        cell = f"{cost.summary()} ({cost.seconds / own.seconds:.3g} times as long)"
        theirs = self.output.read_text().strip()
        return cell, "" if theirs == count else f"TdZdd counts {theirs}"


def typical(costs: Sequence[Cost]) -> Cost:
    """The median times and the highest peak of several runs."""
    return Cost(
        statistics.median_high(cost.seconds for cost in costs),
        statistics.median_high(cost.processor_seconds for cost in costs),
        max(cost.peak_bytes for cost in costs),
        "",
    )


def gain(target: Target, older: Cost, own: Cost) -> tuple[str, str]:
    """The older build's cell in the table, and any gain over it that is missed."""
    if older.failure:
        return older.failure, ""
    times = [(older.seconds, own.seconds), (older.processor_seconds, own.processor_seconds)]
    speeds = [theirs / max(ours, 1e-6) for theirs, ours in times]
    saving = older.peak_bytes / own.peak_bytes
    faults = []
    if factor := target.peers.get("older"):
        faults += [f"not {factor:g} times as fast as the older"] * (min(speeds) < factor)
    elif any(ours > theirs * NOISE[0] + NOISE[1] for theirs, ours in times):
        faults.append("slower than the older")
    if (factor := target.peers.get("older-memory")) and saving < factor:
        faults.append(f"over 1/{factor:g} of the older's memory")
    ratios = ", ".join(f"{ratio:.2f}" for ratio in [*speeds, saving])
    return f"{older.summary()} ({ratios} times as much)", "; ".join(faults)
