"""Checks the findings, hints and warnings that the runner reports for the mutants.

It takes a sample. With WIRECHECK_FULL=1 it takes them all, and prints the shares that
docs/develop/diagnosis.md gives.
"""

import sys
import unittest

from expected import (
    COMBINATIONS,
    FULL,
    ORDER_DEPENDENT,
    PARTIAL,
    PAST_MAX_SIZE,
    SAMPLE,
    get_hints,
)
from mutant import load_mutants, run_example
from port import adapter
from runner import map_in_parallel, run_affected, run_command

# Most faults need only the first few.
FUZZ_CASES = (4_000, 150_000, 1_000_000)
# For the ports that are right: the golden vectors show every tolerance.
PART = [] if FULL else ["--skip", "*/fixed-*", "--skip", "*/cycle-*"]


def run_alone(name):
    return run_affected("run", name)


def fuzz_mutant(name):
    for cases in FUZZ_CASES:
        report = run_affected("fuzz", name, "--seed", "2", "--cases", str(cases))
        if report["findings"]:
            break
    return report


def select_mutants(kind):
    names = [name for name, mutant in load_mutants().items() if mutant.kind == kind]
    return names if FULL else [name for name in names if name in SAMPLE]


def get_reported_hints(report):
    return {finding["diagnosis"] for finding in report["findings"]} - {None}


def makes_mistake(name, hint):
    """Whether it goes wrong as a mutant with that hint does, on that mutant's example."""
    return any(
        run_example(name, other.example) == run_example(other.name, other.example)
        for other in load_mutants().values()
        if hint in get_hints(other.name)
    )


def print_share(what, results):
    if FULL:
        print(f"\n{what}: {sum(results)} of {len(results)}", file=sys.stderr)


class FaultyTest(unittest.TestCase):
    def check_nearest_passing(self, name, request_line, has_tolerated_replies):
        """The mutant must answer it with the fields of the unmodified port, in any order."""
        if request_line is not None:
            _, operation, *arguments = request_line.split()
            expected = adapter.answer(operation, arguments)
            _, *actual = run_example(name, [[operation, *arguments]])[1].decode().split()
            # A rejection's text is free, and so are the fields of a tolerated reply.
            length = 1 if expected[0] != "ok" or has_tolerated_replies else None
            self.assertCountEqual(actual[:length], expected[:length], request_line[:200])

    def test_run_gives_one_finding_with_the_right_hint(self):
        for kind in ("common", "rare"):
            found = map_in_parallel(run_alone, select_mutants(kind))
            print_share(f"{kind}, caught by run", [bool(r["findings"]) for r in found.values()])
            print_share(f"{kind}, one finding", [len(r["findings"]) == 1 for r in found.values()])
            print_share(f"{kind}, named", [bool(get_reported_hints(r)) for r in found.values()])
            examples = [f["example"] or {} for r in found.values() for f in r["findings"]]
            has_passing = [bool(example.get("nearest_passing")) for example in examples]
            print_share(f"{kind}, with a request that passes", has_passing)
            self.assertGreater(sum(has_passing), len(has_passing) / 2)
            for name, report in found.items():
                with self.subTest(name):
                    self.assertEqual(report["exit_status"], 1)
                    self.assertEqual(get_reported_hints(report), get_hints(name))
                    self.assertEqual([f["rule"] for f in report["findings"]][1:], [])
                    if example := report["findings"][0]["example"]:
                        self.assertFalse(example["flaky"])
                        self.assertEqual(len(example["after"]), 1 if name in ORDER_DEPENDENT else 0)
                        self.check_nearest_passing(
                            name, example["nearest_passing"], bool(report["warnings"])
                        )

    def test_fuzz_catches_each_and_names_only_mistakes_that_it_makes(self):
        """A short search can meet just a part of a mistake, as BigInt's taking "" for 0."""
        for kind in ("common", "rare"):
            found = map_in_parallel(
                fuzz_mutant, [name for name in select_mutants(kind) if name not in PAST_MAX_SIZE]
            )
            print_share(f"{kind}, caught by fuzz", [bool(r["findings"]) for r in found.values()])
            for name, report in found.items():
                with self.subTest(name):
                    self.assertEqual(report["exit_status"], 1)
                    for hint in get_reported_hints(report) - get_hints(name):
                        self.assertTrue(makes_mistake(name, hint), hint)

    def test_a_hint_for_another_mistake_would_be_noticed(self):
        self.assertTrue(makes_mistake("number-bigint", "number-empty-is-zero"))
        self.assertFalse(makes_mistake("number-bigint", "number-underscores"))

    def test_fuzz_is_spared_only_what_its_cases_cannot_hold(self):
        for name in PAST_MAX_SIZE:
            hex_digits = len("".join(load_mutants()[name].example[-1]))
            self.assertGreater(hex_digits // 2, 2**21, name)

    def test_mistakes_together_are_told_apart(self):
        chosen = COMBINATIONS if FULL else COMBINATIONS[:1]
        for names, report in map_in_parallel(
            lambda names: run_command("run", names.split()), chosen
        ).items():
            with self.subTest(names):
                hints = get_hints(*names.split())
                unnamed = [name for name in names.split() if not get_hints(name)]
                # Where two mistakes meet in the example, what is measured fits neither hint.
                self.assertLessEqual(get_reported_hints(report), hints)
                self.assertLessEqual(len(hints - get_reported_hints(report)), 1)
                self.assertEqual(len(report["findings"]), len(hints) + len(unnamed))

    def test_one_operation_is_enough_for_a_hint(self):
        for name, operation in PARTIAL if FULL else PARTIAL[:2]:
            with self.subTest(name):
                report = run_command("run", [name], offer=operation)
                self.assertEqual({f["diagnosis"] for f in report["findings"]}, get_hints(name))


class CorrectTest(unittest.TestCase):
    def runs(self, kind, *options):
        return map_in_parallel(
            lambda name: run_affected("run", name, *PART, *options), select_mutants(kind)
        ).items()

    def test_tolerated_ones_warn_and_pass(self):
        for name, report in self.runs("tolerated"):
            with self.subTest(name):
                self.assertEqual(report["exit_status"], 0)
                self.assertEqual([warning["tolerance"] for warning in report["warnings"]], [name])

    def test_tolerated_ones_fail_when_strict(self):
        for name, report in self.runs("tolerated", "--strict"):
            with self.subTest(name):
                self.assertEqual(report["exit_status"], 1)
                self.assertEqual([f["denied_tolerance"] for f in report["findings"]], [name])

    def test_equivalent_ones_pass_without_a_warning(self):
        for name, report in self.runs("equivalent"):
            with self.subTest(name):
                self.assertEqual((report["exit_status"], report["warnings"]), (0, []))


if __name__ == "__main__":
    unittest.main()
