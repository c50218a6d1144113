"""Starts the wirecheck command, which the wheel keeps beside this file."""

import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    # The commands that it prints start with this name.
    name = "wirecheck" if shutil.which("wirecheck") == sys.argv[0] else sys.argv[0]
    os.execv(Path(__file__).parent / "bin" / "wirecheck", [name, *sys.argv[1:]])
