#!/usr/bin/env python3
"""Prints how often Warnsdorff's rule and its variants complete an open tour, by board size.

Each trial draws a move order and a start, and every method gets the same trials. Squirrel and
Cull's method has its own orders and starts in a corner, so it has one trial for each board.
"""

import argparse
import random
import sys

from leaper_command import markdown_table, positive

import leaper

METHODS = ("warnsdorff", "roth", "wo", "wa", "w/o", "w/a")
SIDES = (5, 6, 7, 8, 10, 15, 20, 26, 35, 41, 50, 74, 100, 150, 200, 300)
SMALLEST_SIDE_WITH_A_TOUR = 5


def cell_name(row: int, column: int) -> str:
    """The name of a cell, whose row and column count from 0."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = chr(ord("a") + letter) + letters
        column -= 1
    return f"{letters}{row + 1}"


def draw_trial(generator: random.Random, side: int, from_corner: bool) -> tuple[str, str]:
    """An order and a start. On an odd board only cells of the corners' colour can start."""
    order = "".join(generator.sample("12345678", 8))
    start = 0 if from_corner else generator.randrange(0, side * side, 1 + side % 2)
    return order, cell_name(*divmod(start, side))


def completes(side: int, method: str, order: str | None = None, start: str | None = None) -> bool:
    """Whether the method makes a tour, and does not get stuck."""
    try:
        return bool(leaper.find(side, open=True, method=method, order=order, start=start))
    except leaper.LimitError as error:
        if " is stuck " not in str(error):
            raise
        return False


def main() -> None:
    """Prints a Markdown table of percentages."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", type=positive, nargs="+", default=SIDES, metavar="N")
    parser.add_argument("--trials", type=positive, default=100, help="per board (default: 100)")
    parser.add_argument("--corner", action="store_true", help="always start at a1")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if min(options.sides) < SMALLEST_SIDE_WITH_A_TOUR:
        parser.error(f"the sides start at {SMALLEST_SIDE_WITH_A_TOUR}")

    rows = []
    for side in options.sides:
        generator = random.Random(f"{options.seed} {side}")
        trials = [draw_trial(generator, side, options.corner) for _ in range(options.trials)]
        tours = (sum(completes(side, method, *trial) for trial in trials) for method in METHODS)
        shares = [f"{100 * count / options.trials:.0f}" for count in tours]
        rows.append([str(side), *shares, "yes" if completes(side, "squirrel-cull") else "no"])
    headings = ["Side", *(f"`{method}`" for method in (*METHODS, "squirrel-cull"))]
    sys.stdout.write(markdown_table(headings, rows))


if __name__ == "__main__":
    main()
