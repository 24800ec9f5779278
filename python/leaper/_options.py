"""The keywords of each question. They mean what the command's flags of the same names do."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict


class NetworkXGraph(Protocol):
    """What leaper needs of a graph, so that it need not import NetworkX."""

    def is_directed(self) -> bool: ...
    def is_multigraph(self) -> bool: ...
    def adjacency(self) -> Iterable[tuple[Any, Mapping[Any, Mapping[Any, Any]]]]: ...
    @property
    def nodes(self) -> Any: ...  # noqa: ANN401


Node: TypeAlias = Any
FileName: TypeAlias = str | PathLike[str]
Edges: TypeAlias = Iterable[Sequence[Any]]
Size: TypeAlias = str | SupportsIndex | tuple[SupportsIndex, ...]
Place: TypeAlias = Size | NetworkXGraph | Edges
Moves: TypeAlias = str | Iterable[str | Sequence[Hashable]]
Weights: TypeAlias = FileName | Mapping[Any, float]


class Limits(TypedDict, total=False):
    """The keywords that every question takes.

    threads: by default one for each core.
    memory: bytes, or a size such as "2G". By default most of what is available.
    time_limit: seconds, or a time such as "5m".
    progress: called ten times a second with the share that is done, and last with 1.0.
    """

    threads: int | None
    memory: int | str | None
    time_limit: float | str | None
    progress: Callable[[float], object] | None


class Options(Limits, total=False):
    """The keywords that say which tours are meant, and the `Limits`.

    size, board, graph, digraph: the problem, if it is not the first argument. `board` is a file
        or a drawing. The other two are a file, a graph or a list of pairs.
    piece, surface, without: a name or a leap such as (2, 3); "torus" and so on; holes.
    pos: where pictures put a graph's nodes. By default their attribute "pos".
    open, closed, start, end: paths or cycles, and the first and the last cell.
    use, avoid: pairs or chains of cells, such as [("a1", "b3")].
    directed, symmetry, exactly, classes, automorphisms: which tours count, and which are one.
    magic, lengths: rules on the numbering.
    """

    size: Size | None
    board: FileName | None
    graph: FileName | NetworkXGraph | Edges | None
    digraph: FileName | NetworkXGraph | Edges | None
    graph_format: str | None
    piece: str | Sequence[int] | None
    surface: str | None
    without: Iterable[str] | None
    pos: Mapping[Any, Sequence[float]] | None
    open: bool | None
    closed: bool | None
    start: Hashable
    end: Hashable
    use: Moves | None
    avoid: Moves | None
    directed: bool
    symmetry: Iterable[str] | None
    exactly: bool
    classes: bool
    automorphisms: bool
    magic: str | None
    lengths: str | Sequence[int] | None


class MethodOptions(Options, total=False):
    method: Literal["auto", "frontier", "search"]
    route: int


class CountOptions(MethodOptions, total=False):
    mod: int | None


class TableOptions(CountOptions, total=False):
    by_start: bool
    by_move: bool
    by_ends: bool
    by: str | None
    least: str | None
    most: str | None
    weights: Weights | None
    n: range | str | None


class RecurrenceOptions(Options, total=False):
    mod: int | None
    n: range | str | None


class SeedOptions(Options, total=False):
    seed: int | None


class EstimateOptions(SeedOptions, total=False):
    error: float
    effort: float


class ListOptions(Options, total=False):
    limit: int | None


class FindOptions(SeedOptions, total=False):
    least: str | None
    most: str | None
    weights: Weights | None
    method: str | None
    order: str | Sequence[int] | None
    backtrack: bool
    nodes: int | None
    four_way: bool
    key: str | None
    directions: Iterable[str] | None
    pointer: str | None


class CheckOptions(SeedOptions, total=False):
    holes: bool
    allow_duplicates: bool
    effort: float | None
    published: bool
    repeat: bool


class DrawOptions(Options, total=False):
    as_: str | None
    holes: bool
    limit: int | None
    phrase: str | None
    solution: bool
    width: int | None
    title: str | None
    caption: str | None
    show: Literal["lines", "numbers", "both"] | None
    sums: bool | None
    coordinates: bool | None
    animate: float | None
    columns: int | None
    tile: str | None
    mirror: bool
    black_and_white: bool
    line_colour: str | None
    line_width: float | None
    tile_colour: str | None
    fill_colour: str | None
