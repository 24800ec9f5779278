"""Exact counts, lists and proofs for knight's tours and Hamiltonian cycles.

>>> import leaper
>>> leaper.count("6x6")
9862
>>> leaper.prove("8x8", piece="zebra", open=True).verdict
'none'

A problem is a size, a drawing of a board, a NetworkX graph or a list of edges. Options are
keywords, named as the command's flags: see `Options`. Bad input raises `ValueError`, and a limit
raises `LimitError`.
"""

from ._counts import census, count, estimate, forecast, record, recurrence
from ._evidence import check, draw, load, load_all, prove, save
from ._native import VERSION as __version__
from ._native import LimitError
from ._options import Limits, Options
from ._results import (
    CensusRow,
    Checked,
    Estimate,
    Forecast,
    Picture,
    Proof,
    Puzzle,
    Record,
    Recurrence,
    Table,
    Tour,
)
from ._tours import find, puzzle, sample, tours

__all__ = [
    "CensusRow",
    "Checked",
    "Estimate",
    "Forecast",
    "LimitError",
    "Limits",
    "Options",
    "Picture",
    "Proof",
    "Puzzle",
    "Record",
    "Recurrence",
    "Table",
    "Tour",
    "__version__",
    "census",
    "check",
    "count",
    "draw",
    "estimate",
    "find",
    "forecast",
    "load",
    "load_all",
    "prove",
    "puzzle",
    "record",
    "recurrence",
    "sample",
    "save",
    "tours",
]
