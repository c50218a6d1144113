"""`--baseline`, which compares the adapter with that of another build."""

import json
import shlex
import unittest

from support import REFERENCE, CommandTest, make_mutant_command, unruly

VALIDATE = ["--only", "msg.validate", "--skip", "*/fixed-*"]


def compare(before, after, *options, command="run"):
    return [command, "--baseline", shlex.join(before), "--json", "r.json", *options, "--", *after]


class BaselineTest(CommandTest):
    def read_report(self):
        return json.loads((self.folder / "r.json").read_text())

    def test_a_failure_of_both_builds_passes_without_a_finding(self):
        port = make_mutant_command("topic-allows-slash")
        self.check(compare(port, port, *VALIDATE), 0, "is no worse than its baseline")
        report = self.read_report()
        self.assertEqual(report["findings"], [])
        self.assertGreater(report["counts"]["known"], 0)
        self.assertIn("known", {vector["result"] for vector in report["vectors"]})

    def test_only_the_regression_is_reported_and_its_rerun_fails(self):
        before = make_mutant_command("topic-allows-slash")
        after = make_mutant_command("topic-allows-slash,zero-is-empty")
        self.check(compare(before, after, *VALIDATE), 1, "is worse than its baseline")
        (finding,) = self.read_report()["findings"]
        self.assertEqual(finding["diagnosis"], "zero-is-empty")
        self.check(shlex.split(finding["example"]["rerun"])[1:], 1)

    def test_fuzz_compares_fresh_cases(self):
        before, after = unruly("wrong=61*"), unruly("wrong=61*", "dies=7e*")
        options = ["--seed", "3", "--cases", "3000", "--max-size", "64", "--shrink-time", "0"]
        self.check(compare(before, before, *options, command="fuzz"), 0)
        self.assertGreater(self.read_report()["counts"]["known"], 0)
        self.check(compare(before, after, *options, command="fuzz"), 1, "crash")

    def test_each_direction_is_counted(self):
        before, after = unruly("wrong=61", "dies=62"), unruly("wrong=62", "dies=63")
        self.check(compare(before, after, *self.frames("61", "62", "63", "64")), 1)
        self.assertEqual(
            self.read_report()["baseline"],
            {"was_run": True, "better": 2, "worse": 1, "changed": 0, "not_offered": 0},
        )

    def test_a_higher_severity_is_a_regression(self):
        self.check(compare(unruly("wrong=61"), unruly("dies=61"), *self.frames("61")), 1, "crash")

    def test_a_changed_wrong_answer_is_only_a_warning(self):
        before, after = map(make_mutant_command, ("frame-counts-utf16", "frame-counts-code-points"))
        self.check(compare(before, after, *self.frames("f09f9880")), 0, "warning", "mine/0")

    def test_a_newly_needed_tolerance_is_a_regression(self):
        port = make_mutant_command("plus-sign")
        only = ["--only", "msg.length.*"]
        self.check(compare(port, port, *only), 0)
        self.check(compare([*port[:-1], "zero-is-empty"], port, *only), 1, "denied plus-sign")

    def test_a_dropped_operation_is_a_regression(self):
        self.check(compare(REFERENCE, unruly(), *self.frames("61")), 1, "does not list rs.seal")

    def test_a_failure_of_a_new_operation_is_no_regression(self):
        after = make_mutant_command("topic-allows-slash")
        self.check(compare(unruly(), after, *VALIDATE), 0, "the baseline does not offer")

    def test_crashes_of_the_baseline_hide_no_regression(self):
        values = [f"7e{number:02x}" for number in range(0x30, 0x50)]
        before, after = unruly("dies=7e*"), unruly("dies=7e*", "wrong=61")
        self.check(compare(before, before, *self.frames(*values, "61")), 0)
        self.check(compare(before, after, *self.frames(*values, "61")), 1, "1 worse")

    def test_the_baseline_gets_no_case_if_every_case_passes(self):
        self.check(compare(unruly("dies=61"), unruly(), *self.frames("61")), 0)
        self.assertFalse(self.read_report()["baseline"]["was_run"])

    def test_bad_usage_is_status_2(self):
        self.check(compare(["false"], unruly()), 2, "--baseline: ")
        self.check(compare([], unruly()), 2, "--baseline needs")
        self.check(compare(unruly(), unruly(), "--known-failures", "k.txt"), 2, "excludes")


if __name__ == "__main__":
    unittest.main()
