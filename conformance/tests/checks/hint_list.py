"""Notices a lost caption at once, where the quick test of the mutants takes only a sample."""

import re
import unittest
from pathlib import Path

from expected import get_hints
from mutant import load_mutants

CONFORMANCE = Path(__file__).resolve().parents[2]


class HintListTest(unittest.TestCase):
    def test_the_hints_are_those_expected(self):
        captions = (CONFORMANCE / "diagnosis/captions.txt").read_text(encoding="utf-8")
        present = set(re.findall(r"^([\w-]+): ", captions, re.MULTILINE))
        faulty = [v.name for v in load_mutants().values() if v.kind in ("common", "rare")]
        self.assertEqual(present, get_hints(*faulty))


if __name__ == "__main__":
    unittest.main()
