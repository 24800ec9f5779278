#!/usr/bin/env python3
"""Rebuilds results/atlas/: the certificates, the pictures, and the tables in its README.md."""

import math
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bench.measure import Cost, machine, measure, show_seconds
from leaper_command import REPOSITORY, answer, markdown_table, parser_with_leaper

ATLAS = REPOSITORY / "results" / "atlas"
SIDES = range(2, 21)
KINDS = {"closed": [], "open": ["--open"]}
TIME_LIMIT = 600
EXISTS = "exists"
TRIVIAL_RULES = ("degree", "disconnected", "colours")
LETTER_OF_RULE = {"forced": "f", "cut": "x", "count": "w", "branch": "b"}
# The side and the squared length of each pictured proof that there is no open tour.
PICTURES = ((12, 13), (16, 29), (17, 53), (20, 41), (20, 53), (20, 101))

# For a side and a squared length: "exists", or the rule that refutes.
Verdicts = dict[tuple[int, int], str]


def prove_arguments(kind: str) -> list[str]:
    """The arguments that settle every case of one kind."""
    return ["prove", f"{SIDES[0]}..{SIDES[-1]}", "--all-lengths", *KINDS[kind]]


def settle(leaper: str, kind: str, folder: Path) -> tuple[Verdicts, Cost]:
    """Writes the certificates of one kind into the folder, and has them checked."""
    certificates = str(folder / f"{kind}.jsonl.zst")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "verdicts"
        cost = measure([leaper, *prove_arguments(kind), "-o", certificates], output, TIME_LIMIT)
        lines = [line.split() for line in output.read_text().splitlines()]
    if cost.failure:
        sys.exit(f"leaper {shlex.join(prove_arguments(kind))}: {cost.failure}")
    answer([leaper, "check", certificates])
    return {(int(line[0]), int(line[1].removeprefix("sqrt"))): line[-1] for line in lines}, cost


def draw(leaper: str, side: int, length: int, folder: Path) -> None:
    """Pictures the proof that there is no open tour."""
    with tempfile.TemporaryDirectory() as scratch:
        proof = str(Path(scratch) / "proof.json")
        answer([leaper, "prove", str(side), "--piece", f"sqrt{length}", "--open", "-o", proof])
        answer([leaper, "draw", proof, "-o", str(folder / f"{side}x{side}-sqrt{length}.svg")])


def leaps(length: int) -> str:
    """The leaps of a squared length, such as (0,5) (3,4)."""
    pairs = ((a, math.isqrt(length - a * a)) for a in range(math.isqrt(length // 2) + 1))
    return " ".join(f"({a},{b})" for a, b in pairs if a * a + b * b == length)


def by_side(verdicts: dict[str, Verdicts]) -> str:
    """The table of the lengths that tour each board."""

    def lengths(kind: str, side: int) -> str:
        found = (str(n) for (at, n), rule in verdicts[kind].items() if (at, rule) == (side, EXISTS))
        return ", ".join(found) or "none"

    rows = ([str(side), *(lengths(kind, side) for kind in KINDS)] for side in SIDES)
    return markdown_table(["Side", "Closed", "Open"], rows)


def by_length(verdicts: dict[str, Verdicts]) -> str:
    """The table of the boards for each length that is not always trivial."""

    def letter(side: int, length: int) -> str:
        if verdicts["closed"].get((side, length)) == EXISTS:
            return "**C**"
        rule = verdicts["open"].get((side, length), "")
        return "**O**" if rule == EXISTS else LETTER_OF_RULE.get(rule, "")

    lengths = sorted({n for (_, n), rule in verdicts["open"].items() if rule not in TRIVIAL_RULES})
    rows = ([str(n), leaps(n), *(letter(side, n) for side in SIDES)] for n in lengths)
    return markdown_table(["Length²", "Leaps", *map(str, SIDES)], rows)


def by_rule(verdicts: dict[str, Verdicts]) -> str:
    """The table of how many cases each rule settles."""
    rules = (EXISTS, *TRIVIAL_RULES, *LETTER_OF_RULE)
    tallies = {kind: Counter(verdicts[kind].values()) for kind in KINDS}
    rows = (
        [kind, str(tally.total()), *(str(tally[rule]) for rule in rules)]
        for kind, tally in tallies.items()
    )
    return markdown_table(["Kind", "Cases", "tour", *rules[1:]], rows)


def provenance(costs: dict[str, Cost]) -> str:
    """The table of the runs."""
    commit = answer(["git", "-C", str(REPOSITORY), "rev-parse", "--short=12", "HEAD"]).strip()
    rows = (
        [
            f"`leaper {shlex.join(prove_arguments(kind))} -o {kind}.jsonl.zst`",
            show_seconds(cost.seconds),
            cost.memory(),
        ]
        for kind, cost in costs.items()
    )
    table = markdown_table(["Command", "Wall time", "Memory"], rows)
    return f"{table}\nMade at commit {commit}, on {machine()}.\n"


def filled(page: str, sections: dict[str, str]) -> str:
    """The page, with new text between <!-- NAME --> and <!-- end --> for each name."""
    for name, text in sections.items():
        old = re.search(f"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if old is None:
            sys.exit(f"{ATLAS / 'README.md'} lacks <!-- {name} --> or its <!-- end -->")
        page = f"{page[: old.start(1)]}\n{text}\n{page[old.end(1) :]}"
    return page


def main() -> None:
    """Changes the atlas only if every step succeeds."""
    leaper = str(Path(parser_with_leaper(__doc__).parse_args().leaper).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        verdicts: dict[str, Verdicts] = {}
        costs: dict[str, Cost] = {}
        for kind in KINDS:
            verdicts[kind], costs[kind] = settle(leaper, kind, folder)
        for side, length in PICTURES:
            draw(leaper, side, length, folder)
        sections = {
            "by side": by_side(verdicts),
            "by length": by_length(verdicts),
            "by rule": by_rule(verdicts),
            "runs": provenance(costs),
        }
        page = filled((ATLAS / "README.md").read_text(encoding="utf-8-sig"), sections)
        (folder / "README.md").write_text(page, encoding="utf-8")
        for file in folder.iterdir():
            shutil.copyfile(file, ATLAS / file.name)


if __name__ == "__main__":
    main()
