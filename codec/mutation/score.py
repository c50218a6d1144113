"""Scores the golden vectors and the whole test suite against mutants of the codec.

Exits with 1 unless the survivors are exactly those of codec/mutation/survivors.txt.
"""

import argparse
import hashlib
import json
import sys
import time
from collections import Counter
from pathlib import Path

from mutation import survivors
from mutation.mutants import NOT_MUTATED, Mutant, codec_files, mutants_of
from mutation.suite import INVALID, STAGES, SURVIVED, Fate, Suite, processor_time
from mutation.workshop import COPY, HOME, planted

JOURNAL = HOME / "journal.jsonl"
FATES = HOME / "fates.tsv"


def digest(mutant: Mutant) -> str:
    return hashlib.sha256(mutant.apply((COPY / mutant.file).read_text()).encode()).hexdigest()


def find_fates(suite: Suite, mutants: list[Mutant], *, resume: bool) -> dict[Mutant, Fate]:
    """With `resume`, trusts the journal on mutants that fell to the vectors or did not compile."""
    lines = JOURNAL.read_text().splitlines() if resume and JOURNAL.exists() else []
    settled = {key: Fate(*fate) for key, fate in map(json.loads, lines)}
    fates = {}
    with JOURNAL.open("a" if resume else "w", buffering=1) as journal:
        for mutant in mutants:
            key = digest(mutant)
            fate = settled.get(key)
            if fate is None:
                with planted(mutant):
                    fate = suite.fate_of(mutant)
                if fate.stage in (INVALID.stage, STAGES[0]):
                    print(json.dumps([key, fate]), file=journal)
            fates[mutant] = fate
            if len(fates) % 100 == 0:
                print(f"{len(fates)} of {len(mutants)} mutants", file=sys.stderr)
    return fates


def print_scores(fates: list[Fate]) -> None:
    counts = Counter(fates)
    valid = len(fates) - counts[INVALID]
    print(f"{valid} mutants compile, and {counts[INVALID]} do not.\n")
    print(f"{'killed by':12}{'failure':>9}{'crash':>7}{'hang':>6}{'so far':>8}{'score':>8}")
    killed = 0
    for stage in STAGES:
        failure, crash, hang = (counts[Fate(stage, how)] for how in ("failure", "crash", "hang"))
        killed += failure + crash + hang
        print(f"{stage:12}{failure:9}{crash:7}{hang:6}{killed:8}{killed / max(valid, 1):8.1%}")


def check_survivors(fates: dict[Mutant, Fate], listed: dict[survivors.Name, str]) -> bool:
    alive = [mutant.name for mutant, fate in fates.items() if fate == SURVIVED]
    print(f"\n{len(alive)} survive.")
    for heading, count in Counter(listed[name] for name in alive if name in listed).items():
        print(f"{count:5}  {heading}")
    complaints = {
        "Kill these survivors, or give their reasons in": [n for n in alive if n not in listed],
        "These are killed or gone, so remove them from": [n for n in listed if n not in alive],
    }
    for complaint, names in complaints.items():
        if names:
            print(f"\n{complaint} {survivors.LIST}:\n{survivors.entries(names)}")
    return not any(complaints.values())


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/mutate", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FILE", help="such as decimal.h; default: all")
    parser.add_argument(
        "--resume", action="store_true", help="skip mutants that the vectors killed in earlier runs"
    )
    options = parser.parse_args()
    files = {file.name: file for file in codec_files(Path()) if file.name not in NOT_MUTATED}
    names = [Path(name).name for name in options.names]
    for name in names:
        if name not in files:
            parser.error(f"{name!r} is none of {', '.join(files)}")
    listed = {name: why for name, why in survivors.load().items() if not names or name[0] in names}

    suite = Suite()
    start = processor_time() + time.process_time()
    chosen = [file for name, file in files.items() if not names or name in names]
    mutants = [mutant for file in chosen for mutant in mutants_of(COPY, file)]
    fates = find_fates(suite, mutants, resume=options.resume)
    minutes = (processor_time() + time.process_time() - start) / 60
    rows = ([f"{m.file}:{m.line}", *fate, *m.name[1:]] for m, fate in fates.items())
    FATES.write_text("".join("\t".join(row) + "\n" for row in rows))

    print(f"{suite.vector_count} vectors; {minutes:.1f} minutes of processor time after the build.")
    print_scores(list(fates.values()))
    return 0 if check_survivors(fates, listed) else 1


if __name__ == "__main__":
    sys.exit(main())
