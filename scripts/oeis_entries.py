"""The OEIS entries that results/oeis extends, each with its own index and convention."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from result_records import RESULTS, Record, jobs, read_records

OEIS = RESULTS / "oeis"
Keywords = dict[str, Any]
Point = tuple[int, int]


@dataclass(frozen=True)
class Entry:
    """An entry, and how to ask the Python module for its term n."""

    name: str
    meaning: str
    indices: range
    # The index and value of the last term that was seen in the entry.
    published: tuple[int, int]
    question: Callable[[int], Keywords]
    # Small cases that the entry settles by its own convention, with its values.
    special: dict[int, int] = field(default_factory=dict)

    @property
    def b_file(self) -> Path:
        """Named as the OEIS names it."""
        return OEIS / f"b{self.name[1:]}.txt"

    def term(self, n: int) -> str:
        """The name of a term."""
        return f"{self.name}({n})"

    def estimate_name(self, n: int) -> str:
        """Its key in the table of estimates, which a job has already."""
        return next((it.question for it in self.job_records(n)), self.term(n))

    def stored_terms(self) -> dict[int, int]:
        """Those of the b-file."""
        lines = self.b_file.read_text().splitlines() if self.b_file.exists() else []
        return {int(n): int(count) for n, count in map(str.split, lines)}

    def record_file(self, n: int) -> Path:
        """It has a line for each route."""
        return OEIS / f"{self.name}-{n}.jsonl"

    def job_records(self, n: int) -> list[Record]:
        """Those of a closed knight's count that was run as a job."""
        question = self.question(n)
        return jobs().get(question["size"], []) if question.keys() == {"size"} else []

    def records(self, n: int) -> list[Record]:
        """All the records of a term."""
        return self.job_records(n) + read_records(self.record_file(n))


def triangular(points: list[Point]) -> list[tuple[str, str]]:
    """The edges among some points of the triangular lattice, in skew coordinates."""
    pairs = (((x, y), it) for x, y in points for it in [(x + 1, y), (x, y + 1), (x + 1, y - 1)])
    return [("{}_{}".format(*a), "{}_{}".format(*b)) for a, b in pairs if b in points]


def rhombus(n: int) -> Keywords:
    """With n points on each side."""
    return {"graph": triangular(list(product(range(n), range(n))))}


def triangle(n: int) -> Keywords:
    """Directed paths, with n points on each side."""
    points = [(x, y) for x in range(n) for y in range(n - x)]
    return {"graph": triangular(points), "open": True, "directed": True}


def squares(**keywords: object) -> Callable[[int], Keywords]:
    """The same question on each n x n board."""
    return lambda n: {"size": f"{n}x{n}", **keywords}


def fiveleaper(n: int) -> Keywords:
    """On 7x7 the centre has no move, so the longest paths are the tours of the rest."""
    return squares(piece="fiveleaper", open=True, without=["d4"] if n == 7 else None)(n)


ENTRIES = [
    Entry(
        "A001230",
        "Closed knight's tours of 2n x 2n",
        range(1, 6),
        (4, 13267364410532),
        lambda n: {"size": f"{2 * n}x{2 * n}"},
    ),
    Entry(
        "A391999",
        "Closed knight's tours of 9 x 2n",
        range(1, 7),
        (4, 7112881119092574),
        lambda n: {"size": f"9x{2 * n}"},
    ),
    Entry(
        "A308129",
        "Paths of the n x n king's graph",
        range(1, 13),
        (11, 165298493343313203241690299664254975948394404072),
        squares(piece="king", open=True),
    ),
    Entry(
        "A120443",
        "Paths of the n x n grid",
        range(1, 20),
        (18, 27903794317960846747656016211744154747071875063984),
        squares(piece="wazir", open=True),
    ),
    Entry(
        "A307553",
        "Longest paths of the n x n fiveleaper's graph",
        range(1, 9),
        (7, 35680),
        fiveleaper,
        # These graphs fall into pieces, and no longest path is a tour.
        {1: 0, 2: 0, 3: 0, 4: 0, 5: 4, 6: 28},
    ),
    Entry(
        "A268838",
        "Paths of the n x n torus grid",
        range(1, 10),
        (8, 93784124187136),
        squares(piece="wazir", surface="torus", open=True),
    ),
    Entry(
        "A222199",
        "Cycles of the n x n torus grid",
        range(3, 12),
        (10, 196554899918485160),
        squares(piece="wazir", surface="torus"),
    ),
    Entry(
        "A339854",
        "Cycles of a rhombus of the triangular lattice",
        range(2, 13),
        (11, 281931891850296665963970600460),
        rhombus,
    ),
    Entry(
        "A112675",
        "Directed paths of a triangle of the triangular lattice",
        range(1, 16),
        (14, 17504763708306471241857275208),
        triangle,
        {1: 1},
    ),
    Entry(
        "A396483",
        "Cycles of the n x n torus grid, up to rotation, reflection and translation",
        range(1, 9),
        (7, 657781),
        squares(piece="wazir", surface="torus", automorphisms=True, classes=True),
        # The entry keeps loops and parallel edges. The 4x4 torus is the 4-cube, which has more
        # automorphisms than the entry allows.
        {1: 1, 2: 3, 4: 19},
    ),
]
