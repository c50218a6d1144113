"""Runs the example port as an adapter, with some mutants applied.

Mutants combine when their "replaces" lists have nothing in common. Even then a sweeping mistake
can hide a narrow one: nothing shows how a port trims if it envelopes every message.
"""

import argparse
import hashlib
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from operations import get_layer_operations
from port import adapter, offer_only
from registry import MUTANTS

MUTANT = Path(__file__)


def load_mutants(names=None):
    """With `names`, only the files that declare them, since an adapter may be started often."""
    definitions = [f"def {name.replace('-', '_')}(" for name in names or []]
    for path in sorted(MUTANT.with_name("topics").glob("*.py")):
        text = path.read_text(encoding="utf-8")
        if not names or any(definition in text for definition in definitions):
            import_module(f"topics.{path.stem}")
    return MUTANTS


def run_example(name, example, timeout=None):
    """Sends the requests to a mutant. Gives its exit status, its output and its errors."""
    requests = "".join(f"{n} {' '.join(tokens)}\n" for n, tokens in enumerate(example))
    command = [sys.executable, MUTANT, name]
    result = subprocess.run(command, input=requests.encode(), capture_output=True, timeout=timeout)
    return result.returncode, result.stdout, result.stderr


def record_answers(path):
    """Appends a digest of each request, and of its answer without any text for people."""
    answer = adapter.answer

    def digest(tokens):
        return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:24]

    def recording(operation, arguments):
        tokens = answer(operation, arguments)
        meaning = tokens if tokens[0] == "ok" else tokens[:1]
        with open(path, "a") as record:
            print(json.dumps([digest([operation, *arguments]), digest(meaning)]), file=record)
        return tokens

    adapter.answer = recording


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("names", nargs="?", metavar="NAME[,NAME...]")
    choice.add_argument("--list", action="store_true", help="print one JSON object per mutant")
    parser.add_argument("--offer", metavar="OPERATION[,OPERATION...]", help="offer only these")
    parser.add_argument("--record", metavar="FILE", help="append a digest of each answer")
    options = parser.parse_args()
    mutants = load_mutants(options.names and options.names.split(","))
    if options.list:
        for mutant in mutants.values():
            print(json.dumps(mutant.listing()))
        return
    names = options.names.split(",")
    for name in names:
        if name not in mutants:
            parser.error(f"no mutant is named {name!r}; see --list")
        mutants[name].apply()
    if options.offer:
        offer_only(*options.offer.split(","))
    else:
        offer_only(*get_layer_operations(mutants[name] for name in names))
    if options.record:
        record_answers(options.record)
    adapter.main()


if __name__ == "__main__":
    main()
