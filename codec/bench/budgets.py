#!/usr/bin/env python3
"""Compares the instructions and allocations of the codec's hot calls with their budgets."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

BUDGETS = Path(__file__).with_suffix(".json")
# Counts repeat to within about 1%. The rest is for other releases of g++, glibc and simdutf.
INSTRUCTION_MARGIN = 1.15


class Count(NamedTuple):
    """For one call, averaged over its samples. Unlike a time, it is repeatable."""

    instructions: float
    allocations: float


def count(program: Path, calls: list[str]) -> dict[str, Count]:
    with tempfile.TemporaryDirectory() as folder:
        callgrind = [
            "valgrind",
            "--quiet",
            "--tool=callgrind",
            "--toggle-collect=counted_pass",
            "--dump-after=counted_pass",
            f"--callgrind-out-file={folder}/dump",
        ]
        lines = subprocess.check_output([*callgrind, program, *calls]).splitlines()
        counts = {}
        for index, call in enumerate(calls):
            made, allocations = map(int, lines[index].split())
            dump = Path(folder, f"dump.{index + 1}").read_bytes()
            instructions = int(dump.rpartition(b"totals:")[2])
            counts[call] = Count(instructions / made, allocations / made)
        return counts


def load() -> dict[str, Count]:
    budgets = {call: Count(**entry) for call, entry in json.loads(BUDGETS.read_bytes()).items()}
    if not budgets:
        sys.exit(f"{BUDGETS} names no call")
    return budgets


def save(counts: dict[str, Count]) -> None:
    lines = []
    for call, used in counts.items():
        instructions = math.ceil(used.instructions * INSTRUCTION_MARGIN)
        budget = Count(instructions, math.ceil(used.allocations))
        lines.append(f"  {json.dumps(call)}: {json.dumps(budget._asdict())}")
    BUDGETS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as build/release/bin/codec_count")
    parser.add_argument("--update", action="store_true", help="set the budgets from the counts")
    options = parser.parse_args()

    counts = count(options.program.resolve(), list(load()))
    if options.update:
        save(counts)

    print(f"{'call':34}{'instructions':>13}{'budget':>10}{'allocations':>13}{'budget':>8}")
    excesses = []
    for call, budget in load().items():
        used = counts[call]
        print(
            f"{call:34}{used.instructions:13.0f}{budget.instructions:10.0f}"
            f"{used.allocations:13.2f}{budget.allocations:8.0f}"
        )
        excesses += [
            f"Over budget: {call} takes {round(amount, 4):.10g} {unit}, and may take {most:.10g}."
            for unit, amount, most in zip(Count._fields, used, budget, strict=True)
            if amount > most
        ]
    if excesses:
        advice = f"If that is intended, run {sys.argv[0]} --update {options.program}"
        print("", *excesses, advice, sep="\n", file=sys.stderr)
    return 1 if excesses else 0


if __name__ == "__main__":
    sys.exit(main())
