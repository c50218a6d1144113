"""The codec beside the crate. codec/bench/calls.cc defines the calls' names."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from speed.programs import build, build_crate, run
from speed.table import Row, Table, duration

SECONDS = "0.01"  # The least for one measurement.
SIZES = {64: "64 B", 1 << 10: "1 KiB", 64 << 10: "64 KiB", 1 << 20: "1 MiB"}
BODY_SIZES = (32, 256, 2048)
Shapes = Callable[[int], list[str]]

# Left alone, malloc hands large blocks back to the system, and the crate, which allocates more,
# would pay for the page faults.
MALLOC = "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=1073741824"
BEST = {"GLIBC_TUNABLES": MALLOC}
AVX2 = {
    "GLIBC_TUNABLES": MALLOC + ":glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW",
    "SIMDUTF_FORCE_IMPLEMENTATION": "haswell",
}
AVX512_KERNEL = "icelake"


def shapes(size: int, headers: int) -> list[str]:
    return [f"{content}/{size}/{headers}" for content in ("ascii", "unicode", "binary")]


def rs2_shape(size: int) -> str:
    return f"binary/{size}/3-rs2"


def all_shapes(size: int) -> list[str]:
    return [*shapes(size, 0), *shapes(size, 3), *shapes(size, 30), rs2_shape(size)]


@dataclass
class Times:
    """The best nanoseconds so far of each call, with one kernel of simdutf."""

    env: dict[str, str]
    best: dict[str, float] = field(default_factory=dict)
    context: dict[str, str] = field(default_factory=dict)

    def keep(self, call: str, nanoseconds: float) -> None:
        self.best[call] = min(nanoseconds, self.best.get(call, nanoseconds))

    def time_codec(self, program: Path, pattern: str) -> None:
        options = [f"filter=^({pattern})$", f"min_time={SECONDS}", "format=json"]
        report = json.loads(run(program, *(f"--benchmark_{o}" for o in options), env=self.env))
        self.context = report["context"]
        for result in report["benchmarks"]:
            self.keep(result["name"], result["cpu_time"])

    def beside_crate(self, call: str, among: list[str]) -> str:
        """For a call such as "open.owning", on the shape where it compares worst."""
        peer = "crate." + call.partition(".")[0]
        pairs = [(self.best[f"rs.{call}/{shape}"], self.best[f"{peer}/{shape}"]) for shape in among]
        ours, theirs = max(pairs, key=lambda pair: pair[0] / pair[1])
        return f"{duration(ours)}, {theirs / ours:.1f}x"


def time_everything(rounds: int) -> list[Times]:
    codec, sampler, crate = build("codec_bench"), build("codec_samples"), build_crate("crate-bench")
    samples = {shape: run(sampler, shape) for size in SIZES for shape in all_shapes(size)}
    kernels = [Times(BEST)]
    kernels[0].time_codec(codec, "memcpy/32")
    if kernels[0].context["kernel"] == AVX512_KERNEL:
        kernels.append(Times(AVX2))

    for number in range(1, rounds + 1):
        print(f"  round {number} of {rounds}", file=sys.stderr)
        for shape, data in samples.items():
            seal, open_ = map(float, run(crate, SECONDS, stdin=data, env=BEST).split())
            for times in kernels:
                times.time_codec(codec, rf"rs\.(seal|open)(\.owning)?/{shape}")
                times.keep(f"crate.seal/{shape}", seal)
                times.keep(f"crate.open/{shape}", open_)
        kernels[0].time_codec(codec, r"msg\.(en|de)code/.*")
    return kernels


def rs_rows(times: Times, name: str, among: Shapes, calls: str = "seal open") -> list[Row]:
    return [
        [f"`{call}`, {name}", *(times.beside_crate(call, among(size)) for size in SIZES)]
        for call in calls.split()
    ]


def msg_row(times: Times, call: str) -> Row:
    cells = [f"{duration(times.best[f'{call}/{size}'])} at {size} B" for size in BODY_SIZES]
    return [f"`{call}`", *cells, ""]


def measure(rounds: int) -> Table:
    best, *others = time_everything(rounds)

    def texts(size: int) -> list[str]:
        """Without headers they stay bare."""
        return shapes(size, 0)[:2]

    def envelopes(size: int) -> list[str]:
        return [shape for shape in all_shapes(size) if shape not in texts(size)]

    rows = rs_rows(best, "3 headers", lambda size: shapes(size, 3))
    for times in others:
        rows += rs_rows(times, "the same with AVX2", lambda size: shapes(size, 3))
    rows += rs_rows(best, "30 headers", lambda size: shapes(size, 30))
    rows += rs_rows(best, "`rs2`", lambda size: [rs2_shape(size)])
    rows += rs_rows(best, "binary, no headers", lambda size: shapes(size, 0)[2:])
    rows += rs_rows(best, "bare", texts, "seal")
    rows += rs_rows(best, "any envelope", envelopes, "seal.owning open.owning")
    rows += [msg_row(best, call) for call in ("msg.encode", "msg.decode")]
    note = (
        "The time, and how many times the crate's speed that is. Built by {compiler}, with the\n"
        "`{kernel}` kernel of simdutf {simdutf}."
    )
    return Table("The codec", ["Call", *SIZES.values()], rows, note.format_map(best.context))
