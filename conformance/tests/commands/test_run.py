"""Verdicts, options and bad usage."""

import json
import os
import pty
import shlex
import subprocess
import sys
import unittest

from support import HERE, REFERENCE, WIRECHECK, CommandTest, make_mutant_command, unruly

PORT = [sys.executable, "-B", HERE / "../../adapters/python/adapter.py"]
PLUS_SIGN = make_mutant_command("plus-sign")


def row(output, label):
    lines = [line.strip() for line in output.splitlines()]
    return next(line for line in lines if line.startswith(label + " "))[len(label) :].strip()


class Verdicts(CommandTest):
    def test_the_example_port_conforms(self):
        self.check(["run", "--strict", "--", *PORT], 0, "PASS python-example conforms")

    def test_a_failure_shows_how_to_repeat_it(self):
        output = self.check(["run", "--", *unruly("wrong=c3a9*")], 1, "FAIL", "^")
        self.assertIn("not offered, so not checked: rs.seal", output)
        again = self.check(shlex.split(row(output, "rerun"))[1:], 1, "1 case: 0 right, 1 failed")
        self.assertEqual(row(again, "fails"), row(output, "fails"))
        pasted = row(output, "request") + "\n"
        reply = subprocess.check_output(unruly("wrong=c3a9*"), input=pasted, text=True)
        self.assertRegex(reply, r"^1 ok \w+21\b")

    def test_crashes_come_first(self):
        output = self.check(["run", "--", *unruly("wrong=61", "throws=393a*")], 1)
        self.assertTrue(output.startswith("1. crash"), output)

    def test_the_worst_harm_heads_a_finding(self):
        words = ["run", *self.frames("61", "6262"), "--", *unruly("zero-pads=61", "wrong=6262")]
        output = self.check(words, 1, "1. lost data msg.frame.layout", "1 msg.frame 6262\n")
        self.assertNotIn("wrong answer msg.frame.layout (2", output)

    def test_skip_leaves_cases_out_and_says_so(self):
        cases = self.frames("61", "62")
        words = ["run", *cases, "--skip", "mine/1", "--", *unruly("wrong=62")]
        self.check(words, 0, "1 case:", "conforms on the selected cases (skipped: mine/1)")
        fuzz = ["fuzz", "--seed", "1", "--cases", "100", "--skip", "msg.unframe", "--skip", "rs.*"]
        fuzz += ["--skip", "msg.frame/generated-1-7"]
        self.check([*fuzz, "--", *unruly("throws=3a*", "frames-only")], 1, "99 cases:")
        self.check(
            ["interop", "--skip", "rs.*", "a=" + shlex.join(REFERENCE)], 0, "skipped: 'rs.*'"
        )

    def test_a_tolerated_answer_warns_unless_denied(self):
        only = ["run", "--only", "msg.length.canonical"]
        self.check([*only, "--", *PLUS_SIGN], 0, "warning plus-sign")
        self.check([*only, "--strict", "--", *PLUS_SIGN], 1, "denied plus-sign")
        self.check([*only, "--deny", "plus-sign", "--", *PLUS_SIGN], 1, "denied plus-sign")
        self.check([*only, "--deny", "leading-zeros", "--", *PLUS_SIGN], 0)
        self.check([*only, "--strict", "--allow", "plus-sign", "--", *PLUS_SIGN], 0)

    def test_an_expected_operation_must_be_offered(self):
        expect = ["run", "--only", "msg.frame", "--operations", "msg.frame,msg.unframe", "--"]
        self.check([*expect, *unruly()], 0)
        self.check([*expect, *unruly("frames-only")], 1, "hello does not list msg.unframe")

    def test_the_window_changes_no_verdict(self):
        def outcome(window):
            habits = unruly("buffers", "dies=61", "wrong=3a*")
            words = ["run", "--only", "msg.frame", "--window", window, "--json", "r.json"]
            self.check([*words, "--", *habits], 1)
            return json.loads((self.folder / "r.json").read_text())["counts"]

        self.assertEqual(outcome(1), outcome(500))

    def test_colour_only_on_a_terminal_that_wants_it(self):
        def on_terminal(**variables):
            ours, theirs = pty.openpty()
            words = [WIRECHECK, "run", "--only", "msg.frame.layout", "--", *REFERENCE]
            subprocess.run(words, stdout=theirs, env={**os.environ, **variables}, check=True)
            os.close(theirs)
            with open(ours, "rb", buffering=0) as terminal:
                return terminal.read(4096)

        self.assertIn(b"\x1b[", on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\x1b[", on_terminal(NO_COLOR="1"))


class Usage(CommandTest):
    def test_bad_usage_is_named(self):
        for options, message in [
            (["--only", "nothing"], '--only "nothing" selects no case'),
            (["--only", "rs.*", "--only", "typo"], '--only "typo" selects no case'),
            (["--allow", "anything"], "anything not in"),
            (["--allow", "plus-sign", "--deny", "plus-sign"], "both allowed and denied"),
            (["--timeout", "nan"], "--timeout takes a number"),
            (["--window", "-1"], "--window takes a number"),
            (["--shard", "3/2"], "--shard takes I/N"),
            (["--vectors", "absent.json"], "cannot read absent.json"),
            (["--save", "absent/found.json"], "cannot write absent/found.json"),
            (["--json", "a", "--junit", "./a"], "would overwrite"),
            (["--vectors", ".", "--json", "mine.json"], "would overwrite"),
            (["--update-known-failures"], "requires --known-failures"),
            (["--stricter"], 'unknown option "--stricter"'),
            (["--timout", "5"], 'unknown option "--timout"'),
            (["--skip", "--strict"], '--skip "--strict" matches no case'),
        ]:
            with self.subTest(options):
                self.check(["run", *options, "--", *REFERENCE], 2, message)
        self.check(["run"], 2, "command is required")
        self.check([], 2, "wirecheck [OPTIONS]")

    def test_the_help_keeps_each_example_on_its_line(self):
        self.check(
            ["run", "--help"], 0, "\n  wirecheck run -- python3 adapter.py\n  wirecheck run "
        )

    def test_the_adapters_own_options_are_left_alone(self):
        script = 'test "$*" = "--strict -- [a,b]  x" && exec "$0" adapter'
        words = ["sh", "-c", script, WIRECHECK, "--strict", "--", "[a,b]", "", "x"]
        self.check(["run", "--only", "msg.frame.layout", "--", *words], 0)

    def test_explain_knows_rules_tolerances_and_cases(self):
        self.check(["explain", "RS.seal.rs2"], 0, "required", "rs.seal.rs2/")
        self.check(["explain", "plus-sign"], 0, "msg.length.canonical")
        self.check(["explain", "rs.seal.rs2/name-only-space"], 0, '"rs2:', "00 00 00 01 20")
        self.check(["explain", "msg.decode/generated-1-2"], 0, "1 msg.decode ")
        self.check(["explain", "pipe-white"], 2, "rs.seal.pipe-whitespace")

    def test_a_rule_stands_alone_and_is_short(self):
        self.check(["explain", "rs.open.trim"], 0, "  whitespace: ", "  irregular entry: ")
        self.check(["explain", "rs.seal.rs1"], 0, "  line-safe: ", "  whitespace: ")
        self.check(["explain", "rs.seal.block-limit"], 0, "no request can show")
        self.assertLess(len(self.check(["explain", "rs.seal.layout"], 0)), 4000)


if __name__ == "__main__":
    unittest.main()
