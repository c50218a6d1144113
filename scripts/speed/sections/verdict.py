"""The time to a verdict, for adapters that are distant, slow to start, or broken."""

import json
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from speed.programs import PORT, Command, best_times, build, run
from speed.table import Row, Table, row, runner_table

DISTANT: Command = [sys.executable, "scripts/speed/distant.py"]
TEN_MISTAKES = (
    "trim-javascript,lower-unicode,base64-node,split-drops-tail,name-proto,sequence-double,"
    "frame-counts-utf16,number-parse-int,numbers-double,limits-count-utf16"
)


def distant_rows(wirecheck: Path) -> list[Row]:
    adapters: list[Command] = [[], [*DISTANT, "delay", "0.03"], [*DISTANT, "batch", "0.5"]]
    local, delayed, batched = best_times([[wirecheck, "run", "--", *a, *PORT] for a in adapters], 1)
    more = (batched - local) / 1e9
    return [
        row("`run` on the Python port, replies 30 ms late", delayed, delayed / local, "x local"),
        row("the same, 0.5 s for each batch", batched, more, " s more than local"),
    ]


def explained(wirecheck: Path, adapter: Command, folder: Path) -> tuple[float, list[str | None]]:
    """The nanoseconds of a run that fails, and the condition of each finding."""
    report = folder / "report.json"
    (time,) = best_times([[wirecheck, "run", "--json", report, "--", *adapter]], 1, status=1)
    return time, [finding["when"] for finding in json.loads(report.read_bytes())["findings"]]


def broken_rows(wirecheck: Path, folder: Path) -> list[Row]:
    starts = folder / "starts"
    hello = f"head -n 1 | {shlex.join(map(str, PORT))}; read -r request"
    dying: Command = ["sh", "-c", f"echo >>{shlex.quote(str(starts))}; {hello}; exit 3"]
    died, _ = explained(wirecheck, dying, folder)
    flooded, _ = explained(wirecheck, ["sh", "-c", f"{hello}; cat /dev/zero"], folder)
    mutant: Command = [sys.executable, "conformance/tests/mutants/mutant.py", TEN_MISTAKES]
    slow, _ = explained(wirecheck, ["sh", "-c", 'sleep 2; exec "$@"', "sh", *mutant], folder)
    return [
        row("`run` if it dies on every request", died, starts.stat().st_size, " starts"),
        row("`run` if it writes an endless line", flooded),
        row("`run` with ten mistakes, and 2 s to start", slow),
    ]


def gno_rows(wirecheck: Path, folder: Path) -> list[Row]:
    run("scripts/setup", "gno")
    os.environ["PATH"] = f"{Path('.deps/gno/bin').resolve()}{os.pathsep}{os.environ['PATH']}"
    package = shutil.copytree("conformance/adapters/gno", folder / "gno")
    adapter: Command = [sys.executable, "conformance/adapters/starters/gno/adapter.py", package]
    (passed,) = best_times([[wirecheck, "run", "--strict", "--", *adapter]], 1)
    run("sed", "-i", "-f", "conformance/tests/checks/gno-fault.sed", package / "msg.gno")
    failed, (when,) = explained(wirecheck, adapter, folder)
    if when is None:
        raise RuntimeError("the fault of the Gno port was not explained")
    return [
        row("`run` on the Gno port, in the VM", passed),
        row("the same with a fault, explained", failed),
    ]


def jobs_row(wirecheck: Path, rounds: int) -> Row:
    fuzz: Command = [wirecheck, "fuzz", "--seed", "5", "--cases", "100000", "--jobs"]
    one, two = best_times([[*fuzz, jobs, "--", *PORT] for jobs in "12"], rounds)
    return row("`fuzz --jobs 2` on the Python port", two, one / two, "x `--jobs 1`")


def measure(rounds: int) -> Table:
    wirecheck = build("wirecheck")
    with tempfile.TemporaryDirectory() as name:
        rows = distant_rows(wirecheck) + broken_rows(wirecheck, Path(name))
        rows += [*gno_rows(wirecheck, Path(name)), jobs_row(wirecheck, rounds)]
    return runner_table(rows)
