"""`oracle`, from the side of a fuzz target."""

import json
import subprocess
import unittest

from support import WIRECHECK, CommandTest

HELLO = "0 ok port msg.frame"


def spelled(value):
    return (b"\0msg.frame |" + value).hex()


def frame(request):
    value = bytes.fromhex(request.split()[2].strip("-"))
    return "1 ok " + (b"%d:%b" % (len(value), value)).hex()


class Oracle(CommandTest):
    def start_oracle(self, *options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.oracle = subprocess.Popen([WIRECHECK, "oracle", *options], text=True, **pipes)
        self.addCleanup(self.oracle.__exit__, None, None, None)

    def exchange(self, line):
        print(line, file=self.oracle.stdin, flush=True)
        return self.oracle.stdout.readline().rstrip("\n")

    def outcome(self, data, answer=frame, hello=HELLO):
        line = self.exchange(data)
        while line[0].isdigit():
            line = self.exchange(hello if line == "0 hello 1" else answer(line))
        return line.replace("\t", "\n")

    def test_it_explains_a_failure_and_goes_on(self):
        def faulty(request):
            return "1 error \x1b[2J" if "7e7e" in request else frame(request)

        self.start_oracle()
        self.assertEqual(self.outcome(""), "pass")
        report = self.outcome(spelled(b"before ~~ after"), faulty)
        self.assertRegex(report, r'(?s)at its smallest.*when .*"~~".*\\x1b\[2J')
        vectors = json.loads(report[report.index("\n{") :])["vectors"]
        self.assertEqual(vectors[0]["input"], {"value": "7e7e"})
        self.assertEqual(self.outcome(spelled(b"a")), "pass")

    def test_it_takes_a_policy(self):
        self.start_oracle("--allow", "text-only")
        self.assertEqual(self.outcome(spelled(b"\xff"), lambda _: "1 reject"), "pass")
        self.assertIn("breaks", self.outcome(spelled(b"a"), lambda _: "1 reject"))

    def test_a_target_that_is_set_up_wrongly_is_told_why(self):
        self.start_oracle()
        self.assertIn("must be in hex", self.outcome("zz"))
        self.assertIn("must answer hello", self.outcome("00", hello="what?"))
        self.assertIn("unknown operation", self.outcome("00", hello="0 ok port msg.fame"))
        self.start_oracle("--constants", "absent.go")
        self.assertIn("cannot read absent.go", self.outcome("00"))

    def test_the_request_that_ends_the_target_is_kept(self):
        self.start_oracle()
        _, errors = self.oracle.communicate(f"{spelled(b'boom')}\n{HELLO}\n")
        self.assertIn('"value": "626f6f6d"', errors)
        self.assertIn("the target ended", errors)
        self.assertEqual(self.oracle.returncode, 1)


if __name__ == "__main__":
    unittest.main()
