"""What the questions answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from . import _native
from ._options import FileName, Node
from ._problem import Keywords, Problem

Key = TypeVar("Key")
Value = TypeVar("Value")

# What would take more to draw would also choke a notebook.
_NOTEBOOK_LIMITS = {"memory": "16M", "time_limit": 10}


class Result:
    """Something that the command would write to a file. Most have a picture."""

    _problem: Problem | None = None

    def _text(self) -> str:
        raise NotImplementedError

    def _subject(self) -> str | _native.Entries | None:
        return self._text()

    def _layout(self) -> Keywords:
        return self._problem.layout() if self._problem else {}

    def _drawn(self, name: FileName, keywords: Keywords) -> bytes:
        keywords = self._layout() | keywords
        return _native.draw(self._subject(), Problem(None, keywords).native, name, keywords)

    def _repr_svg_(self) -> str | None:
        try:
            return self._drawn("picture.svg", _NOTEBOOK_LIMITS).decode()
        except _native.LimitError:
            return None

    def save(self, path: FileName) -> None:
        """Writes the command's own file, with zstd if the name ends in .zst.

        A name that ends in .svg, .png, .pdf or .tex gets the picture instead.
        """
        is_picture = _native.is_picture(path)
        _native.write(path, self._drawn(path, {}) if is_picture else self._text().encode())


class Tour(tuple[Node, ...], Result):
    """A tour's cells in order, or a graph's own nodes. A closed one does not repeat its first."""

    verdict: ClassVar[Literal["exists"]] = "exists"
    _certificate: str | None = None

    @classmethod
    def _of(cls, problem: Problem, numbers: bytes) -> Self:
        nodes = problem.nodes
        tour = cls([nodes[number] for number in memoryview(numbers).cast("I")])
        tour._problem = problem
        return tour

    @classmethod
    def _loaded(cls, names: Iterable[str], certificate: str) -> Self:
        tour = cls(names)
        tour._certificate = certificate
        return tour

    @property
    def certificate(self) -> str:
        """A line of JSON that states the problem and the tour, for any checker."""
        if self._problem:
            return self._problem.native.claim(list(map(self._problem.cell, self)))
        if self._certificate is None:
            raise ValueError("this tour has no problem; give one beside it")
        return self._certificate

    def _text(self) -> str:
        return self.certificate


@dataclass(frozen=True)
class Proof(Result):
    """A verdict that the independent checker has verified. It prints as its argument.

    verdict: "exists" or "none".
    tour: the tour, if one exists.
    certificate: a line of JSON, for any checker.
    """

    verdict: Literal["exists", "none"]
    tour: Tour | None
    argument: str = field(repr=False)
    certificate: str = field(repr=False)
    _problem: Problem | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.argument.rstrip()

    def _text(self) -> str:
        return self.certificate


@dataclass(frozen=True)
class Puzzle(Result):
    """A grid of clues that has one solution. It prints as a drawing, which is a problem too."""

    drawing: str
    solution: Tour = field(repr=False)
    _options: Keywords = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.drawing

    def _text(self) -> str:
        return self.drawing

    def _subject(self) -> None:
        return None

    def _layout(self) -> Keywords:
        return self._options | {"board": self.drawing}


@dataclass(frozen=True)
class Record(Result):
    """A count, with its problem, its method and the build that made it, as a line of JSON."""

    count: int
    json: str = field(repr=False)

    def _text(self) -> str:
        return self.json

    def _repr_svg_(self) -> None:
        return None


class CensusRow(NamedTuple):
    """The tours whose whole symmetry group is one of this order, and their classes."""

    order: int
    tours: int
    classes: int


class Table(dict[Key, Value], Result):
    """A dict of counts. An undirected move, or pair of ends, may be looked up either way round.

    Its file and its picture show it as it was counted. It is pickled as a plain dict.
    """

    def __init__(self, problem: Problem, entries: _native.Entries) -> None:
        self._problem, self._entries = problem, entries
        self._keys, items = entries.items()
        if self._keys == "cell":
            items = [(problem.nodes[cell], count) for cell, count in items]
        elif self._keys in ("pair", "arc"):
            items = [((problem.nodes[a], problem.nodes[b]), count) for (a, b), count in items]
        elif self._keys == "symmetry":
            items = [(name, CensusRow(*row)) for name, row in items]
        super().__init__(items)

    def _stored(self, key: Any) -> Any:  # noqa: ANN401
        is_reversed = self._keys == "pair" and isinstance(key, tuple) and key not in self.keys()
        return key[::-1] if is_reversed and key[::-1] in self.keys() else key

    def __getitem__(self, key: Key) -> Value:
        return super().__getitem__(self._stored(key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._stored(key))

    def get(self, key: Key, default: Any = None) -> Any:  # noqa: ANN401
        return super().get(self._stored(key), default)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)

    def _text(self) -> str:
        return str(self._entries)

    def _subject(self) -> _native.Entries:
        return self._entries

    def _repr_svg_(self) -> str | None:
        return super()._repr_svg_() if self else None


@dataclass(frozen=True)
class Recurrence:
    """A shortest linear recurrence. It prints as the generating function, for Sage or SymPy.

    numerator, denominator: their coefficients, from x^0 on.
    proved: whether it holds for every n, or has only foretold the last 20 terms.
    """

    order: int
    numerator: list[int]
    denominator: list[int]
    proved: bool
    generating_function: str = field(repr=False)

    def __str__(self) -> str:
        return self.generating_function


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate of a count. A number that is too large for a float is an int.

    quality: "exact" or "sound"; or "doubtful" if the true error may be well above that stated.
    """

    value: float
    standard_error: float
    quality: str

    def __float__(self) -> float:
        return float(self.value)


class Forecast(NamedTuple):
    """The predicted time of a count, and its memory in bytes."""

    seconds: float
    memory: float


@dataclass(frozen=True)
class Checked:
    """What the checker makes of a claim. It is true only if the claim is valid.

    verdict: "valid", "invalid", or "plausible" if no fault was found but it is not verified.
    lines: the grounds; for an invalid claim, the first fault.
    tours: how many tours there were.
    """

    verdict: str
    lines: list[str]
    tours: int

    def __bool__(self) -> bool:
        return self.verdict == "valid"

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.lines])


class Picture:
    """A picture, which a notebook shows."""

    def __init__(self, render: Callable[[FileName], bytes], output: FileName | None) -> None:
        self._render = render
        self._svg = render("picture.svg").decode() if output is None else None
        if output is not None:
            self.save(output)

    @property
    def svg(self) -> str:
        """The text of an SVG file."""
        self._svg = self._svg or self._render("picture.svg").decode()
        return self._svg

    def save(self, path: FileName) -> None:
        """Writes a file whose name ends in .svg, .png, .pdf or .tex."""
        _native.write(path, self._render(Path(path)))

    def _repr_svg_(self) -> str:
        return self.svg
