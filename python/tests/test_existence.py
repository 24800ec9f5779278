"""The prover against the verdicts of data/existence.tsv, and CaDiCaL against the small ones.

The solver's formula comes from `leaper graph`, which shares no reasoning with the prover.
"""

import math
import subprocess
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
from conftest import ROOT

import leaper

LINES = (ROOT / "data/existence.tsv").read_text().splitlines()
VERDICTS = dict(line.split("\t")[:2] for line in LINES if line[0].isdigit())
MAX_SOLVED_CELLS = 36
# The exit statuses of the SAT competitions.
VERDICT_OF_STATUS = {10: "exists", 20: "none"}


def keywords(arguments):
    size, flag, piece, *rest = arguments.split()
    assert flag == "--piece" and rest in ([], ["--open"])
    return {"size": size, "piece": piece, "open": bool(rest)}


def tour_of_model(formula, solution):
    """Follows the moves that a model uses. The formula's comments name their variables."""
    true = {word for line in solution.splitlines() if line[:2] == "v " for word in line.split()}
    moves = (line.split()[2:] for line in formula.splitlines() if line.startswith("c move "))
    used = nx.Graph(cells for variable, *cells in moves if variable in true)
    return list(nx.dfs_preorder_nodes(used, min(used, key=used.degree)))


def test_the_prover_gives_every_verdict():
    def verdict(arguments):
        return leaper.prove(**keywords(arguments), threads=1).verdict

    with ThreadPoolExecutor(2) as pool:
        assert dict(zip(VERDICTS, pool.map(verdict, VERDICTS), strict=True)) == VERDICTS
    assert len(VERDICTS) == 1781


def test_a_sat_solver_confirms_the_small_ones(command):
    cells = {it: math.prod(map(int, it.split()[0].split("x"))) for it in VERDICTS}
    small = [arguments for arguments in VERDICTS if cells[arguments] <= MAX_SOLVED_CELLS]
    for arguments in small:
        formula = command("graph", *arguments.split(), "--format", "cnf")
        solved = subprocess.run(["cadical"], input=formula, capture_output=True, text=True)
        assert VERDICT_OF_STATUS[solved.returncode] == VERDICTS[arguments], arguments
        if VERDICTS[arguments] == "exists":
            assert leaper.check(tour_of_model(formula, solved.stdout), **keywords(arguments))
    assert len(small) == 138
