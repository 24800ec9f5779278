"""Dense graphs, streams and hard graphs. nauty's geng, genrang and cubhamg must be on the path."""

import math
import random
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .measure import Cost, Row, measure, show_seconds

# Connected graphs on ten vertices, less the Hamiltonian ones: OEIS A001349 and A003216.
BARREN_OF_TEN = 11_716_571 - 9_305_118
# The share of the FHCP graphs that should be solved within so many seconds.
FHCP_SHARES = {10: 0.7, 60: 0.84}


def nauty(tool: str) -> str:
    """The path of a program of nauty, which Debian gives a prefix."""
    return shutil.which(tool) or shutil.which(f"nauty-{tool}") or sys.exit(f"{tool} is missing")


@dataclass(frozen=True)
class Bench:
    """The program to measure, and a folder for its files."""

    leaper: str
    scratch: Path

    def rows(self, hard: Path | None) -> Iterator[Row]:
        """All of them, with any folder of hard graphs."""
        yield from self.counts()
        yield from self.streams()
        yield from self.hard(hard.resolve()) if hard else ()

    def run(self, *command: str | Path, limit: float = 300) -> tuple[Cost, Path]:
        """The cost of a command, and the file that has its output."""
        output = self.scratch / "output"
        return measure([str(word) for word in command], output, limit), output

    def count(self, edges: Iterable[tuple[int, int]]) -> tuple[Cost, str]:
        """Counts the cycles of a list of edges."""
        path = self.scratch / "edges.txt"
        path.write_text("".join(f"{a} {b}\n" for a, b in edges))
        cost, output = self.run(self.leaper, "count", "--graph", path)
        return cost, output.read_text().strip()

    def counts(self) -> Iterator[Row]:
        """Dense graphs, and a board as a list of edges."""
        for size, seconds in (22, 2), (25, 60):
            pairs = [(a, b) for a in range(size) for b in range(a)][1:]
            cost, count = self.count(pairs)
            is_right = count == str((size - 3) * math.factorial(size - 2) // 2)
            work = f"`count`, K{size} less an edge"
            yield work, cost.summary(), f"{seconds} s", is_right and cost.seconds <= seconds
        names = random.Random(1).sample(range(64), 64)
        cells = [divmod(cell, 8) for cell in range(64)]
        cost, count = self.count(
            (names[a], names[b])
            for a in range(64)
            for b in range(a)
            if abs((cells[a][0] - cells[b][0]) * (cells[a][1] - cells[b][1])) == 2
        )
        board, output = self.run(self.leaper, "count", "8x8")
        is_well = count == output.read_text().strip() and cost.seconds <= 1.5 * board.seconds
        found = f"{show_seconds(cost.seconds)}; the board {show_seconds(board.seconds)}"
        yield "`count`, 8x8 as shuffled edges", found, "1.5 times the board", is_well

    def streams(self) -> Iterator[Row]:
        """Pipelines of small graphs."""
        keep = [self.leaper, "prove", "--keep", "none", "--graph"]
        pipeline = f"{shlex.quote(nauty('geng'))} -cq 10 | {shlex.join(keep)} -"
        cost, output = self.run("sh", "-c", pipeline)
        with output.open("rb") as lines:
            is_right = sum(1 for _ in lines) == BARREN_OF_TEN
        is_well = is_right and cost.seconds <= 60 and cost.peak_bytes <= 100 << 20
        yield "`geng -c 10` into `prove --keep none`", cost.summary(), "60 s, 100 MiB", is_well
        for size in 24, 50:
            cubic = self.scratch / "cubic.g6"
            make = [nauty("genrang"), "-r3", "-g", "-q", "-S1", str(size), "200000", str(cubic)]
            subprocess.run(make, check=True)
            peer, output = self.run(nauty("cubhamg"), cubic)
            expected = output.read_text()
            cost, output = self.run(*keep, cubic)
            is_well = output.read_text() == expected and cost.seconds <= 2 * peer.seconds
            work = f"`prove --keep none`, 200,000 random cubic graphs of {size} vertices"
            yield work, f"{cost.summary()}; cubhamg {peer.summary()}", "Twice cubhamg", is_well

    def hard(self, folder: Path) -> Iterator[Row]:
        """Graphs that have no cycle, and graphs whose cycle is hard to find."""
        for path in sorted(folder.glob("*.g6")):
            cost, output = self.run(self.leaper, "prove", "--graph", path)
            is_well = output.read_text().startswith("none") and cost.seconds <= 1
            yield f"`prove`, {path.stem}", cost.summary(), "1 s", is_well
        times = []
        for path in sorted(folder.glob("fhcp/*.col")):
            cost, _ = self.run(self.leaper, "find", "--graph", path, limit=max(FHCP_SHARES))
            times.append(math.inf if cost.failure else cost.seconds)
            print(path.stem, show_seconds(times[-1]), file=sys.stderr)
        for seconds, share in FHCP_SHARES.items():
            solved, wanted = sum(it <= seconds for it in times), round(share * len(times))
            work = f"`find`, {len(times)} FHCP graphs, in {seconds} s each"
            yield work, f"{solved} solved", str(wanted), solved >= wanted
