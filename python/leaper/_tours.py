"""Questions whose answers are tours."""

from collections.abc import Iterator
from functools import partial
from typing import Unpack

from . import _native
from ._options import FindOptions, ListOptions, Place, SeedOptions
from ._problem import Problem
from ._results import Puzzle, Tour


def tours(problem: Place | None = None, **options: Unpack[ListOptions]) -> Iterator[Tour]:
    """Every tour, or the first `limit`, in an order that is the same on every run.

    The search keeps a little ahead of the reader, and ends when the iterator is dropped.

    >>> next(tours("8x8"))[0]
    'a1'
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    return map(partial(Tour._of, asked), _native.tours(asked.native, keywords))


def sample(problem: Place | None = None, n: int = 1, **options: Unpack[SeedOptions]) -> list[Tour]:
    """`n` tours drawn independently, each with exactly the same chance; none if there is no tour.

    The same `seed`, by default 0, gives the same tours.
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    return [Tour._of(asked, tour) for tour in _native.sample(asked.native, keywords | {"n": n})]


def find(problem: Place | None = None, **options: Unpack[FindOptions]) -> Tour | None:
    """One tour, or None if it is proved that there is none.

    `seed` varies it. `least` or `most` asks for an extreme of a statistic, as in `count`. `method`
    names a classical method such as "warnsdorff", and `key` gives a code of directions. If one of
    those gets stuck, or a hard case takes over a minute with no `time_limit`, it raises LimitError.

    >>> len(find("8x8")), find("7x7")
    (64, None)
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    found = _native.find(asked.native, keywords)
    return None if found is None else Tour._of(asked, found)


def puzzle(problem: Place | None = None, **options: Unpack[SeedOptions]) -> Puzzle | None:
    """Clues that have one solution, and of which none can be spared; None if there is no tour.

    >>> made = puzzle("6x6", seed=1)
    >>> list(tours(made.drawing)) == [made.solution]
    True
    """
    keywords = dict(options)
    asked = Problem(problem, keywords)
    made = _native.puzzle(asked.native, keywords)
    if made is None:
        return None
    return Puzzle(made[0], Tour._of(asked, made[1]), asked.beside_board())
