"""Whatever an adapter does, the runner ends, says why, and leaves nothing running."""

import re
import subprocess
import time
import unittest

from support import REFERENCE, WIRECHECK, CommandTest, is_alive, unruly

FRAMES = ["run", "--only", "msg.frame", "--timeout", "1", "--shrink-time", "0", "--"]
LAYOUT = ["run", "--only", "msg.frame.layout", "--timeout", "1", "--"]


def says(line):
    return ["run", "--", "sh", "-c", f"read hello; echo '{line}'"]


class Hello(CommandTest):
    def test_no_valid_hello_is_status_2(self):
        self.check(["run", "--", "./absent"], 2, 'cannot start "./absent"')
        self.check(["run", "--", "python3 adapter.py"], 2, "separate words")
        self.check(["run", "--", "sh", "-c", "echo why >&2; exit 7"], 2, "status 7", "| why")
        self.check(says("hi"), 2, 'its first line was "hi"')
        self.check(says("0 reject"), 2, "must speak version 1")
        self.check(says("0 ok name"), 2, "at least one operation")
        self.check(says("0 ok msg.frame msg.unframe"), 2, "needs a name")
        self.check(says("0 ok name msg.frob"), 2, 'unknown operation "msg.frob"')

    def test_a_launchers_noise_fails_nothing(self):
        for before, after in [
            (r"\033[0m\033[0m", r"\033[0m\033[0m"),
            (r"\n> port@1.0.0 adapter\n> node adapter.js\n\n", r"Done in 0.5s.\n"),
            (r"\357\273\277", ""),
            (r"tests: 10 ok\nStarting...", ""),
        ]:
            with self.subTest(before):
                launcher = ["sh", "-c", f"printf '{before}'; \"$@\"; printf '{after}'", "sh"]
                self.check([*LAYOUT, *launcher, *REFERENCE], 0)
                self.check([*LAYOUT, *launcher, *unruly("dies=61")], 1, "1 finding")
        twice = ["sh", "-c", '"$@"; echo 1 ok 61', "sh"]
        self.check([*LAYOUT, *twice, *REFERENCE], 1, "protocol.stdout")

    def test_never_flushing_is_named(self):
        self.check([*LAYOUT, *unruly("never-flushes")], 2, "flush standard output")
        self.check([*LAYOUT, *unruly("never-flushes", "hello-flushes")], 1, "flush standard output")


