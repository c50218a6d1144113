"""Checks that `run` fails on every faulty mutant but the listed survivors."""

import sys
import unittest

from expected import SURVIVORS
from killing_cases import find_all_killing_options, get_faulty_mutants, read_table
from mutant import load_mutants
from operations import get_affected_operations


class KillTest(unittest.TestCase):
    def test_every_mutant_is_killed(self):
        found, table = find_all_killing_options(), read_table()
        if stale := [name for name in found if found[name] != table.get(name)]:
            print("Run killing_cases.py to speed this test up for:", *stale, file=sys.stderr)
        self.assertEqual({name for name in found if found[name] is None}, SURVIVORS)

    def test_the_example_of_every_faulty_mutant_uses_an_affected_operation(self):
        mutants = load_mutants()
        for name in get_faulty_mutants():
            if (mutant := mutants[name]).example:
                self.assertIn(mutant.example[-1][0], get_affected_operations(mutant), name)

    def test_a_mutant_affects_only_the_operations_that_call_its_target(self):
        mutant = load_mutants()["topic-unchecked"]
        self.assertEqual(get_affected_operations(mutant), ["msg.validate"])


if __name__ == "__main__":
    unittest.main()
