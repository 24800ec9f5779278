"""Counts the Hamiltonian cycles of an edge list with Graphillion, for benchmark.py."""

import os
import resource
import sys
from pathlib import Path

from graphillion import GraphSet  # type: ignore[import-not-found, import-untyped, unused-ignore]

# A diagram that cannot fit would otherwise take all of the machine's memory.
SHARE_OF_MEMORY = 0.75


def main() -> None:
    """Prints the count for the file that the one argument names."""
    cap = int(SHARE_OF_MEMORY * os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    lines = Path(sys.argv[1]).read_text().splitlines()
    GraphSet.set_universe([tuple(map(int, line.split())) for line in lines])
    print(GraphSet.cycles(is_hamilton=True).len())


if __name__ == "__main__":
    main()
