"""Holds what a finding says, and the evidence that it gives, against the mutant itself."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from expected import FULL
from mutant import MUTANT
from runner import map_in_parallel, run_affected, run_command

# A mutant, the rule that heads its finding, and pieces of its `when` and its `effect`.
SAMPLES = [
    ("relay-eats-digits", "relay.digit-body", "body ends in a digit", "rejected"),
    ("seal-cuts-values", "rs.seal.rs1-block", "value has 4,097 bytes or more", "cut to 4,096"),
    (
        "underscore-becomes-hyphen",
        "rs.open.rs1-block",
        'a header name contains "_"',
        '"_" becomes "-"',
    ),
    ("lengths-in-hex", "msg.frame.layout", "has 10 bytes or more", '"a" instead of "10"'),
    (
        "number-printed-into-20-bytes",
        "msg.number.value",
        "has 20 characters or more",
        "cut to 19 characters",
    ),
    (
        "names-compared-by-prefix",
        "rs.seal.rs1-block",
        "name is a prefix of an earlier one",
        "merged",
    ),
    ("bar-throws", "msg.encode.fields", 'contains "|"', "exception"),
    (
        "at-most-1000-headers",
        "rs.open.rs1-block",
        "1,001 headers or more",
        "only 1,000 headers are kept",
    ),
    (
        "base64-url-safe",
        "rs.seal.base64",
        'input contains "+" or "/", there is a block',
        "not base64",
    ),
    ("size-read-from-pool", "rs.open.payload", "with another block size", "undecoded"),
    (
        "bare-records-share-a-map",
        "rs.open.prefix",
        "rs.open with form bare, after an earlier rs.deliver",
        "more headers",
    ),
    (
        "frames-cached-by-text",
        "msg.frame.bytes",
        "after an earlier msg.frame with value",
        "becomes",
    ),
]

# Their conditions are of each kind: text, size, number, count, relation, flaw and word.
CONFIRMED = """
    lengths-in-hex trim-python relay-eats-digits seal-cuts-values underscore-becomes-hyphen
    bar-throws at-most-128-headers names-compared-by-prefix height-32-bits sequence-32-bits
    trailing-ignored lookalike-unchecked size-off-by-one empty-value-lost topic-underscore
    limits-exclusive colon-in-name-unchecked nul-terminated
"""


def confirm(name):
    command = [os.environ["CONFIRM_CONDITIONS"], sys.executable, MUTANT, name]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def wirecheck(*words):
    return subprocess.run([os.environ["WIRECHECK"], *words], capture_output=True, text=True)


class StatementTest(unittest.TestCase):
    def test_the_condition_and_the_effect_are_measured(self):
        samples = SAMPLES if FULL else SAMPLES[:1]
        found = map_in_parallel(
            lambda name: run_affected("run", name), [name for name, *_ in samples]
        )
        for name, rule, when, effect in samples:
            with self.subTest(name):
                (finding,) = found[name]["findings"]
                self.assertEqual(finding["rule"], rule)
                self.assertIn(when, finding["when"])
                self.assertIn(effect, finding["effect"])

    def test_a_short_search_adds_nothing_that_its_example_lacks(self):
        for seed in "234":
            with self.subTest(seed):
                report = run_command("fuzz", ["always-envelope"], "--seed", seed, "--cases", "4000")
                self.assertEqual([f["diagnosis"] for f in report["findings"]], ["always-envelope"])

    def test_fresh_cases_bear_out_both_sides_of_a_condition(self):
        names = CONFIRMED.split()
        for name, lines in map_in_parallel(confirm, names if FULL else names[1:2]).items():
            with self.subTest(name):
                (line,) = lines
                *counts, when = line.split(" ", 4)
                failed, passed, failed_outside, passed_outside = map(int, counts)
                self.assertGreater(min(failed, passed_outside), 0, line)
                # Only as far as it admits to exceptions may there be any.
                shares = re.findall(r"\(([\d,]+) of ([\d,]+) such", when.replace(",", ""))
                least = min((int(some) / int(of) - 0.2 for some, of in shares), default=1)
                self.assertGreaterEqual(failed / (failed + passed), least, line)
                self.assertLessEqual(failed_outside, failed if "other case" in when else 0, line)

    def test_a_hint_stands_over_an_example_that_shows_it(self):
        only = ["--only", "rs.open", "--skip", "*/fixed-*"]
        report = wirecheck("run", *only, "--", sys.executable, MUTANT, "base64-go").stdout
        self.assertRegex(report, r"likely .* accepts CR and LF")
        self.assertRegex(report, r"fails .*record=\"[^\"]*\\[rn]")


class EvidenceTest(unittest.TestCase):
    def test_the_rerun_and_the_saved_vector_of_a_stateful_fault_fail(self):
        adapter = ["--", sys.executable, MUTANT, "bare-records-share-a-map"]
        for shrink_time in ("600", "0"):
            with self.subTest(shrink_time), tempfile.TemporaryDirectory() as directory:
                report, saved = Path(directory, "report.json"), Path(directory, "saved.json")
                options = ["--only", "rs.*", "--shard", "1/8", "--shrink-time", shrink_time]
                wirecheck("run", *options, "--json", report, "--save", saved, *adapter)
                for finding in json.loads(report.read_bytes())["findings"]:
                    self.assertEqual(
                        wirecheck(*shlex.split(finding["example"]["rerun"])[1:]).returncode, 1
                    )
                vectors = json.loads(saved.read_bytes())["vectors"] if saved.exists() else []
                self.assertTrue(vectors or shrink_time == "0")
                for vector in vectors:
                    again = wirecheck("run", "--vectors", saved, "--only", vector["id"], *adapter)
                    self.assertEqual(again.returncode, 1, again.stderr)

    def test_a_wrong_answer_comes_with_what_was_logged_for_it(self):
        adapter = ["--", sys.executable, MUTANT, "frame-counts-code-points,logs-each-request"]
        with tempfile.TemporaryDirectory() as directory:
            report = Path(directory, "report.json")
            shown = wirecheck("run", "--only", "msg.frame.bytes", "--json", report, *adapter).stdout
        request = re.search(r"request +1 (msg.frame \w+)", shown)[1]
        self.assertEqual(re.findall(r"asked (.*)", shown), [request])


class LateTest(unittest.TestCase):
    def test_fuzz_returns_to_a_case_after_65536_calls(self):
        options = ["--seed", "2", "--cases", "200000", "--max-size", "128", "--shrink-time", "0"]
        result = wirecheck("fuzz", *options, "--", sys.executable, MUTANT, "generation-wraps")
        self.assertEqual(result.returncode, 1)


if __name__ == "__main__":
    unittest.main()
