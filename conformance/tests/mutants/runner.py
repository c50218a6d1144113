"""Runs the runner, which the environment variable WIRECHECK names, against mutants."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from expected import HANGS
from mutant import MUTANT, load_mutants
from operations import get_affected_operations


def run_command(command, names, *options, offer=None):
    """Returns the JSON report. The timeouts are too long to decide a result."""
    limits = ["--timeout", "3" if HANGS in names else "60"]
    limits += [] if "--shrink-time" in options else ["--shrink-time", "600"]
    adapter = [sys.executable, MUTANT, ",".join(names), *(["--offer", offer] if offer else [])]
    with tempfile.TemporaryDirectory() as directory:
        report = Path(directory, "report.json")
        arguments = [os.environ["WIRECHECK"], command, *limits, *options, "--json", report]
        result = subprocess.run([*arguments, "--", *adapter], capture_output=True, check=False)
        if not report.exists():
            return {"exit_status": result.returncode, "findings": [], "stderr": result.stderr}
        return {**json.loads(report.read_bytes()), "vectors": None}


def run_affected(command, name, *options):
    """Runs one mutant on the operations that it can affect."""
    offer = ",".join(get_affected_operations(load_mutants([name])[name]))
    return run_command(command, [name], *options, offer=offer)


def map_in_parallel(function, names):
    load_mutants()
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        return dict(zip(names, pool.map(function, names), strict=True))
