#!/usr/bin/env python3
"""Adds the terms that the b-files of results/oeis lack, with the Python module.

The entry's last term must be reproduced before another is added. Each later term is counted by two
routes, and must agree with its estimate. The script can be stopped and run again. Use a release
build of a clean commit, which the records name.
"""

import argparse
import sys

from oeis_entries import ENTRIES, OEIS, Entry
from result_records import ESTIMATES, append, estimates

import leaper

MOST_STANDARD_ERRORS = 4
ROUTES = range(4)


def new_term(entry: Entry, n: int, memory: str | None) -> int:
    """A term that the entry lacks, by the two routes that should need the least memory."""
    question, term = entry.question(n), entry.estimate_name(n)
    done = {it.route for it in entry.records(n)}
    if len(done) < 2:
        routes = [route for route in ROUTES if route not in done]
        routes.sort(key=lambda route: leaper.forecast(**question, route=route).memory)
        for route in routes[: 2 - len(done)]:
            record = leaper.record(**question, route=route, memory=memory)
            append(entry.record_file(n), record.json.rstrip() + "\n")
    count, *others = {it.count for it in entry.records(n)}
    if others:
        sys.exit(f"{term}: the routes disagree")
    if term not in estimates():
        estimate = leaper.estimate(**question)
        append(ESTIMATES, f"{term}\t{estimate.value:.5g}\t{estimate.standard_error:.3g}\n")
    mean, error = estimates()[term]
    if abs(mean - count) > MOST_STANDARD_ERRORS * error:
        sys.exit(f"{term}: {count} is far from the estimate {mean}")
    return count


def extend(entry: Entry, memory: str | None) -> None:
    """Goes on from the last line of an entry's b-file."""
    last, value = entry.published
    for n in entry.indices[len(entry.stored_terms()) :]:
        if n > last:
            count = new_term(entry, n, memory)
        elif n in entry.special:
            count = entry.special[n]
        else:
            count = leaper.count(**entry.question(n), memory=memory)
        if n == last and count != value:
            sys.exit(f"{entry.term(n)}: {count}, but the entry has {value}")
        append(entry.b_file, f"{n} {count}\n")
        print(entry.term(n), count, flush=True)


def main() -> None:
    """Goes through the entries that are named."""
    entries = {entry.name: entry for entry in ENTRIES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ENTRY", help="such as A120443 (default: all)")
    parser.add_argument("--memory", help="for each count, such as 20G")
    options = parser.parse_args()
    if unknown := set(options.names) - entries.keys():
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(entries)}")
    OEIS.mkdir(exist_ok=True)
    for name in options.names or entries:
        try:
            extend(entries[name], options.memory)
        except leaper.LimitError as limit:
            print(f"{name}: {limit}", file=sys.stderr)


if __name__ == "__main__":
    main()
