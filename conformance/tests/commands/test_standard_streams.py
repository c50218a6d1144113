"""A closed or full standard stream changes no exit status."""

import subprocess
import unittest

from support import REFERENCE, WIRECHECK, CommandTest

PASSING_RUN = ["run", "--only", "msg.frame.layout", "--", *REFERENCE]


class StandardStreams(CommandTest):
    def get_status(self, arguments, redirection):
        command = ["sh", "-c", f'"$@" {redirection}', "sh", WIRECHECK, *arguments]
        return subprocess.run(command, capture_output=True, check=False).returncode

    def test_run_passes_with_any_stream_closed(self):
        for redirection in ("<&-", ">&-", "2>&-", "<&- >&- 2>&-"):
            with self.subTest(redirection):
                self.assertEqual(self.get_status(PASSING_RUN, redirection), 0)

    def test_a_message_that_cannot_be_written_keeps_the_status(self):
        for redirection in ("2>&-", "2>/dev/full"):
            for arguments, status in ([], 2), (["run"], 2), (["encode", ""], 0):
                with self.subTest(redirection, arguments=arguments):
                    self.assertEqual(self.get_status(arguments, redirection), status)

    def test_a_closed_input_is_not_an_empty_one(self):
        self.assertEqual(self.get_status(["inspect", "--as", "lines", "-"], "<&-"), 2)


if __name__ == "__main__":
    unittest.main()
