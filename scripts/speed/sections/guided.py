"""The pace of a coverage-guided fuzzer that asks `wirecheck oracle` about each input."""

import os
import tempfile

from speed.programs import best_times, build, run
from speed.table import Table, row, runner_table

CASES = 200_000


def measure(rounds: int) -> Table:
    folder = build("wirecheck").resolve().parent
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as port:
        there = ["env", "-C", port]
        run(*there, "go", "mod", "init", "example.org/port")
        run(*there, "wirecheck", "init", "go", "--fuzz")
        run(*there, "go", "test", "-c", "-fuzz", ".", "-o", "fuzzer")
        options = ["run=^$", "fuzz=.", f"fuzztime={CASES}x", "fuzzcachedir=cache", "parallel=1"]
        (time,) = best_times([[*there, "./fuzzer", *(f"-test.{o}" for o in options)]], rounds)
    work = "`go test -fuzz` on the starter, one worker"
    return runner_table([row(work, time / CASES, 1e9 * CASES / time, " a second")])
