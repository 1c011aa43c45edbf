import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def binary():
    """Runs the program, against which the package is held."""
    program = os.environ.get("HANXIN", ROOT / "target/debug/hanxin")

    def run(*arguments, stdin=""):
        return subprocess.run([program, *arguments], input=stdin, capture_output=True, text=True, check=True).stdout

    return run


@pytest.fixture
def blunder():
    return ROOT / "tests/fixtures/analysis/blunder.pgn"
