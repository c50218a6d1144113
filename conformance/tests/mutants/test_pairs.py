"""Lists the failures of one mutant, adds a second, and expects the gate to notice.

It takes a sample of the pairs, and all of them with WIRECHECK_FULL=1.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from expected import FULL, VECTORS_ONLY
from mutant import MUTANT, load_mutants

# No list can hold these, which break the protocol.
UNLISTABLE = {"logs-to-stdout", "fails-at-end-of-input"}


def seeded_pairs():
    """Sixty mutants with five second_mutants each. Most are from one file, and so fail alike."""
    rng = random.Random(1)
    faulty = [v for v in load_mutants().values() if v.kind in ("common", "rare")]
    for first in rng.sample([v for v in faulty if v.name not in UNLISTABLE], 60):
        others = [v for v in faulty if not v.patches.keys() & first.patches.keys()]
        near = [v for v in others if v.module_name == first.module_name]
        second_mutants = rng.sample(near, min(3, len(near)))
        second_mutants += rng.sample(
            [v for v in others if v not in second_mutants], 5 - len(second_mutants)
        )
        yield first.name, [mutant.name for mutant in second_mutants]


def gate(directory, names, *options, record=None):
    words = [os.environ["WIRECHECK"], "run", "--strict", "--shrink-time", "0", "--timeout", "5"]
    words += ["--known-failures", Path(directory, "known.txt"), *options]
    adapter = [sys.executable, MUTANT, names, *(["--record", record] if record else [])]
    return subprocess.run([*words, "--", *adapter], stdout=subprocess.DEVNULL).returncode


def answers(directory, names):
    """What the port first said to each request, as the adapter itself recorded it."""
    path = Path(directory, names)
    gate(directory, names, record=path)
    return dict(json.loads(line) for line in reversed(path.read_text().splitlines()))


def find_undetected_pairs(first, second_mutants):
    with tempfile.TemporaryDirectory() as directory:
        parts = (VECTORS_ONLY, [])
        if any(
            gate(directory, first, *options) for options in (["--update-known-failures"], *parts)
        ):
            return [f"{first} is not green by itself"]
        missed = []
        for second in second_mutants:
            if any(gate(directory, f"{first},{second}", *part) == 1 for part in parts):
                continue
            before, after = answers(directory, first), answers(directory, f"{first},{second}")
            print(f"{first} hides {second}", file=sys.stderr)
            if any(after.get(request, answer) != answer for request, answer in before.items()):
                missed.append(f"{first} then {second}")
        return missed


class PairsTest(unittest.TestCase):
    def test_the_gate_fails_whenever_an_answer_changes(self):
        pairs = list(seeded_pairs())
        self.assertEqual(sum(len(second_mutants) for _, second_mutants in pairs), 300)
        chosen = (
            pairs if FULL else [(first, second_mutants[:1]) for first, second_mutants in pairs[:1]]
        )
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            missed = [
                pair
                for some in pool.map(find_undetected_pairs, *zip(*chosen, strict=True))
                for pair in some
            ]
        self.assertEqual(missed, [])

    def test_shuffled_headers_stay_green(self):
        # Wrong whatever the order: in what is opened, in a block, in its size and in its base64.
        names = "trim-python,colon-in-name-unchecked,size-in-utf16,base64-mime,headers-shuffled"
        only = [] if FULL else ["--shard", "1/16"]
        with tempfile.TemporaryDirectory() as directory:
            self.assertEqual(gate(directory, names, "--update-known-failures", *only), 0)
            self.assertEqual({gate(directory, names, *only) for _ in range(20 if FULL else 3)}, {0})


if __name__ == "__main__":
    unittest.main()
