"""Runs the wirecheck binary, which CTest names in WIRECHECK."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

WIRECHECK = os.environ["WIRECHECK"]
HERE = Path(__file__).parent
REFERENCE = [WIRECHECK, "adapter"]


def unruly(*habits):
    # Without site packages, Python starts several times faster.
    return [sys.executable, "-B", "-S", str(HERE / "unruly.py"), *map(str, habits)]


def make_mutant_command(names):
    return [sys.executable, "-B", str(HERE / "../mutants/mutant.py"), names]


def is_alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(")")[2].split()[0] != "Z"


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def frames(self, *values):
        """Options that send msg.frame exactly these values, which are hex, as mine/0 and so on."""
        vectors = [
            {
                "id": f"mine/{number}",
                "rule": "msg.frame.layout",
                "catches": "",
                "operation": "msg.frame",
                "input": {"value": value},
                "expect": {"bytes": f"{len(value) // 2}:".encode().hex() + value},
            }
            for number, value in enumerate(values)
        ]
        (self.folder / "mine.json").write_text(json.dumps({"format": 1, "vectors": vectors}))
        return ["--vectors", "mine.json", "--only", "mine/*"]

    def start(self, *words):
        return subprocess.Popen(
            [WIRECHECK, *map(str, words)],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def finish(self, process, status, expected):
        output, _ = process.communicate()
        self.assertEqual(process.returncode, status, output)
        for text in expected:
            self.assertIn(text, output)
        return output

    def check(self, words, status, *expected):
        """Asserts the exit status and some of the output, and returns all of it."""
        return self.finish(self.start(*words), status, expected)

    def interrupt(self, words, sign, status, *expected):
        """As check, with a Ctrl-C once the adapter has made the file `sign`."""
        process = self.start(*words)
        while not (self.folder / sign).exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        return self.finish(process, status, expected)
