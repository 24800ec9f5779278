"""Questions of "how many"."""

from decimal import Decimal
from math import isfinite
from typing import Any, Unpack, overload

from . import _native
from ._options import (
    CountOptions,
    EstimateOptions,
    MethodOptions,
    Place,
    RecurrenceOptions,
    TableOptions,
)
from ._problem import Problem
from ._results import CensusRow, Estimate, Forecast, Record, Recurrence, Table


@overload
def count(problem: Place | None = None, **options: Unpack[CountOptions]) -> int: ...
@overload
def count(problem: Place | None = None, **options: Unpack[TableOptions]) -> Table[Any, int]: ...
def count(problem: Place | None = None, **options: Any) -> int | Table[Any, int]:
    """The exact number of tours. By default they are closed and undirected, on a fixed board.

    Besides the `Options`, it takes `mod` for a remainder, and `method` and `route` for another way
    to the same number. Any one of these keywords makes the answer a `Table`:

    by_move=True: the tours that use each move.
    by_start=True, by_ends=True: the open tours from each cell, or between each two.
    by=STAT: the tours for each value of "crossings", "angle=90", "direction=1,2" or "weight".
    least=STAT, most=STAT: only the first or the last of those.
    n=range(1, 11): the terms of a sequence of sizes such as "3x2n".

    The weights are the edges' attribute "weight", or `weights`: a dict by move, or a file.

    >>> count("6x6", symmetry="quarter-turn", classes=True)
    5
    >>> count("3x2n", n=range(5, 8))
    {5: 16, 6: 176, 7: 1536}
    """
    asked = Problem(problem, options)
    answer = _native.count(asked.native, options)
    return answer if isinstance(answer, int) else Table(asked, answer)


def forecast(problem: Place | None = None, **options: Unpack[TableOptions]) -> Forecast:
    """Predicts the time and the memory of `count`, and counts nothing."""
    keywords = dict(options)
    return Forecast(*_native.forecast(Problem(problem, keywords).native, keywords))


def record(problem: Place | None = None, **options: Unpack[MethodOptions]) -> Record:
    """Counts as `count` does, and gives a `Record`, which can be saved and checked."""
    keywords = dict(options)
    return Record(*_native.record(Problem(problem, keywords).native, keywords))


def census(problem: Place | None = None, **options: Unpack[MethodOptions]) -> Table[str, CensusRow]:
    """The tours and classes of each symmetry group that some tour has.

    >>> census("6x6")["quarter-turn"]
    CensusRow(order=4, tours=10, classes=5)
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    return Table(asked, _native.census(asked.native, keywords))


def recurrence(problem: str | None = None, **options: Unpack[RecurrenceOptions]) -> Recurrence:
    """The shortest linear recurrence of the counts of sizes such as "3x2n", from n = 1 on.

    With `mod` it works modulo that prime, which is far quicker. `n` limits the terms.

    >>> print(recurrence("3x2n", piece="wazir"))
    (x)/(1 - 2*x)
    """
    keywords = dict(options)
    return Recurrence(*_native.recurrence(Problem(problem, keywords).native, keywords))


def estimate(problem: Place | None = None, **options: Unpack[EstimateOptions]) -> Estimate:
    """A Monte Carlo estimate of a count, which shares no logic with `count`.

    It aims at a standard error of `error`, by default 0.01 of the estimate. `effort` scales the
    work at which it gives that up, and `seed` is 0 by default.
    """
    keywords = dict(options)
    text, quality = _native.estimate(Problem(problem, keywords).native, keywords)
    value, error = (float(it) if isfinite(float(it)) else int(Decimal(it)) for it in text.split())
    return Estimate(value, error, quality)
