"""Runs the tests on a mutant, cheapest first, until one fails."""

import math
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mutation import vectors
from mutation.mutants import Mutant
from mutation.workshop import CMAKE, HOME, Workshop

FUZZ_TARGETS = ("model", "msg_decode", "msg_encode", "rs_open", "rs_seal")
STAGES = ("vectors", "unit tests", "corpus", "properties")
# At scale a mutant that is merely slow would count as one that hangs.
UNIT_TEST_OPTIONS = ["--gtest_fail_fast", "--gtest_filter=-*AtScale"]

# A test hangs if it takes this many times the processor time that it takes on the real codec.
# It must stay far above what a merely slow mutant needs, such as one that rehashes for each header.
HANG_FACTOR = 50
SANITIZER_STATUS = 99
SANITIZER_OPTIONS = f"symbolize=0:exitcode={SANITIZER_STATUS}"
ASAN_OPTIONS = "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=4:hard_rss_limit_mb=2000"


class Fate(NamedTuple):
    # The stage that failed, or one of the two below.
    stage: str
    # "failure", "crash" or "hang".
    how: str = ""


SURVIVED = Fate("survived")
INVALID = Fate("invalid")


def processor_time() -> float:
    """Of all the programs that have ended so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Suite:
    def __init__(self) -> None:
        self.workshop = Workshop(["properties_test", *(f"{name}_fuzzer" for name in FUZZ_TARGETS)])
        encoded = vectors.encode_all(Path("vectors"))
        self.vector_count = len(encoded)
        self.input = HOME / "vectors.bin"
        self.input.write_bytes(b"".join(encoded))

        self.limits: list[int] = []
        library = self.workshop.library.build(None)
        assert library
        for stage, program, arguments in self._tests(None):
            assert program
            start = processor_time()
            done = self._run(program, arguments, library, seconds=300)
            if done.returncode != 0:
                sys.stderr.buffer.write(done.stdout[-4000:])
                print(f"The {stage} fail without any mutant: {program}", file=sys.stderr)
                sys.exit(2)
            self.limits.append(math.ceil((processor_time() - start) * HANG_FACTOR + 0.5))

    def fate_of(self, mutant: Mutant) -> Fate:
        """REQUIRES: the mutant is planted."""
        library = self.workshop.library.build(mutant)
        for (stage, program, arguments), seconds in zip(
            self._tests(mutant), self.limits, strict=True
        ):
            if not library or not program:
                return INVALID
            status = self._run(program, arguments, library, seconds).returncode
            if status != 0:
                return Fate(stage, {1: "failure", -signal.SIGXCPU: "hang"}.get(status, "crash"))
        return SURVIVED

    def _tests(self, mutant: Mutant | None) -> Iterator[tuple[str, Path | None, list[str]]]:
        """Builds each program only when its turn comes."""
        yield "vectors", self.workshop.answer_vectors.build(mutant), []
        yield "unit tests", self.workshop.unit_tests.build(mutant), UNIT_TEST_OPTIONS
        for name in FUZZ_TARGETS:
            yield "corpus", CMAKE / f"bin/{name}_fuzzer", [f"corpus/{name}"]
        yield "properties", CMAKE / "bin/properties_test", ["--gtest_fail_fast"]

    def _run(
        self, program: Path, arguments: list[str], library: Path, seconds: int
    ) -> subprocess.CompletedProcess[bytes]:
        environment = {
            "LD_LIBRARY_PATH": str(library.parent),
            "ASAN_OPTIONS": f"{SANITIZER_OPTIONS}:{ASAN_OPTIONS}",
            "UBSAN_OPTIONS": SANITIZER_OPTIONS,
        }
        # Processor time, so that a busy machine does not make a mutant seem to hang.
        with self.input.open("rb") as stdin:
            return subprocess.run(
                ["prlimit", "--core=0", f"--cpu={seconds}:", program, *arguments],
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, **environment},
                check=False,
            )
