"""The example port behind a string API. Its argument says what becomes of other bytes."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "../../adapters/python"))
import adapter

HABIT = sys.argv[1]
answer_in_bytes = adapter.answer


def as_text(tokens, numbers):
    def repaired(token):
        return bytes.fromhex(token).decode(errors="replace").encode().hex()

    is_word = ("-", "file", "pipe").__contains__
    return [t if i in numbers or is_word(t) else repaired(t) for i, t in enumerate(tokens)]


def answer(operation, arguments):
    if operation == "hello":
        return ["ok", "text-port", "rs.seal rs.open msg.frame msg.unframe msg.encode msg.validate"]
    text = as_text(arguments, (0, 1) if operation == "msg.encode" else ())
    status, *fields = answer_in_bytes(operation, text)
    results = as_text(fields, ()) if status == "ok" else fields
    if HABIT == "alters" or (text, results) == (list(arguments), fields):
        return [status, *results]
    return ["reject" if HABIT == "refuses" else "error", "not UTF-8"]


adapter.answer = answer
adapter.main()
