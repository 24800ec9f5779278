"""The result records under results/, and the questions that they answer."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

from leaper_command import REPOSITORY, table_lines

RESULTS = REPOSITORY / "results"
PUBLISHED = RESULTS / "published.jsonl"
NEW = RESULTS / "new.jsonl"
TABLES = RESULTS / "tables.jsonl"
JOBS = RESULTS / "jobs.jsonl"
QUESTIONS = RESULTS / "questions.txt"
ESTIMATES = RESULTS / "estimates.tsv"


@dataclass(frozen=True)
class Record:
    """What the scripts need of a record."""

    command: str
    count: int
    seconds: float
    peak_bytes: int
    route: int
    # The arguments that name its problem and convention, even if the command gave many records.
    question: str


def question(record: dict[str, object]) -> str:
    """The arguments of `count` or `estimate` for the record of a board; none for a graph."""
    problem, convention = record["problem"], record["convention"]
    if not isinstance(problem, dict) or not isinstance(convention, dict):
        raise TypeError("a record needs a problem and a convention")
    if "board" not in problem:
        return ""
    words = [problem["board"]]
    if problem["piece"] != "1,2":
        words += ["--piece", problem["piece"]]
    if problem["kind"] == "open":
        words.append("--open")
    for name, value in {**problem, **convention}.items():
        if value is True:
            words.append(f"--{name}")
        elif value and name not in ("board", "piece", "kind"):
            items = value if isinstance(value, list) else [value]
            texts = (it if isinstance(it, str) else "-".join(it) for it in items)
            words += [f"--{name}", ",".join(texts)]
    return shlex.join(words)


def parse_records(text: str) -> list[Record]:
    """One record for each line."""
    return [
        Record(
            record.get("command") or "",
            int(record["count"]),
            record["seconds"],
            record["peak_memory_bytes"] or 0,
            record["route"],
            question(record),
        )
        for record in map(json.loads, filter(str.strip, text.splitlines()))
    ]


def read_records(path: Path) -> list[Record]:
    """The records of a file, which need not exist."""
    return parse_records(path.read_text(encoding="utf-8-sig") if path.exists() else "")


def by_command(path: Path) -> dict[str, list[Record]]:
    """The records of a file, under the command that wrote them."""
    groups: dict[str, list[Record]] = {}
    for record in read_records(path):
        groups.setdefault(record.command, []).append(record)
    return groups


def jobs() -> dict[str, list[Record]]:
    """The records of the jobs, under their question."""
    groups: dict[str, list[Record]] = {}
    for record in read_records(JOBS):
        groups.setdefault(record.question, []).append(record)
    return groups


def command_for(arguments: str, route: int = 0) -> str:
    """The command as a record holds it."""
    return f"leaper {arguments}{f' --route {route}' if route else ''} --json"


def published_rows() -> list[list[str]]:
    """The arguments, value and source of each published count."""
    return table_lines(REPOSITORY / "crates" / "audit" / "counts.tsv")[1:]


def new_questions() -> list[str]:
    """The commands whose answers were not found in print."""
    return [fields[0] for fields in table_lines(QUESTIONS) if len(fields) == 1]


def tables() -> list[tuple[str, Path]]:
    """The commands whose answers are kept as text, each with its file."""
    return [(it[0], RESULTS / it[1]) for it in table_lines(QUESTIONS) if len(it) == 2]


def append(path: Path, text: str) -> None:
    """Adds to a file, which need not exist."""
    with path.open("a", encoding="utf-8", newline="\n") as file:
        file.write(text)


def estimates() -> dict[str, tuple[float, float]]:
    """The estimate of each question, with its standard error."""
    lines = table_lines(ESTIMATES) if ESTIMATES.exists() else []
    return {question: (float(mean), float(error)) for question, mean, error in lines}
