"""No output contains a secret from the adapter's command or from the environment."""

import os
import shlex
import unittest
from unittest import mock

from support import CommandTest, unruly

SECRETS = ["argument-9f3a", "option-7b1c", "url-5d2e", "inherited-3e8f"]
REPORTS = ["html", "markdown", "junit", "json", "save"]
OPTIONS = [word for report in REPORTS for word in (f"--{report}", f"report.{report}")]


def wrap_adapter(command):
    """The wrapper prints every secret, without its name, to standard error."""
    script = 'echo "$API_TOKEN $1 $2 $DEPLOY_KEY" >&2; shift 2; "$@"; exit 1'
    secrets = ["--password", SECRETS[1], f"amqp://user:{SECRETS[2]}@localhost"]
    return ["env", f"API_TOKEN={SECRETS[0]}", "sh", "-c", script, *secrets, *command]


class Secrets(CommandTest):
    def assert_masked(self, arguments, status):
        with mock.patch.dict(os.environ, DEPLOY_KEY=SECRETS[3]):
            outputs = [self.check(arguments, status, "***")]
        outputs += [path.read_text() for path in self.folder.glob("report.*")]
        self.assertEqual(len(outputs), 1 if status == 2 else 1 + len(REPORTS))
        for output in outputs:
            for secret in SECRETS:
                self.assertNotIn(secret, output)

    def test_run(self):
        (self.folder / "known.txt").touch()
        options = [*OPTIONS, "--known-failures", "known.txt", "--only", "msg.frame.*"]
        self.assert_masked(["run", *options, "--", *wrap_adapter(unruly("dies=61"))], 1)

    def test_interop(self):
        command = shlex.join(wrap_adapter(unruly("dies=61")))
        self.assert_masked(["interop", *OPTIONS, "--only", "msg.frame.*", f"port={command}"], 1)

    def test_an_adapter_that_does_not_start(self):
        self.assert_masked(["run", "--", *wrap_adapter(["false"])], 2)


if __name__ == "__main__":
    unittest.main()
