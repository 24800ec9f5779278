#!/usr/bin/env python3
"""Measures leaper against its targets and its peers, and prints Markdown tables.

docs/benchmark.md says what to build first. Keep the machine quiet.
The exit status is 1 if an answer is wrong or a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from bench import commands, graphs, jobs, tdzdd
from bench.measure import machine, print_table
from bench.targets import TARGETS, read_targets
from leaper_command import REPOSITORY, parser_with_leaper, positive, program

# These have processes of their own, since a child's peak memory starts from its parent's.
DOORS = {
    "python": [sys.executable, "-m", "bench.module"],
    "page": ["node", str(REPOSITORY / "web" / "tests" / "speed.mjs")],
}


def parse_options() -> argparse.Namespace:
    """Reads the command line."""
    parser = parser_with_leaper(__doc__)
    add = parser.add_argument
    rows = "commands by name or pattern, such as 'prove-*'; or graphs, jobs, python or page"
    add("rows", nargs="*", default=["*"], metavar="ROW", help=f"{rows} (default: all)")
    add("--list", action="store_true", help="name the selected rows and run nothing")
    add("--up-to", type=float, metavar="SECONDS", help="only commands with at most this target")
    add("--runs", type=positive, default=5, help="runs of each quick command (default: 5)")
    add("--time-limit", type=float, default=900, help="seconds for one run (default: 900)")
    add("--table", type=Path, default=TARGETS, help="the commands (default: bench/targets.tsv)")
    add("--older", type=program, metavar="PATH", help="an earlier build of leaper to compare with")
    add("--no-peer", action="store_true", help="neither fetch nor run TdZdd")
    add(
        "--graphs", type=Path, metavar="DIR", help="hard graphs: fhcp/*.col, and *.g6 with no cycle"
    )
    return parser.parse_args()


def main() -> int:
    """Returns the exit status."""
    options = parse_options()
    targets = read_targets(options.table)
    names = [*(target.name for target in targets), "graphs", "jobs", *DOORS]
    for pattern in options.rows:
        if not any(fnmatchcase(name, pattern) for name in names):
            sys.exit(f"no row is named {pattern}; see --list")
    names = [name for name in names if any(fnmatchcase(name, it) for it in options.rows)]
    if options.up_to is not None:
        quick = {it.name for it in targets if it.seconds and it.seconds <= options.up_to}
        names = [name for name in names if name in quick]
    if options.list:
        print("\n".join(names))
        return 0
    targets = [target for target in targets if target.name in names]
    print(f"On {machine()}.", flush=True)
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        scratch, leaper = Path(folder), str(Path(options.leaper).resolve())
        if targets:
            has_peer = not options.no_peer and any("tdzdd" in it.peers for it in targets)
            peer = tdzdd.build(scratch) if has_peer else None
            older = options.older and str(Path(options.older).resolve())
            bench = commands.Bench(leaper, older, peer, scratch, options.runs, options.time_limit)
            outcomes.append(bench.print_table(targets))
        if "graphs" in names:
            outcomes.append(
                print_table("Graphs", graphs.Bench(leaper, scratch).rows(options.graphs))
            )
        if "jobs" in names:
            outcomes.append(print_table("Jobs", jobs.rows(leaper, scratch)))
    for name in filter(DOORS.__contains__, names):
        outcomes.append(subprocess.run(DOORS[name], cwd=Path(__file__).parent).returncode == 0)
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
