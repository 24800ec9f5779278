"""What the scripts that call `leaper` share."""

import argparse
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent


def table_lines(path: Path) -> list[list[str]]:
    """The fields of each line of a tab-separated file, without blank lines and comments."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]


def answer(command: list[str]) -> str:
    """The output of a command. If it fails, so does the script."""
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        cause = " ".join((run.stderr or run.stdout).split())
        print(f"{shlex.join(command)}: {cause}", file=sys.stderr)
        sys.exit(run.returncode)
    return run.stdout


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The lines of a table."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


def program(name: str) -> str:
    """An argparse type: the path of a program that can be run."""
    path = shutil.which(name)
    if path is None:
        raise argparse.ArgumentTypeError(f"cannot find the program {name}")
    return path


def parser_with_leaper(description: str | None) -> argparse.ArgumentParser:
    """A command line with the option --leaper."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--leaper",
        type=program,
        default=str(REPOSITORY / "target" / "release" / "leaper"),
        help="the program to run (default: the release build)",
    )
    return parser
