"""The examples of the docstrings, the manual and the notebook run as they are shown."""

import doctest
import importlib
import pkgutil

import nbclient
import nbformat
import pytest
from conftest import ROOT

import leaper


def test_the_docstrings():
    names = [f"leaper.{module.name}" for module in pkgutil.iter_modules(leaper.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["leaper", *names]]
    assert sum(it.failed for it in results) == 0 < sum(it.attempted for it in results)
    assert all(getattr(leaper, name).__doc__ for name in leaper.__all__)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.failed == 0 < result.attempted


def test_the_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "docs/lattice.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("image/svg+xml" in data for data in shown) >= 2
    assert "\n3 1072\n4 4638576\n" in (tmp_path / "b003763.txt").read_text()
    assert (tmp_path / "heat.pdf").read_bytes().startswith(b"%PDF")
