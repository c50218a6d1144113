"""Real runs of the command in $WIRECHECK, each made once, with every report."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from hostile_adapter import HOSTILE, WORDY

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
WIRECHECK = os.environ["WIRECHECK"]
REFERENCE = [WIRECHECK, "adapter"]
HOSTILE_ADAPTER = [sys.executable, HERE / "hostile_adapter.py"]
FAULTS = "numbers-double,split-drops-tail,leading-zeros"
FAULTY = [sys.executable, HERE.parent / "mutants/mutant.py", FAULTS]
SOME_VECTORS = ["--only", "msg.number.*", "--only", "rs.open.rs1-block", "--only", "rs.seal.bare"]
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


class Run:
    def __init__(self, name, command, *arguments, interrupt=False):
        self.name = name
        self.html, self.markdown, self.junit, self.json, self.save = paths = [
            FOLDER / f"{name}.{kind}" for kind in ("html", "markdown", "junit", "json", "save")
        ]
        options = [word for path in paths for word in (f"--{path.suffix[1:]}", path)]
        words = [WIRECHECK, command, *options, *arguments]
        with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
            if interrupt:
                process.stdout.readline()  # The seed, which comes once signals are caught.
                (FOLDER / "started").read_bytes()
                process.send_signal(signal.SIGINT)
            self.terminal = process.stdout.read()
        self.status = process.returncode
        self.report = json.loads(self.json.read_text())


@cache
def passing():
    return Run("passing", "run", "--", *REFERENCE)


@cache
def failing():
    return Run("failing", "run", *SOME_VECTORS, "--", *FAULTY)


@cache
def known():
    options = ["--known-failures", FOLDER / "known.txt", "--update-known-failures"]
    return Run("known", "run", *SOME_VECTORS, *options, "--", *FAULTY)


@cache
def stale():
    path = FOLDER / "stale.txt"
    path.write_text("rs.seal.bare/gone flaky\n")
    return Run("stale", "run", *SOME_VECTORS, "--known-failures", path, "--", *REFERENCE)


@cache
def fuzzed():
    return Run("fuzzed", "fuzz", "--seed", str(2**64 - 1), "--cases", "2000", "--", *FAULTY)


@cache
def interrupted():
    # The pipe opens once a request has followed hello, so the search has begun.
    os.mkfifo(FOLDER / "started")
    script = 'read -r _; echo 0 ok idle msg.frame; read -r _; : >"$0"; exec cat >/dev/null'
    adapter = ["sh", "-c", script, FOLDER / "started"]
    return Run("interrupted", "fuzz", "--time", "60", "--", *adapter, interrupt=True)


@cache
def hostile():
    """Also has hostile text in a vector file, in two paths and on the command line."""
    stem = os.fsdecode(WORDY.replace(b"/", b"") + b"\n# evil")
    vector = {
        "id": "rs.seal.bare/mine",
        "rule": "rs.seal.bare",
        "catches": WORDY.decode("latin-1") + "\n# evil",
        "operation": "rs.seal",
        "input": {"medium": "file", "payload": HOSTILE.hex(), "headers": []},
        "expect": {"record": HOSTILE.hex()},
    }
    vectors, listed = FOLDER / f"{stem}.json", FOLDER / f"{stem}.txt"
    vectors.write_text(json.dumps({"format": 1, "vectors": [vector]}))
    listed.write_text("rs.seal.bare/gone flaky\n")
    options = ["--vectors", vectors, "--known-failures", listed, "--shrink-time", "0"]
    rules = ("rs.open.once", "msg.frame.layout", "msg.length.canonical", "msg.number.value")
    for case in (vector["id"], *rules):
        options += ["--only", case]
    return Run("hostile", "run", *options, "--", *HOSTILE_ADAPTER, os.fsdecode(WORDY))


def party(name, command):
    return f"{name}={shlex.join(map(str, command))}"


@cache
def interop():
    return Run("interop", "interop", "--only", "msg.number.value", party("faulty", FAULTY))


@cache
def hostile_interop():
    name = os.fsdecode(HOSTILE.replace(b"=", b""))
    cases = ["--only", "rs.seal.lookalike", "--only", "msg.frame.layout"]
    return Run("hostile-interop", "interop", *cases, party(name, HOSTILE_ADAPTER))


def hostile_runs():
    return [hostile(), hostile_interop()]


def all_runs():
    others = (passing, failing, known, stale, fuzzed, interrupted, interop)
    return [run() for run in others] + hostile_runs()
