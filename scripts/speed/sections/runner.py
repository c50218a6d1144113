"""The runner beside itself in lockstep and beside the adapter alone, and how its time grows."""

import json
import shlex
import sys
import tempfile
from pathlib import Path

from speed.programs import PORT, Command, best_times, build, run
from speed.table import Row, Table, row, runner_table

# Offers msg.frame, and gets every case wrong.
WRONG: Command = ["sed", "-uE", "1s/.*/0 ok wrong msg.frame/; 1!s/ msg.frame / ok /"]
REPORTS = ["--json", "--junit", "--markdown", "--html"]


def fuzz(wirecheck: Path, cases: int, *options: str | Path) -> Command:
    return [wirecheck, "fuzz", "--seed", "5", "--cases", str(cases), *options, "--"]


def time_and_memory(command: Command, folder: Path) -> tuple[float, int]:
    """Nanoseconds, and the peak in KiB. A direct child would report this program's own peak."""
    run("/usr/bin/time", "--format", "%e %M", "--output", folder / "usage", *command)
    seconds, peak = (folder / "usage").read_text().split()
    return float(seconds) * 1e9, int(peak)


def throughput_rows(wirecheck: Path, folder: Path, rounds: int) -> list[Row]:
    def small_cases(count: int, *options: str) -> Command:
        envelopes = ["--skip", "line.*", "--skip", "file.*", "--max-size", "64"]
        return [*fuzz(wirecheck, count, *envelopes, *options), wirecheck, "adapter"]

    cases, singly = 2_000_000, 100_000
    ours, lockstep = best_times([small_cases(cases), small_cases(singly, "--window", "1")], rounds)
    each = ours / cases
    work = "`fuzz --max-size 64` on `wirecheck adapter`, an envelope's case"
    carriers = fuzz(wirecheck, singly, "--only", "line.*", "--only", "file.*", "--max-size", "64")
    (carried,) = best_times([[*carriers, wirecheck, "adapter"]], rounds)

    requests = shlex.quote(str(folder / "requests"))
    port = shlex.join(map(str, PORT))
    run(*fuzz(wirecheck, 200_000), "sh", "-c", f"tee {requests} | {port}")
    alone: Command = ["sh", "-c", f"{port} <{requests}"]
    checked, unchecked = best_times([[*fuzz(wirecheck, 200_000), *PORT], alone], rounds)

    _, early = time_and_memory(small_cases(1_000_000), folder)
    long_run, late = time_and_memory(small_cases(10_000_000), folder)
    memory = f"memory over 10 million cases, {late // 1024} MiB"
    return [
        row(work, each, 1e9 / each, " a second"),
        row("the same", each, lockstep / singly / each, "x `--window 1`"),
        row("a carrier's", carried / singly, 1e9 * singly / carried, " a second"),
        row("`fuzz` on the Python port", checked, checked / unchecked, "x it alone"),
        row(memory, long_run, late / early, "x that over 1 million"),
    ]


def with_vectors(wirecheck: Path, folder: Path, count: int) -> Command:
    """A run in which `count` vectors all fail, writing every report and a list of them."""
    vectors = [
        {
            "id": f"msg.frame.layout/many-{number}",
            "rule": "msg.frame.layout",
            "catches": "",
            "operation": "msg.frame",
            "input": {"value": f"{number:08}"},
            "expect": {"bytes": f"343a{number:08}"},
        }
        for number in range(count)
    ]
    path = folder / f"{count}.json"
    path.write_text(json.dumps({"format": 1, "vectors": vectors}))
    reports = [word for option in REPORTS for word in (option, f"{path}{option}")]
    listing = ["--known-failures", f"{path}.txt", "--update-known-failures"]
    return [wirecheck, "run", "--vectors", path, "--only", "*/many-*", *reports, *listing, "--"]


def growth_rows(wirecheck: Path, folder: Path, rounds: int) -> list[Row]:
    pairs = [
        (
            "`fuzz`, 200,000 cases that all fail",
            1,
            [fuzz(wirecheck, n, "--max-size", "64") for n in (20_000, 200_000)],
        ),
        (
            "50,000 failing vectors, four reports and known failures",
            0,
            [with_vectors(wirecheck, folder, n) for n in (5_000, 50_000)],
        ),
    ]
    rows = []
    for work, status, commands in pairs:
        small, large = best_times([[*command, *WRONG] for command in commands], rounds, status)
        rows.append(row(work, large, large / small, "x the time for a tenth"))
    return rows


def command_rows(wirecheck: Path, rounds: int) -> list[Row]:
    mutant: Command = [sys.executable, "conformance/tests/mutants/mutant.py"]
    port = shlex.join(map(str, PORT))
    commands: list[tuple[str, int, Command]] = [
        ("`--version`", 0, ["--version"]),
        (
            "`run` of one vector",
            0,
            ["run", "--only", "*/name-only-space", "--", wirecheck, "adapter"],
        ),
        ("`run` on `wirecheck adapter`", 0, ["run", "--", wirecheck, "adapter"]),
        ("`run` on the Python port", 0, ["run", "--", *PORT]),
        ("the same, shrinking a rare fault", 1, ["run", "--", *mutant, "utf8-checked-in-chunks"]),
        ("`interop` of two Python ports", 0, ["interop", f"one={port}", f"two={port}"]),
        ("`bench` on `wirecheck adapter`", 0, ["bench", "--", wirecheck, "adapter"]),
    ]
    return [
        row(work, best_times([[wirecheck, *words]], rounds, status)[0])
        for work, status, words in commands
    ]


def measure(rounds: int) -> Table:
    wirecheck = build("wirecheck")
    with tempfile.TemporaryDirectory() as name:
        rows = throughput_rows(wirecheck, Path(name), rounds)
        rows += growth_rows(wirecheck, Path(name), rounds)
    return runner_table(rows + command_rows(wirecheck, rounds))
