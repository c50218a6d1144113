"""An Atheris target. `wirecheck oracle` makes the requests, and judges the replies."""

import sys
from pathlib import Path
from subprocess import PIPE, Popen

import atheris

before = set(sys.modules)
with atheris.instrument_imports():
    import adapter

# Atheris misses most comparisons of bytes, so the oracle reads the port's constants.
command = ["wirecheck", "oracle"]
for name in set(sys.modules) - before:
    source = Path(getattr(sys.modules[name], "__file__", None) or "")
    standard = name.partition(".")[0] in sys.stdlib_module_names
    if source.suffix == ".py" and source.exists() and not standard:
        command.append(f"--constants={source}")
oracle = Popen(command, stdin=PIPE, stdout=PIPE)


def exchange(line: str) -> str:
    assert oracle.stdin and oracle.stdout
    oracle.stdin.write(line.encode() + b"\n")
    oracle.stdin.flush()
    return oracle.stdout.readline().decode() or "wirecheck oracle has ended"


def check(data: bytes) -> None:
    line = exchange(data.hex())
    while line[0].isdigit():
        line = exchange(adapter.answer(line))
    if line != "pass\n":
        raise AssertionError("\n" + line.replace("\t", "\n"))


atheris.Setup(sys.argv, check)
atheris.Fuzz()
