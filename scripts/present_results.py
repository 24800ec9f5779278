#!/usr/bin/env python3
"""Rewrites the tables of the pages under results/ from the records beside them.

A line `<!-- name -->` marks each table. With --check it only says whether the pages are current.
"""

import argparse
import re
import sys
from collections.abc import Callable

from bench.measure import show_bytes, show_seconds
from leaper_command import markdown_table
from oeis_entries import ENTRIES, OEIS
from result_records import (
    NEW,
    PUBLISHED,
    RESULTS,
    Record,
    by_command,
    command_for,
    estimates,
    jobs,
    new_questions,
    published_rows,
)

PAGES = [RESULTS / "README.md", OEIS / "README.md"]
# Published counts that took longer get a row of their own.
NOTABLE_SECONDS = 20
MAX_DIGITS = 32


def digits(count: int) -> str:
    """A long count is shown by its ends."""
    text = str(count)
    return text if len(text) <= MAX_DIGITS else f"{text[:12]}…{text[-8:]} ({len(text)} digits)"


def cost(record: Record) -> list[str]:
    """Time and memory."""
    return [show_seconds(record.seconds), show_bytes(record.peak_bytes)]


def distance(record: Record, name: str = "") -> str:
    """The estimate, and how many standard errors it is from the count."""
    if (name or record.question) not in estimates():
        return "–"
    mean, error = estimates()[name or record.question]
    if error == 0:
        return f"{mean:.0f}, exhaustive"
    return f"{mean:.4g} ({abs(mean - record.count) / error:.1f} σ)"


def confirmed(command: str, flag: str) -> list[tuple[str, list[Record]]]:
    """The new questions of one kind whose two routes agree, with the records of the first."""
    stored, found = by_command(NEW), []
    for arguments in new_questions():
        first, second = (stored.get(command_for(arguments, route), []) for route in (0, 1))
        is_of_kind = arguments.startswith(command) and ("--by-start" in arguments) == bool(flag)
        if is_of_kind and first and [it.count for it in first] == [it.count for it in second]:
            found.append((arguments, first))
    return found


def new_counts() -> str:
    """A row for each single count."""
    rows = [
        [f"`{record.question}`", digits(record.count), distance(record), *cost(record)]
        for _, [record] in confirmed("count", "")
    ]
    return markdown_table(["`leaper count`", "Tours", "Estimate", "Time", "Memory"], rows)


def censuses() -> str:
    """A row for each symmetry group, and two for the totals."""

    def label(record: Record) -> str:
        group = re.search(r"--symmetry (\S+)", record.question)
        total = "**classes**" if "--classes" in record.question else "**tours**"
        return f"classes whose group is `{group[1]}`" if group else total

    rows = [
        [f"`{arguments}`" if record is records[0] else "", label(record)]
        + [digits(record.count), distance(record)]
        for arguments, records in confirmed("census", "")
        for record in records
    ]
    return markdown_table(["`leaper`", "What", "Count", "Estimate"], rows)


def by_start() -> str:
    """A row for the first cell of each orbit that has tours."""
    rows = []
    for _, records in confirmed("count", "--by-start"):
        firsts = [it for it in records if it.question in estimates()]
        rows += [[f"`{it.question}`", digits(it.count), distance(it)] for it in firsts]
    return markdown_table(["`leaper count`", "Tours", "Estimate"], rows)


def published() -> str:
    """How the published rows fared, and the costly ones."""
    stored = by_command(PUBLISHED)
    rows = published_rows()
    by_job = jobs()
    counted = [(row, it) for row in rows for it in stored.get(command_for(f"count {row[0]}"), [])]
    run = counted + [(row, it) for row in rows for it in by_job.get(row[0], [])]
    differing = [row[0] for row, record in run if int(row[1]) != record.count]
    verdict = f"These differ: {', '.join(differing)}." if differing else "All of them agree."
    notable = [
        [f"`{arguments}`", digits(record.count), source, *cost(record)]
        for (arguments, _, source), record in counted
        if record.seconds >= NOTABLE_SECONDS or "giraffe" in arguments
    ]
    done = {row[0] for row, _ in run}
    missing = ", ".join(f"`{row[0]}`" for row in rows if row[0] not in done)
    return (
        f"{len(done)} of the {len(rows)} rows have been run. {verdict}\n\n"
        + markdown_table(["`leaper count`", "Tours", "Source", "Time", "Memory"], notable)
        + (f"\nNo record: {missing}.\n" if missing else "")
    )


def job_counts() -> str:
    """A row for each job, with what it was compared with."""
    sources = {arguments: (int(value), source) for arguments, value, source in published_rows()}

    def verdict(record: Record, count: int, rival: str) -> str:
        return f"{'Agrees with' if count == record.count else 'Differs from'} {rival}"

    def comparison(record: Record, others: list[Record]) -> str:
        if record.question in sources:
            return verdict(record, *sources[record.question])
        verdicts = [
            verdict(record, other.count, f"route {other.route}")
            for other in others
            if other.route != record.route
        ]
        return "; ".join([*(verdicts or ["One route only"]), f"estimate {distance(record)}"])

    rows = [
        [f"`{record.command.removeprefix('leaper job plan ').partition(' --dir')[0]}`"]
        + [digits(record.count), comparison(record, records), *cost(record)]
        for records in jobs().values()
        for record in records
    ]
    return markdown_table(["`leaper job plan`", "Tours", "Check", "Task time", "Memory"], rows)


def new_terms() -> str:
    """A row for each term that its entry lacks."""
    rows = []
    for entry in ENTRIES:
        name = f"[{entry.name}]({entry.b_file.name})"
        for n, count in entry.stored_terms().items():
            if n > entry.published[0]:
                records = entry.records(n)
                if {it.count for it in records} != {count} or len({it.route for it in records}) < 2:
                    sys.exit(f"{entry.term(n)}: its b-file needs two routes that agree with it")
                estimate = distance(records[0], entry.estimate_name(n))
                time = show_seconds(min(it.seconds for it in records))
                rows.append([name, entry.meaning, str(n), str(count), estimate, time])
    return markdown_table(["Entry", "Counts", "n", "a(n)", "Estimate", "Time"], rows)


TABLES: dict[str, Callable[[], str]] = {
    "new counts": new_counts,
    "censuses": censuses,
    "by start": by_start,
    "published": published,
    "jobs": job_counts,
    "new terms": new_terms,
}


def main() -> None:
    """Replaces what stands between each mark and the next `<!-- end -->`."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    for page in PAGES:
        old = page.read_text(encoding="utf-8")
        new = re.sub(
            r"(<!-- (?!end)([a-z ]+) -->\n).*?(<!-- end -->)",
            lambda found: found[1] + TABLES[found[2]]() + found[3],
            old,
            flags=re.DOTALL,
        )
        if not only_checks:
            page.write_text(new, encoding="utf-8")
        elif new != old:
            sys.exit(f"{page} does not match the records; run scripts/present_results.py")


if __name__ == "__main__":
    main()
