"""Builds and runs the programs that are measured. Paths are relative to the project's root."""

import os
import subprocess
import sys
import time
from pathlib import Path

BUILD = Path("build/release")

Command = list[str | Path]

PORT: Command = [sys.executable, "conformance/adapters/python/adapter.py"]


def run(*command: str | Path, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
    """Gives the command's output. If it fails, shows all that it said and exits with status 2."""
    done = subprocess.run(
        command, input=stdin, env={**os.environ, **(env or {})}, capture_output=True, check=False
    )
    if done.returncode != 0:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        print(f"{command[0]} failed with status {done.returncode}", file=sys.stderr)
        sys.exit(2)
    return done.stdout


def build(target: str) -> Path:
    """Builds a CMake target in the release preset, and gives its program."""
    if not (BUILD / "build.ninja").exists():
        run("cmake", "--preset", "release")
    run("cmake", "--build", BUILD, "--target", target)
    return BUILD / "bin" / target


def build_crate(package: str, profile: str = "release") -> Path:
    """Builds a package of conformance/adapters/crate, and gives its program."""
    folder = run("conformance/adapters/crate/build.sh", package, env={"CRATE_PROFILE": profile})
    return Path(folder.decode().strip()) / package


def best_times(commands: list[Command], rounds: int, status: int = 0) -> list[float]:
    """Nanoseconds by the clock, with the commands taking turns and their output discarded."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for index, command in enumerate(commands):
            start = time.perf_counter_ns()
            found = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            best[index] = min(best[index], time.perf_counter_ns() - start)
            if found != status:
                raise subprocess.CalledProcessError(found, command)
    return best
