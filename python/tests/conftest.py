import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("LEAPER", ROOT / "target/debug/leaper")).resolve()


@pytest.fixture
def command():
    """Runs the command, and gives its standard output."""

    def run(*words):
        return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True).stdout

    return run
