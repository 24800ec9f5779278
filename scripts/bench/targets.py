"""The rows of targets.tsv, and the checks of their answers. Its header explains the columns."""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from leaper_command import REPOSITORY

TARGETS = Path(__file__).with_name("targets.tsv")
NONE = "-"
ERRORS_ALLOWED = 4


@dataclass(frozen=True)
class Target:
    """A command with its answer and the most that it should cost."""

    name: str
    arguments: str
    expected: str
    seconds: float | None
    memory_bytes: float | None
    # Each peer, with the factor by which leaper should be faster, if there is one.
    peers: dict[str, float | None]


def parse_bytes(text: str) -> float:
    """Reads 200M or 1.5 GiB."""
    match = re.fullmatch(r"([\d.]+) *([MG])(iB)?", text)
    if match is None:
        raise ValueError(f"{text!r} is no size; write 200M or 1.5G")
    return float(match[1]) * (2**20 if match[2] == "M" else 2**30)


def parse_target(line: str) -> Target:
    """Reads one row."""
    fields = [field.strip() or NONE for field in line.split("\t")]
    if not 4 <= len(fields) <= 6:
        raise ValueError(f"a row has 4 to 6 fields between tabs, not {len(fields)}")
    name, arguments, expected, seconds, memory, peers = fields + [NONE] * (6 - len(fields))
    named = [peer.partition("/") for peer in peers.split() if peer != NONE]
    return Target(
        name,
        arguments,
        expected,
        None if seconds == NONE else float(seconds),
        None if memory == NONE else parse_bytes(memory),
        {peer: float(factor) if factor else None for peer, _, factor in named},
    )


def read_targets(path: Path) -> list[Target]:
    """Reads the table, or exits with the line at fault."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        sys.exit(f"cannot read {path}: {error.strerror}")
    targets = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith(("#", "name\t")):
            try:
                targets.append(parse_target(line))
            except ValueError as error:
                sys.exit(f"{path}: line {number}: {error}")
    return targets


def first_words(output: Path) -> list[str]:
    """The words at the start of an output."""
    with output.open(errors="replace") as file:
        return file.read(1 << 16).split()


def size_fault(unit: str, wanted: str, output: Path) -> str:
    """Counts lines or words."""
    with output.open("rb") as file:
        command = ["wc", "-l" if unit == "lines" else "-w"]
        found = int(subprocess.run(command, stdin=file, capture_output=True, check=True).stdout)
    return "" if found == int(wanted) else f"{found} {unit}, not {wanted}"


def estimate_fault(share: str, counts: list[str], output: Path) -> str:
    """Judges an estimate and its standard error."""
    numbers = re.findall(r"\d[\d.]*(?:e[+-]?\d+)?", output.read_text())
    if len(numbers) < 2:
        return "no estimate with an error"
    estimate, error = float(numbers[0]), float(numbers[1])
    if error > estimate * float(share.rstrip("%")) / 100:
        return f"an error of {error:g} in {estimate:g}, over {share}"
    if any(abs(estimate - int(count)) > ERRORS_ALLOWED * error for count in counts):
        return f"{estimate:g} with an error of {error:g}, far from {counts[0]}"
    return ""


def answer_fault(expected: str, output: Path, leaper: str) -> str:
    """What is wrong with an output, or nothing."""
    match shlex.split(expected):
        case ["-"]:
            return ""
        case ["lines" | "words" as unit, wanted]:
            return size_fault(unit, wanted, output)
        case ["estimate", share, *counts]:
            return estimate_fault(share, counts, output)
        case ["check", *flags]:
            command = [leaper, "check", str(output), *flags]
            run = subprocess.run(command, capture_output=True, text=True, cwd=REPOSITORY)
            return "" if run.returncode == 0 else " ".join((run.stdout + run.stderr).split())[:100]
        case words:
            found = first_words(output)[: len(words)]
            return "" if found == words else f"{' '.join(found) or 'nothing'}, not {expected}"
