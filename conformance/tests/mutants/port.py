"""The modules of the example port, which lives outside the import path."""

import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "adapters" / "python"))

adapter = import_module("adapter")
msg = import_module("msg")
pipe_line = import_module("pipe_line")
rs = import_module("rs")
stream_file = import_module("stream_file")


def offer_only(*operations):
    adapter.OPERATIONS = {name: adapter.OPERATIONS[name] for name in operations}