class Faults(CommandTest):
    def assert_all_dead(self, sign):
        pids = (self.folder / sign).read_text().split()
        self.assertTrue(pids)
        self.assertEqual([pid for pid in pids if is_alive(pid)], [])

    def test_a_crash_is_blamed_on_its_case_although_replies_were_buffered(self):
        words = ["run", "--only", "msg.frame.*", "--", *unruly("buffers", "dies=c3a9")]
        self.check(words, 1, "request  1 msg.frame c3a9", "status 3", "last words", ", 1 failed")

    def test_skipping_cases_by_id_counts_each_other_case_once(self):
        words = ["run", "--only", "msg.frame", "--skip", "*/fixed-*", "--shrink-time", "0"]
        for number in range(0, 2000, 3):
            words += ["--skip", f"msg.frame/generated-1-{number}"]
        total = re.search(r"[\d,]+ cases:", self.check([*words, "--", *unruly()], 0))[0]
        self.check([*words, "--", *unruly("buffers", "dies=c3a9*")], 1, total)

    def test_so_is_a_hang(self):
        words = ["run", "--only", "msg.frame.*", "--timeout", "1", "--shrink-time", "0", "--"]
        self.check([*words, *unruly("buffers", "hangs=c3a9")], 1, "hang", "1 msg.frame c3a9\n")
        self.assert_all_dead("hanging")

    def test_a_slow_adapter_that_buffers_has_not_hung(self):
        words = ["fuzz", "--cases", "120", "--timeout", "1", "--", *unruly("buffers", "slow")]
        self.check(words, 0, "120 right")

    def test_a_slow_start_excuses_no_hang(self):
        cases = self.frames(*["61"] * 40, "", "62", *["61"] * 5)
        words = ["run", *cases, "--timeout", "1", "--shrink-time", "0", "--"]
        self.check([*words, *unruly("slow-start", "hangs-after-empty=62")], 1, "mine/41, after 1")

    def test_the_runners_own_children_are_left_alone(self):
        words = ["bash", "-c", '"$@" > >(sleep 0.3; cat)', "-", WIRECHECK, *LAYOUT, *unruly()]
        self.assertIn("PASS", subprocess.check_output(words, text=True))

    def test_hundreds_of_hangs_cost_a_few_timeouts(self):
        output = self.check([*FRAMES, *unruly("hangs=61*")], 1, "gave up")
        self.assertGreater(int(re.search(r"([\d,]+) failed \(", output)[1].replace(",", "")), 500)
        self.assertLess(len((self.folder / "hanging").read_text().split()), 8)

    def test_one_pause_fails_one_case(self):
        self.check([*FRAMES, *unruly("pauses-once=61")], 1, "flaky", ", 1 failed")

    def test_giving_up_spares_what_the_fault_does_not_touch(self):
        output = self.check([*FRAMES, *unruly("dies-over=300")], 1, "gave up")
        self.assertRegex(output, r"\n[\d,]+ cases: 4,9\d\d right")

    def test_a_killed_runner_leaves_no_adapter(self):
        with self.start("run", "--timeout", "600", "--", *unruly("hangs=61")) as runner:
            sign = self.folder / "hanging"
            while not (sign.exists() and sign.read_text()):
                time.sleep(0.01)
            runner.kill()
        deadline = time.monotonic() + 30
        while is_alive(sign.read_text().strip()) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assert_all_dead("hanging")

    def test_an_early_exit_fails(self):
        self.check([*FRAMES, *unruly("exits-after=3")], 1, "status 3", "gave up")

    def test_so_does_one_that_cannot_be_started_again(self):
        once = ["sh", "-c", 'mkdir lock && exec "$@"', "sh", *unruly("dies=c3a9")]
        self.check([*FRAMES, *once], 1, "could not be started again", "File exists")

    def test_endless_output_is_cut_off(self):
        self.check([*LAYOUT, *unruly("endless-line=61")], 1, "over 32 MiB")
        self.check([*LAYOUT, *unruly("endless-log=61")], 1, "no reply within", "protocol.stdout")

    def test_a_flood_on_standard_error_is_the_adapters_own_business(self):
        self.check(["run", "--only", "msg.frame.layout", "--", *unruly("floods=61")], 0)

    def test_logs_on_standard_output_are_one_failure_and_hide_no_other(self):
        habits = unruly("logs=*", "wrong=61")
        self.check([*LAYOUT, *habits], 1, "2 findings", "belong on standard error", "debug")

    def test_broken_replies_name_the_protocols_rule(self):
        self.check([*FRAMES, *unruly("garbles=61")], 1, "protocol.reply", "not hex")
        self.check([*LAYOUT, *unruly("fails-at-exit")], 1, "protocol.exit", "status 4")
        words = ["fuzz", "--seed", "1", "--cases", "3000", "--timeout", "1", "--shrink-time", "0"]
        self.check([*words, "--", *unruly("skips=c3a9*")], 1, "protocol.order")

    def test_nothing_that_it_says_reaches_the_terminal_raw(self):
        habits = unruly("dies=61", "throws=c3a9", "logs=3a*")
        output = self.check(["run", "--only", "msg.frame.*", "--", *habits], 1, r"\x1b[2J")
        self.assertRegex(output, r"\A[ -~\n]*\Z")
        self.assertNotIn("::error", output)
        self.assertNotIn("##[", output)

    def test_children_that_hold_the_pipes_are_ended(self):
        self.check([*LAYOUT, *unruly("child")], 0)
        self.check([*LAYOUT, *unruly("child", "dies=61")], 1, "status 3")
        self.assert_all_dead("children")

    def test_ctrl_c_ends_them_too_and_is_never_a_pass(self):
        words = ["run", "--timeout", "600", "--", *unruly("child", "hangs=61")]
        self.interrupt(words, "hanging", 2, "INTERRUPTED")
        self.assert_all_dead("children")
        self.assert_all_dead("hanging")


if __name__ == "__main__":
    unittest.main()
