"""The stored recurrences, against the counts."""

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
