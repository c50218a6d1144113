"""Distant adapters, broken ones and several at once: in counts of round trips, never in time."""

import json
import unittest

from support import CommandTest, unruly

FEW = ["--only", "msg.frame", "--skip", "*/fixed-*", "--shrink-time", "600"]


class Pace(CommandTest):
    def findings(self, options, habits):
        self.check(["run", *options, "--json", "r.json", "--", *unruly(*habits)], 1)
        report = json.loads((self.folder / "r.json").read_text())
        return [(f["rule"], f["cases"], f["when"], f["effect"]) for f in report["findings"]]

    def count(self, sign):
        return (self.folder / sign).stat().st_size

    def test_a_distant_adapter_gets_batches_and_the_same_finding(self):
        near = self.findings(FEW, ["wrong=c3a9*"])
        self.assertEqual(self.findings(FEW, ["wrong=c3a9*", "distant", "buffers"]), near)
        self.assertLess(self.count("batches"), 300)

    def test_a_crash_in_a_large_batch_is_blamed_on_its_case(self):
        cases = self.frames(*["61"] * 900, "63", *["62"] * 900)
        words = ["run", *cases, "--", *unruly("dies=63", "distant", "buffers")]
        self.check([*words[:1], "--shrink-time", "0", *words[1:]], 1, "mine/900", "1 failed")
        self.assertLess(self.count("batches"), 100)

    def test_batches_go_on_after_hangs(self):
        cases = self.frames("63", "61", "63", "61", "63", *["61"] * 2000)
        options = [*cases, "--timeout", "2", "--shrink-time", "0"]
        self.check(["run", *options, "--", *unruly("hangs=63", "distant")], 1, "3 failed")
        self.assertLess(self.count("batches"), 200)

    def test_one_that_dies_on_every_request_is_one_finding(self):
        ((_, _, when, _),) = self.findings([], ["dies-over=-1", "counts-starts"])
        self.assertEqual(when, "on every request that was sent")
        self.assertLessEqual(self.count("starts"), 30)

    def test_jobs_change_no_finding_and_no_pin(self):
        habits = ["wrong=c3a9*", "dies=3a3a3a3a3a3a3a3a*", "counts-starts"]
        lists = []
        for jobs in ("1", "3"):
            update = ["--jobs", jobs, "--known-failures", jobs, "--update-known-failures"]
            self.check(["run", *FEW, *update, "--", *unruly(*habits)], 0)
            lists.append((self.folder / jobs).read_text())
        self.assertEqual(*lists)
        self.assertEqual(*(self.findings([*FEW, "--jobs", n], habits[:1]) for n in "13"))


if __name__ == "__main__":
    unittest.main()
