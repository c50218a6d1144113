"""Runs Wirecheck's gate on the adapter beside this file."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
OPTIONS = ["--known-failures", str(HERE / "known-failures.txt")]


def test_conformance() -> None:
    command = [
        "wirecheck",
        "run",
        *OPTIONS,
        "--",
        sys.executable,
        str(HERE / "adapter.py"),
    ]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        pytest.fail(run.stdout + run.stderr, pytrace=False)
