"""Known failures, from the first list to an empty one."""

import json
import re
import shlex
import shutil
import unittest

from support import HERE, REFERENCE, CommandTest, make_mutant_command, unruly

GATE = ["run", "--known-failures", "known.txt", "--shrink-time", "0"]
UPDATE = [*GATE, "--update-known-failures"]
WRONG = "wrong=c3a9*"
STORED = HERE / "../stored/0.1.0"


class GateTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.list = self.folder / "known.txt"

    def gate(self, habits, status, *expected, options=()):
        return self.check([*GATE, *options, "--", *unruly(*habits)], status, *expected)

    def update(self, *habits, options=(), expected=()):
        self.check([*UPDATE, *options, "--", *unruly(*habits)], 0, "wrote known.txt", *expected)
        return self.list.read_text()


class Exactness(GateTest):
    def test_only_what_is_listed_is_excused(self):
        text = self.update(WRONG)
        self.assertIn("operations msg.frame msg.unframe\n", text)
        self.assertRegex(text, r"\ngenerated msg.frame.bytes msg.unframe \d+ =\S+\n")
        self.gate([WRONG], 0, "0 fixed, 0 new, 0 changed", "no failure but the known ones")
        self.gate([WRONG, "garbles=61"], 1, "protocol.reply")
        self.gate(["throws=c3a9*"], 1, "crash")
        self.gate([WRONG, "frames-only"], 1, "hello does not list msg.unframe")
        self.assertEqual(self.update(WRONG), text)

    def test_a_regression_under_a_listed_rule_is_shown_alone(self):
        gate = ["run", "--known-failures", "known.txt", "--only", "rs.open", "--json", "r.json"]
        self.check([*gate, "--update-known-failures", "--", *make_mutant_command("trim-python")], 0)
        output = self.check(
            [*gate, "--", *make_mutant_command("trim-python,block-decoded-in-chunks")], 1
        )
        self.assertNotIn("U+001C", output)
        findings = json.loads((self.folder / "r.json").read_text())["findings"]
        new = [finding["example"] for finding in findings if not finding["known"]]
        self.assertEqual(len(new), 1)
        self.check(["run", "--only", new[0]["case"], "--", *make_mutant_command("trim-python")], 0)

    def test_a_listed_case_must_fail_as_it_did(self):
        self.update(WRONG)
        self.gate(["empties=c3a9*"], 1, " 0 new", "listed as failing in another way", "1 finding")

    def test_a_malformed_reply_is_pinned_too(self):
        cases = self.frames("61")
        self.update("garbles=61", options=cases)
        self.gate(["garbles=61"], 0, options=cases)
        self.gate(["garbles=61", "wrong=61"], 1, "1 changed", options=cases)

    def test_what_an_adapter_says_is_not_pinned(self):
        habits = ["throws=c3a9*", "rejects=3a3a*"]
        self.update(*habits)
        self.gate(habits, 0)

    def test_a_fixed_entry_fails_until_it_is_removed(self):
        self.update(WRONG)
        self.gate([], 1, "now passes", "out of date")
        self.gate([], 0, options=["--only", "msg.frame.layout"])
        self.assertTrue(self.update().endswith("\noperations msg.frame msg.unframe\n"))

    def test_an_entry_that_matches_nothing_or_has_no_pin_fails(self):
        self.list.write_text(self.update() + "msg.frame.layout/typo =reject\nmsg.*\ngenerated *\n")
        self.gate([], 1, "known.txt:5: msg.frame.layout/typo matches no case")
        self.gate([WRONG], 1, "does not conform", "msg.* has no pin", "generated * has no pin")

    def test_a_flaky_entry_may_pass_or_fail(self):
        self.list.write_text(re.sub(r"(?m)^(\w.* =\S+)$", r"\1 flaky", self.update(WRONG)))
        text = self.list.read_text()
        self.gate([], 0)
        self.gate(["empties=c3a9*"], 0, "its flaky entries excused")
        self.gate(["throws=c3a9*"], 1, "crash")
        self.gate([WRONG, "garbles=61"], 1, "protocol.reply")
        self.assertEqual(self.update().count(" flaky ="), text.count(" flaky\n"))

    def test_other_options_or_another_release_are_named_once(self):
        text = self.update(WRONG, options=["--strict"])
        self.assertEqual(len(self.gate([WRONG], 2, "written with --strict").splitlines()), 3)
        self.gate([WRONG], 0, options=["--deny", "plus-sign", "--strict"])
        self.list.write_text(re.sub(r"release \S+", "release 9.9", text))
        self.gate([WRONG], 2, "written by Wirecheck 9.9", options=["--strict"])
        self.assertEqual(self.update(WRONG, options=["--strict"], expected=[" 0 added"]), text)

    def test_vectors_that_were_not_loaded_are_named_and_kept(self):
        text = self.update("wrong=7a7a7a79", options=self.frames("7a7a7a79"))
        self.gate([], 2, "written with --vectors")
        self.assertEqual(self.update(), text)

    def test_fuzz_excuses_the_causes_that_are_listed(self):
        self.update(WRONG)
        fuzz = ["fuzz", "--known-failures", "known.txt", "--seed", "5", "--cases", "3000"]
        fuzz += ["--only", "msg.frame", "--shrink-time", "600"]
        self.check([*fuzz, "--", *unruly(WRONG)], 0)
        # This one breaks the same rule, with another effect.
        self.check([*fuzz, "--", *unruly(WRONG, "empties=3a*")], 1, "in another way")
        # This one gives each listed case the same wrong answer, and others too.
        self.check([*fuzz, "--", *unruly("wrong=a9*")], 1, " 0 changed")
        self.check([*fuzz, "--", *unruly("throws=c3a9*")], 1)
        self.check([*fuzz, "--update-known-failures", "--", *unruly("throws=c3a9*")], 0)
        self.check([*fuzz, "--", *unruly("throws=c3a9*")], 0)

    def test_fuzz_does_not_excuse_a_new_bug_that_has_the_hint_of_a_listed_one(self):
        options = ["--known-failures", "known.txt", "--only", "msg.unframe"]
        listed = unruly("strips-from-length=5f")
        self.check(["run", *options, "--update-known-failures", "--", *listed], 0)
        fuzz = ["fuzz", *options, "--seed", "7", "--cases", "100000", "--max-size", "64"]
        self.check([*fuzz, "--shrink-time", "0", "--", *listed], 0)
        regressed = unruly("strips-from-length=5f,2573")
        self.check(["run", *options, "--", *regressed], 0)
        self.check([*fuzz, "--", *regressed], 1, "%s")

    def test_a_missing_list_is_an_error(self):
        self.gate([], 2, "known.txt does not exist")


