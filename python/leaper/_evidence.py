"""Proofs, checks, pictures and files."""

import os.path
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, Unpack

from . import _native
from ._options import CheckOptions, DrawOptions, FileName, Limits, Options, Place
from ._problem import PLACES, Problem
from ._results import Checked, Picture, Proof, Puzzle, Record, Result, Tour

Subject: TypeAlias = Result | FileName | Iterable[Any]


def prove(problem: Place | None = None, **options: Unpack[Options]) -> Proof:
    """A tour, or a readable argument that there is none. With neither, it raises LimitError.

    >>> print(prove("5x5"))  # doctest: +ELLIPSIS
    The knight on 5x5 has no closed tour.
    ...
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    found, argument, certificate = _native.prove(asked.native, keywords)
    tour = None if found is None else Tour._of(asked, found)
    return Proof("none" if tour is None else "exists", tour, argument, certificate, asked)


def check(
    subject: Subject, problem: Place | None = None, **options: Unpack[CheckOptions]
) -> Checked:
    """The verdict of a checker that shares no code with the engines.

    The subject is a Tour, a Proof, a Record or a list of them; or cells in order, which need their
    problem; or the rows of a numbered grid; or a file or a text, as the command reads them.
    Whatever states its own problem must agree with any that is given.

    >>> check(["a1", "c2", "d4"], "4x4", open=True).verdict
    'invalid'
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    return Checked(*_native.check(_source(subject, asked), asked.native, keywords))


def draw(
    subject: Subject | None = None,
    problem: Place | None = None,
    *,
    output: FileName | None = None,
    **options: Unpack[DrawOptions],
) -> Picture:
    """The picture of a Table, a Puzzle, or whatever `check` takes; or of a problem's empty board.

    `output` names a file to write, which ends in .svg, .png, .pdf or .tex. The style is set as for
    the command: `title`, `show`, `black_and_white` and so on. `as_` is its `--as`.

    >>> "<svg" in draw(size="8x8").svg
    True
    """
    keywords = dict(options)
    names_place = problem is not None or any(keywords.get(name) is not None for name in PLACES)
    if isinstance(subject, Result) and not names_place:
        return Picture(partial(subject._drawn, keywords=keywords), output)
    if isinstance(subject, Iterable) and not isinstance(subject, Result | str):
        subject = _first_results(iter(subject), keywords.get("limit"))
        if subject and isinstance(subject[0], Result) and not names_place:
            keywords = subject[0]._layout() | keywords
    asked = Problem(problem, keywords)
    source: str | Path | _native.Entries | None = None
    if isinstance(subject, Result) and not isinstance(subject, Tour):
        source = subject._subject()
    elif subject is not None:
        source = _source(subject, asked)
    return Picture(lambda name: _native.draw(source, asked.native, name, keywords), output)


def save(results: Result | Iterable[Result], path: FileName) -> None:
    """Writes one result as its `save` does, or several certificates and records, a line each."""
    if isinstance(results, Result):
        results.save(path)
    elif _native.is_picture(path):
        draw(results, output=path)
    else:
        _native.write(path, "".join(map(_text, results)).encode())


def load_all(path: FileName, **limits: Unpack[Limits]) -> list[Tour | Proof | Record]:
    """All the certificates and records in a file that `save` or the command wrote.

    Certificates are verified, and an invalid one raises ValueError. A record is only read: `check`
    tests its count. A graph's nodes come back as their names.
    """
    loaded: list[Tour | Proof | Record] = []
    for claim, text in _native.load(path, limits):
        if isinstance(claim, int):
            loaded.append(Record(claim, text))
        elif isinstance(claim, str):
            loaded.append(Proof("none", None, claim, text))
        else:
            loaded.append(Tour._loaded(claim, text))
    return loaded


def load(path: FileName, **limits: Unpack[Limits]) -> Tour | Proof | Record:
    """The one certificate or record in a file, as `load_all` reads it."""
    loaded = load_all(path, **limits)
    if len(loaded) != 1:
        raise ValueError(f"{path} holds {len(loaded)} results; read them with load_all")
    return loaded[0]


def _first_results(items: Iterator[Any], limit: object) -> list[Any]:
    """Tours may come without end. The cells of one tour are all needed."""
    first = list(islice(items, 1))
    if first and isinstance(first[0], Result) and isinstance(limit, int):
        items = islice(items, max(limit - 1, 0))
    return [*first, *items]


def _text(result: object) -> str:
    if not isinstance(result, Result):
        raise ValueError(f"{result!r:.60} is no tour, proof or record")
    return result._text()


def _source(subject: object, asked: Problem) -> str | Path:
    """What the checker is to read: a text, or a file."""
    if isinstance(subject, str) and re.search(r"[\s{]", subject) and not os.path.exists(subject):  # noqa: PTH110
        return subject
    if isinstance(subject, str | os.PathLike):
        return Path(subject)
    if isinstance(subject, Puzzle):
        raise ValueError("a puzzle claims nothing; check its `solution`, or count its `drawing`")
    # A loaded tour has only the names of the nodes.
    if isinstance(subject, Tour) and asked.graph and subject._certificate is None:
        return _claim(subject, asked)
    if isinstance(subject, Result) or not isinstance(subject, Iterable):
        return _text(subject)
    items = list(subject)
    if items and all(isinstance(item, Result) for item in items):
        return "".join(str(_source(item, asked)) for item in items)
    if items and not asked.graph and all(_is_row(item) for item in items):
        return "".join(" ".join(map(str, row)) + "\n" for row in items)
    return _claim(items, asked)


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str)


def _claim(nodes: Iterable[Any], asked: Problem) -> str:
    cells = list(map(asked.cell, nodes))
    # NetworkX ends a cycle with its first node.
    is_closed = not asked.stated.get("open") and asked.stated.get("closed") is not False
    return asked.native.claim(cells[:-1] if is_closed and cells[1:][-1:] == cells[:1] else cells)
