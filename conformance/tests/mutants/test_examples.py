"""Checks that each mutant really departs from the port, on the example that it declares."""

import subprocess
import unittest
from unittest import mock

from expected import FULL, HANGS, SAMPLE
from mutant import load_mutants, run_example
from operations import get_layer_operations
from port import adapter


def outcome_in_port(example):
    replies = (adapter.answer(operation, arguments) for operation, *arguments in example)
    return 0, "".join(f"{n} {' '.join(tokens)}\n" for n, tokens in enumerate(replies)).encode(), b""


class ExampleTest(unittest.TestCase):
    def test_each_mutant_departs_from_the_port(self):
        for name, mutant in load_mutants().items():
            if mutant.example and name != HANGS and (FULL or name in SAMPLE):
                with self.subTest(name):
                    outcome = run_example(name, mutant.example)
                    offered = {
                        name: adapter.OPERATIONS[name] for name in get_layer_operations([mutant])
                    }
                    with mock.patch.object(adapter, "OPERATIONS", offered):
                        self.assertNotEqual(outcome, outcome_in_port(mutant.example))
                    # A slip in the mutant itself would also make it depart.
                    self.assertNotRegex(b"".join(outcome[1:]), rb"Traceback|(Type|Name)Error")

    def test_hang_never_replies(self):
        with self.assertRaises(subprocess.TimeoutExpired):
            run_example(HANGS, load_mutants()[HANGS].example, timeout=1)

    def test_buffering_changes_no_reply(self):
        example = [["msg.frame", "61" * size] for size in (1, 100_000, 2)]
        self.assertEqual(run_example("buffered-replies", example), outcome_in_port(example))


if __name__ == "__main__":
    unittest.main()
