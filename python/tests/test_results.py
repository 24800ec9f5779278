"""The stored results, against the counts and each other."""

import json
import re

import pytest
from conftest import ROOT

import leaper

RESULTS = ROOT / "results"


def coefficients(polynomial):
    terms = re.findall(r"(-?) ?(\d+)?\*?(x(?:\^(\d+))?)?", polynomial.replace(" + ", " "))
    return {
        int(power or bool(x)): int(sign + (factor or "1"))
        for sign, factor, x, power in terms
        if factor or x
    }


@pytest.mark.parametrize("name", ["closed-3xn", "open-3xn", "open-4xn"])
def test_a_stored_recurrence_gives_the_counts(name):
    order, function = (RESULTS / "recurrences" / f"{name}.txt").read_text().splitlines()
    numerator, denominator = map(coefficients, function.strip("()").split(")/("))
    assert max(denominator) == int(order)
    kind, size = name.split("-")
    last = max(numerator) + 20
    counts = leaper.count(size, n=range(1, last + 1), open=kind == "open")
    for n in counts:
        product = sum(it * counts.get(n - power, 0) for power, it in denominator.items())
        assert product == numerator.get(n, 0)


def table(name):
    lines = (RESULTS / "8x8" / f"{name}.txt").read_text().splitlines()
    return {key: int(count) for key, count in map(str.split, lines)}


def test_the_tables_by_direction_and_by_move_have_the_same_total_and_mean():
    def is_along(move):
        first, second = sorted(move.split("-"))
        return [ord(b) - ord(a) for a, b in zip(first, second, strict=True)] == [1, 2]

    by_direction, by_move = table("by-direction"), table("by-move")
    assert 64 * sum(by_direction.values()) == sum(by_move.values()) == 64 * 13267364410532
    along = sum(count for move, count in by_move.items() if is_along(move))
    assert sum(int(moves) * count for moves, count in by_direction.items()) == along


def test_the_table_by_ends_agrees_with_those_by_move_and_by_start():
    by_ends = {frozenset(ends.split("-")): count for ends, count in table("by-ends").items()}
    assert sum(by_ends.values()) == 9795914085489952
    for move, count in table("by-move").items():
        assert by_ends[frozenset(move.split("-"))] == count
    records = map(json.loads, (RESULTS / "new.jsonl").read_text().splitlines())
    by_start = [
        it for it in records if it["command"] == "leaper count 8x8 --open --by-start --json"
    ]
    assert len(by_start) == 64
    for record in by_start:
        row = (count for ends, count in by_ends.items() if record["problem"]["from"] in ends)
        assert sum(row) == int(record["count"])


def test_closed_10x10_obeys_burnsides_congruence():
    records = map(json.loads, (RESULTS / "jobs.jsonl").read_text().splitlines())
    [count] = {int(it["count"]) for it in records if it["problem"]["board"] == "10x10"}
    turns = ["half-turn", "quarter-turn", "quarter-turn"]
    mirrors = ["left-right", "up-down", "diagonal", "antidiagonal"]
    assert (count + sum(leaper.count("10x10", symmetry=it) for it in turns + mirrors)) % 8 == 0
