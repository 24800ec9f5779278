"""A real LaTeX compiles the TikZ, and Poppler reads the PDFs."""

import subprocess

import networkx as nx
import pytest

import leaper

HOSTILE = [
    r"\input{x}",
    "}{",
    "50%",
    "#1",
    "$a_b^c$",
    "&~",
    r"\end{document}",
    "^^M",
    "a--b",
    "<|>",
]
FOREIGN = ["Ωμέγα", "Дом", "騎士", "é×2"]


def text_of(pdf):
    run = subprocess.run(
        ["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True
    )
    assert not run.stderr
    return run.stdout


def compiled(tex):
    command = [
        "pdflatex",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "-no-shell-escape",
        tex.name,
    ]
    run = subprocess.run(command, cwd=tex.parent, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    assert "Missing character" not in tex.with_suffix(".log").read_text(errors="replace")
    return tex.with_suffix(".pdf")


@pytest.mark.parametrize("ending", ["tex", "pdf"])
def test_hostile_names_stay_text(ending, tmp_path):
    path = tmp_path / f"picture.{ending}"
    tour = leaper.find(nx.cycle_graph(HOSTILE + FOREIGN))
    leaper.draw(tour, output=path, title=r"\relax 100% {", caption=r"a\\b (\par")
    text = text_of(compiled(path) if ending == "tex" else path).replace(" ", "")
    for name in [*HOSTILE, r"\relax100%{", r"a\\b(\par"]:
        assert name in text


def test_every_kind_of_picture_compiles(tmp_path):
    for result, words in [
        (leaper.prove("5x16", piece="giraffe"), "supposed"),
        (leaper.count("5x5", open=True, by_start=True), "304"),
        (leaper.find("3x4x4"), "layer 4"),
    ]:
        leaper.draw(result, output=tmp_path / "picture.tex", black_and_white=True)
        assert words in text_of(compiled(tmp_path / "picture.tex"))


def test_what_tex_cannot_hold_is_refused(tmp_path):
    with pytest.raises(leaper.LimitError, match="pdf"):
        leaper.find("300x300").save(tmp_path / "picture.tex")
