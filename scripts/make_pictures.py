#!/usr/bin/env python3
"""Draws the pictures of the README, the manual and the page of results, with the Python module."""

from leaper_command import REPOSITORY
from result_records import NEW, RESULTS, by_command, command_for

import leaper

FOLDER = REPOSITORY / "docs" / "pictures"
CUBE = "d8 b7 a5 b3 d2 f3 g5 f7 d6 c4 e5 c6 d4 e6 c5 e4"


def draw_the_manual() -> None:
    """All but the screenshot of the page, which its tests take."""
    leaper.draw(
        next(leaper.tours("10x10", symmetry="quarter-turn")),
        caption="A closed tour of 10x10 that a quarter turn maps to itself.",
        output=FOLDER / "tour.svg",
    )
    leaper.prove("8x8", piece="zebra", open=True).save(FOLDER / "proof.svg")
    classes = leaper.tours("6x6", symmetry="quarter-turn", classes=True)
    leaper.draw(classes, columns=5, width=900, output=FOLDER / "classes.svg")
    leaper.draw(
        next(leaper.tours("6x6", symmetry="quarter-turn")),
        tile="2x3",
        mirror=True,
        tile_colour="navy",
        fill_colour="gold",
        line_colour="white",
        width=520,
        output=FOLDER / "tiles.svg",
    )
    leaper.draw(CUBE, "8x8", as_="cells", output=FOLDER / "cube.svg")


def draw_the_results() -> None:
    """From their records."""
    for board in ("7x7", "8x8"):
        records = by_command(NEW)[command_for(f"count {board} --open --by-start")]
        counts, side = [record.count for record in records], int(board[0])
        rows = [counts[first : first + side] for first in range(0, len(counts), side)]
        leaper.draw(reversed(rows), as_="counts", output=RESULTS / f"{board}-by-start.svg")
    folder = RESULTS / "8x8"
    leaper.draw(folder / "by-move.txt", "8x8", output=folder / "by-move.svg")
    leaper.draw(folder / "by-ends.txt", "8x8", open=True, output=folder / "by-ends.svg")
    leaper.draw(folder / "by-direction.txt", as_="values", output=folder / "by-direction.svg")


if __name__ == "__main__":
    draw_the_manual()
    draw_the_results()
