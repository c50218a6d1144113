"""wirecheck inspect beside the crate's replay, and how its time grows on each kind of input."""

import base64
import json
import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from speed.programs import Command, best_times, build, build_crate, run
from speed.table import Row, Table, row, runner_table

# The payload's size, its name, and enough records for a file of 50 to 90 MB.
FILES = [(64, "64 B", 200_000), (1 << 10, "1 KiB", 40_000), (64 << 10, "64 KiB", 1000)]
SMALL_SIZE = 2_000_000
MESSAGE = b"3:1237:45678905:alice6:builds4:note0:8:build 40"


def order(size: int, rng: random.Random) -> str:
    """A message for crate-carriers. Its payload is like JSON, with quotes that need escaping."""
    payload = "".join(f'"f{i % 10}":"{rng.getrandbits(48):012x}",' for i in range(size // 20 + 1))
    headers = {
        "content-type": b"application/json".hex(),
        "correlation-id": rng.randbytes(18).hex().encode().hex(),
        "x-tenant": b"acme".hex(),
    }
    return json.dumps({"key": "k", "headers": headers, "payload": payload[:size].encode().hex()})


def envelope(block: bytes, payload: bytes = b"") -> bytes:
    return b"rs1:" + base64.b64encode(len(block).to_bytes(4, "big") + block + payload)


def repeated(unit: bytes) -> Callable[[int], bytes]:
    return lambda size: unit * (size // len(unit))


def many_headers(size: int) -> bytes:
    return envelope(b"".join(b"name-%08d: value\n" % i for i in range(size // 28)))


def growth_rows(wirecheck: Path, stream: bytes, folder: Path, rounds: int) -> list[Row]:
    # The name, --as, the input of about a given size, and the exit status.
    inputs: list[tuple[str, str, Callable[[int], bytes], int]] = [
        ("a stream file, cut", "stream", lambda size: stream[:size], 1),
        ("pipe lines", "lines", repeated(b"[k | 7] " + envelope(b"k: v\n", b"hi") + b"\n"), 0),
        ("bad pipe lines", "lines", repeated(b"[k | seven] a line that aborts the crate\n"), 1),
        ("one record", "rs", lambda size: envelope(b"", random.randbytes(size * 3 // 4)), 0),
        ("one record of headers", "rs", many_headers, 0),
        ("messages", "msg", repeated(MESSAGE), 0),
        ("relay entries", "relay", repeated(b"5:g1abc0:" + MESSAGE), 0),
    ]
    rows = []
    for name, kind, make, status in inputs:
        commands: list[Command] = []
        for size in (SMALL_SIZE, 10 * SMALL_SIZE):
            path = folder / str(size)
            path.write_bytes(make(size))
            commands.append([wirecheck, "inspect", "--json", "--as", kind, path])
        small, large = best_times(commands, rounds, status)
        rows.append(
            row(f"`inspect --json`, 20 MB: {name}", large, large / small, "x the time for 2 MB")
        )
    return rows


def measure_recovery(wirecheck: Path, stream: bytes, directory: Path, rounds: int) -> list[Row]:
    """Times the input that is hardest to recover from, beside a valid file of the same size."""
    rng = random.Random(1)
    # Without beacons, nothing limits how far a false size leads.
    header = stream[:128].replace((1 << 20).to_bytes(4), b"\xff" * 4)

    def make_false_sizes(size: int) -> bytes:
        return re.sub(rb"\0\0(?=..rs1:)", b"\0\x0f", stream[:size], flags=re.DOTALL)

    def make_false_heads(size: int) -> bytes:
        return header + b"".join(rng.randrange(size).to_bytes(8) for _ in range(size // 8))

    inputs: dict[str, Callable[[int], bytes]] = {
        "a false size in each record": make_false_sizes,
        "a false head at every eighth byte": make_false_heads,
        "the int32 13, repeated": lambda size: header + repeated((13).to_bytes(4))(size),
        "`0D FF`, repeated": repeated(b"\r\xff"),
        "beacons, repeated": lambda size: header + repeated(b"\r\0\0\1\0\0\r")(size),
        "zeros": lambda size: header + bytes(size),
    }
    rows = []
    valid, corrupt = directory / "valid.ss", directory / "corrupt.ss"
    for name, make in inputs.items():
        ratios = []
        for size in (SMALL_SIZE, 10 * SMALL_SIZE):
            # Both are truncated, so that they have the same exit status.
            valid.write_bytes(stream[: size - 1])
            corrupt.write_bytes(make(size))
            commands: list[Command] = [
                [wirecheck, "inspect", "--json", "--as", "stream", path]
                for path in (valid, corrupt)
            ]
            valid_time, corrupt_time = best_times(commands, rounds, 1)
            ratios.append(corrupt_time / valid_time)
        unit = "x a valid file, at worst of 2 and 20 MB"
        rows.append(row(f"`inspect --json`, 20 MB: {name}", corrupt_time, max(ratios), unit))
    return rows


def repair_rows(wirecheck: Path, stream: Path, rounds: int) -> list[Row]:
    """It reads and writes each record once, and so times the writer too."""
    small, out = stream.with_name("small.ss"), stream.with_name("repaired.ss")
    small.write_bytes(stream.read_bytes()[: stream.stat().st_size // 10])
    script = 'rm -f "$1"; "$0" inspect --repair "$1" "$2"; test -s "$1"'
    commands: list[Command] = [
        ["sh", "-c", script, wirecheck, out, path] for path in (small, stream)
    ]
    tenth, whole = best_times(commands, rounds)
    work = f"`--repair` of {stream.stat().st_size // 10**6} MB"
    return [row(work, whole, whole / tenth, "x the time for a tenth")]


def measure(rounds: int) -> Table:
    wirecheck = build("wirecheck")
    crate = build_crate("crate-carriers", profile="optimised")
    rng = random.Random(1)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for size, name, count in FILES:
            path = Path(folder, f"{size}.ss")
            orders = "\n".join(order(size, rng) for _ in range(count)).encode()
            run(crate, "publish-file", path, str(1 << 20), "no-eos", stdin=orders)
            replay: Command = [crate, "count", path, "k"]
            if int(run(*replay)) != count:
                raise RuntimeError(f"the crate did not replay {count} messages")
            ours, theirs = best_times([[wirecheck, "inspect", "--json", path], replay], rounds)
            work = f"`inspect --json`, {count:,} records of {name}"
            rows.append(row(work, ours, theirs / ours, "x the crate's replay"))
        stream = Path(folder, "64.ss").read_bytes()
        rows += growth_rows(wirecheck, stream, Path(folder), rounds)
        rows += measure_recovery(wirecheck, stream, Path(folder), rounds)
        for size, _, _ in FILES[::2]:
            rows += repair_rows(wirecheck, Path(folder, f"{size}.ss"), rounds)
    return runner_table(rows)
