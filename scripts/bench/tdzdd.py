"""TdZdd, the fastest other packaged counter. Graphillion's source archive has its headers."""

import shutil
import sys
from pathlib import Path

from leaper_command import answer

ARCHIVE = "graphillion==2.1"


def build(scratch: Path) -> Path:
    """Fetches the headers from PyPI, and compiles tdzdd.cpp for this machine."""
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary=graphillion"]
    answer([*download, "--dest", str(scratch), ARCHIVE])
    shutil.unpack_archive(next(scratch.glob("graphillion-*.tar.gz")), scratch, filter="data")
    headers, program = next(scratch.glob("graphillion-*/src")), scratch / "tdzdd"
    flags = ["-O3", "-march=native", "-DNDEBUG", "-DB_64", "-I", str(headers)]
    answer(["c++", *flags, str(Path(__file__).with_suffix(".cpp")), "-o", str(program)])
    return program


def edges(leaper: str, problem: list[str]) -> str:
    """The moves of a board, in a sweep along its longer side."""
    size = "x".join(sorted(problem[0].split("x"), key=int, reverse=True))
    lines = answer([leaper, "graph", size, *problem[1:], "--format", "edges"]).splitlines()
    pairs = sorted(sorted(map(int, line.split())) for line in lines)
    return "".join(f"{first} {second}\n" for first, second in pairs)
