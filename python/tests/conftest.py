import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command():
    """Runs the command, which LEAPER names, and gives its standard output."""
    program = Path(os.environ.get("LEAPER", ROOT / "target/debug/leaper")).resolve()

    def run(*words):
        return subprocess.run([program, *map(str, words)], capture_output=True, text=True).stdout

    return run
