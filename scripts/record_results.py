#!/usr/bin/env python3
"""Adds the records that results/ lacks: published counts, and new ones by two routes.

A count that was run as a job is not run again, but gets its estimate.
With --repeat it adds nothing, but runs the quickest stored commands again.
It can be stopped and run again. Use a release build of a clean commit, which the records name.
The exit status is 1 if a count disagrees with its source, its other route or its record.
"""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path
from typing import Any

from leaper_command import answer, parser_with_leaper, positive
from result_records import (
    ESTIMATES,
    NEW,
    PUBLISHED,
    TABLES,
    Record,
    append,
    by_command,
    command_for,
    estimates,
    jobs,
    new_questions,
    parse_records,
    published_rows,
    tables,
)

GAVE_UP = 3


@dataclass(frozen=True)
class Recorder:
    """Runs commands within limits."""

    leaper: str
    time_limit: int

    def output(self, command: str) -> str:
        """What a command prints; nothing if it gives up."""
        words = [self.leaper, *shlex.split(command)[1:]]
        try:
            run = subprocess.run(
                words, capture_output=True, text=True, timeout=self.time_limit, check=False
            )
        except subprocess.TimeoutExpired:
            print(f"{command}: stopped after {self.time_limit} s", flush=True)
            return ""
        if run.returncode == GAVE_UP:
            print(f"{command}: {run.stderr.splitlines()[0]}", flush=True)
            return ""
        if run.returncode != 0:
            sys.exit(f"{command}: {run.stderr.strip()}")
        return run.stdout

    def records(self, command: str, path: Path) -> list[Record]:
        """The stored records of a command, which is run if there are none; none if it gives up."""
        if stored := by_command(path).get(command):
            return stored
        output = self.output(command)
        append(path, output)
        return parse_records(output)

    def table(self, arguments: str, path: Path) -> bool:
        """Stores a table, and a record of each count in it. False if its two routes disagree."""
        if not path.exists():
            by_route = (self.output(command_for(arguments, it)).splitlines() for it in (0, 1))
            outputs = list(takewhile(bool, by_route))
            if len(outputs) < 2:
                return True
            first, second = ([table_line(json.loads(line)) for line in it] for it in outputs)
            if first != second:
                return False
            for lines in outputs:
                firsts = {json.loads(line)["count"]: line for line in reversed(lines)}.values()
                append(TABLES, "".join(f"{it}\n" for it in firsts if "format" in json.loads(it)))
            append(path, "".join(first))
        self.estimate(by_command(TABLES).get(command_for(arguments), []))
        return True

    def estimate(self, records: list[Record]) -> None:
        """Stores an estimate for each distinct count, other than 0, of one command."""
        for record in {record.count: record for record in reversed(records)}.values():
            if record.count and record.question not in estimates():
                words = answer([self.leaper, "estimate", *shlex.split(record.question)]).split()
                append(ESTIMATES, "\t".join([record.question, *words]) + "\n")


def table_line(entry: dict[str, Any]) -> str:
    """An entry of a table, as the command prints it without --json."""
    problem = entry["problem"]
    if "value" in entry:
        return f"{entry['value']} {entry['count']}\n"
    cells = problem["use"][0] if "use" in problem else (problem["from"], problem["to"])
    return f"{'-'.join(cells)} {entry['count']}\n"


def repeat(leaper: str, seconds: int) -> list[str]:
    """The faults of the quickest commands, as many as once took so long in all."""
    stored = {**by_command(PUBLISHED), **by_command(NEW), **by_command(TABLES)}
    spent, agreed, faults = 0.0, 0, []
    for command, records in sorted(stored.items(), key=lambda item: item[1][0].seconds):
        spent += records[0].seconds
        if spent > seconds:
            break
        found = parse_records(answer([leaper, *shlex.split(command)[1:]]))
        if {(it.question, it.count) for it in found} >= {(it.question, it.count) for it in records}:
            agreed += 1
        else:
            faults.append(f"{command}: the count differs from its record")
    print(f"{agreed} of {len(stored)} commands reproduced, {len(faults)} differed")
    return faults


def main() -> None:
    """Goes through the published rows, and then the new questions."""
    parser = parser_with_leaper(__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="such as 'count 8x*'")
    parser.add_argument("--time-limit", type=positive, default=3600, help="seconds for each count")
    parser.add_argument("--repeat", type=positive, metavar="SECONDS", help="for about so long")
    options = parser.parse_args()
    if options.repeat:
        sys.exit("\n".join(repeat(options.leaper, options.repeat)) or None)
    recorder, faults = Recorder(options.leaper, options.time_limit), []

    def is_wanted(arguments: str) -> bool:
        return any(fnmatchcase(arguments, pattern) for pattern in options.patterns)

    rows, by_job = published_rows(), jobs()
    for arguments, value, source in rows:
        if is_wanted(f"count {arguments}"):
            command = command_for(f"count {arguments}")
            for record in by_job.get(arguments) or recorder.records(command, PUBLISHED):
                if record.count != int(value):
                    faults.append(f"{arguments}: {record.count}, but {source} has {value}")
    for arguments in filter(is_wanted, new_questions()):
        first = recorder.records(command_for(arguments), NEW)
        second = recorder.records(command_for(arguments, route=1), NEW) if first else []
        if second and [record.count for record in first] != [record.count for record in second]:
            faults.append(f"{arguments}: the two routes disagree")
        recorder.estimate(first)
    for arguments, path in tables():
        if is_wanted(arguments) and not recorder.table(arguments, path):
            faults.append(f"{arguments}: the two routes disagree")
    published = {arguments for arguments, _, _ in rows}
    for question, records in by_job.items():
        if len({record.count for record in records}) > 1:
            found = ", ".join(f"route {record.route} gives {record.count}" for record in records)
            faults.append(f"{question}: the jobs disagree: {found}")
        elif question not in published and is_wanted(f"count {question}"):
            recorder.estimate(records)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