class CrashesAndHangs(GateTest):
    def test_it_works_for_a_port_that_still_crashes_in_every_shard(self):
        habits = ["buffers", "dies=c3a9c3a9c3a9c3a9*", "wrong=3a3a*"]
        self.assertIn("died", self.update(*habits))
        self.gate(habits, 0)
        for shard in ("1/3", "2/3", "3/3"):
            self.gate(habits, 0, options=["--shard", shard])

    def test_a_known_crash_hides_no_new_one_beside_it(self):
        cases = self.frames(*["61"] * 40, "", "62", "61", "63", "61")
        self.update("dies=63", options=cases)
        self.gate(["dies=63"], 0, options=cases)
        self.gate(["dies=63", "aborts-after-empty=62"], 1, "1 new", options=cases)

    def test_a_crash_that_becomes_a_hang_fails_and_hides_nothing(self):
        cases = [*self.frames("63", *["61"] * 9, "62"), "--timeout", "1"]
        self.update("dies=63", options=cases)
        self.gate(["hangs=63", "wrong=62"], 1, "1 new, 1 changed", options=cases)

    def test_deaths_on_large_cases_hide_no_small_one(self):
        self.update("dies-over=20000")
        self.gate(["dies-over=20000"], 0)
        self.gate(["dies-over=20000", "wrong=7171*"], 1, " 0 changed")

    def test_known_hangs_hide_no_case_and_cost_one_timeout(self):
        cases = [*self.frames(*["6363", "61"] * 8, "636362", "62"), "--timeout", "3"]
        self.assertEqual(self.update("hangs=6363", options=cases).count("=hung"), 2)
        self.gate(["hangs=6363"], 0, "kept 7 cases", options=cases)
        self.gate(["hangs=6363", "wrong=62*"], 1, "2 new", options=cases)

    def test_a_case_that_was_not_sent_is_excused_only_by_name(self):
        cases = self.frames(*["63"] * 30)
        self.list.write_text(self.update(options=cases) + "mine/* flaky\n")
        self.gate(["dies=63"], 1, "gave up on 20", options=cases)


class Updating(GateTest):
    def test_it_tells_what_it_adds_from_what_it_removes(self):
        cases = self.frames("61", "62", "63", "64")
        self.update("wrong=61", "throws=63", "rejects=64", options=cases)
        expected = ["1 added, 1 changed, 1 removed", "mine/0 now passes", "added lost data"]
        self.update("wrong=62", "empties=63", "rejects=64", options=cases, expected=expected)

    def test_comments_survive(self):
        comments = ["# On top.", "# About these.", "# and beside them", "# About a fixed one."]
        lines = "{}\n\n{}\nmsg.frame.bytes/*  {}\n{}\nmsg.frame.layout/*\n"
        self.list.write_text(lines.format(*comments))
        text = self.update(WRONG)
        for comment in comments:
            self.assertEqual(text.count(comment), 1, text)
        self.assertRegex(text, r"# About these.\nmsg.frame.bytes/\S+ =\w+  # and beside them\n")
        self.assertNotIn("*", text)

    def test_it_keeps_what_it_did_not_run(self):
        text = self.update(WRONG)
        self.assertEqual(self.update(WRONG, options=["--only", "msg.unframe"]), text)
        self.check([*UPDATE, "--", *unruly(WRONG, "frames-only")], 1, "protocol.operations")
        self.assertEqual(self.list.read_text(), text)

    def test_shards_at_the_same_time_lose_nothing(self):
        self.update("wrong=3a3a*")
        shards = [
            self.start(*UPDATE, "--shard", f"{shard}/4", "--", *unruly(WRONG, "slow-start"))
            for shard in (1, 2, 3, 4)
        ]
        for shard in shards:
            self.finish(shard, 0, ["wrote known.txt"])
        self.gate([WRONG], 0)

    def test_an_interrupted_run_writes_nothing(self):
        words = [*UPDATE, "--timeout", "600", "--", *unruly("wrong=61", "hangs=c3a9*")]
        self.interrupt(words, "hanging", 2)
        self.assertFalse(self.list.exists())

    def test_a_list_that_cannot_be_written_costs_no_report(self):
        spoil = ["sh", "-c", 'mkdir -p known.txt; exec "$@"', "sh", *unruly(WRONG)]
        self.check(
            [*UPDATE, "--json", "r.json", "--", *spoil], 2, "cannot write known.txt", "cases"
        )
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["exit_status"], 2)


class StoredWithTheFirstRelease(GateTest):
    def test_a_list_names_the_command_that_upgrades_it(self):
        shutil.copy(STORED / "known-failures.txt", self.list)
        with self.list.open("a") as text:
            text.write("# A glob.\nrs.seal.rs1/*-u001?\n")
        before = self.list.read_text()
        words = [*GATE, "--", *make_mutant_command("trim-python,length-overflow-panic")]
        command = self.check(words, 2, "has no pins").splitlines()[-1]
        self.check(shlex.split(command)[1:], 0, " 0 changed")
        self.check(words, 0)
        after = self.list.read_text()
        for kept in re.findall(r"# .*|^\S+/[^*\s]+", before, re.MULTILINE):
            self.assertIn(kept, after)

    def test_a_list_in_format_2_is_migrated_whole(self):
        shutil.copy(STORED / "../0.2.0/known-failures.txt", self.list)
        before = self.list.read_text()
        gate = ["run", "--known-failures", self.list, "--only", "msg.validate"]
        adapter = ["--", *make_mutant_command("topic-allows-slash")]
        self.check([*gate, "--update-known-failures", *adapter], 0, " 0 changed")
        self.check([*gate, *adapter], 0)
        after = self.list.read_text()
        for kept in re.findall(r"# Slashes.*|^\S+/[^*\s]+", before, re.MULTILINE):
            self.assertIn(kept, after)

    def test_saved_vectors_still_load(self):
        words = ["run", "--vectors", STORED / "vectors.json", "--only", "*/found-*", "--"]
        self.check([*words, *make_mutant_command("trim-python")], 1)
        self.check([*words, *REFERENCE], 0)


if __name__ == "__main__":
    unittest.main()
