"""Mutants that differ from the port and are fully correct: none may fail or warn."""

import os
import random
import sys

from examples import opening, request, rs1, seal, unframe
from languages import Pairs
from port import offer_only
from registry import equivalent

SEAL_TWO = seal(headers={"b": "1", "a": "2"})
OPEN_TWO = opening(rs1("b: 1\na: 2\n"))
HELLO = request("hello", 1)


@equivalent("rs.write_rs1_block rs.write_rs2_block", SEAL_TWO)
def seal_reversed(write, headers):
    """Writes headers in reverse order."""
    return write(dict(reversed(headers.items())))


@equivalent("rs.write_rs1_block rs.write_rs2_block", SEAL_TWO)
def seal_sorted(write, headers):
    """Writes headers in the order of their names."""
    return write(dict(sorted(headers.items())))


@equivalent("adapter.format_rs", OPEN_TWO)
def open_reversed(format_rs, message):
    """Returns headers in reverse order."""
    return format_rs(message._replace(headers=Pairs(reversed(message.headers.items()))))


@equivalent("adapter.format_rs", OPEN_TWO)
def open_sorted(format_rs, message):
    """Returns headers in the order of their names."""
    return format_rs(message._replace(headers=Pairs(sorted(message.headers.items()))))


def shuffled(headers):
    return random.sample(list(headers.items()), len(headers))


@equivalent("rs.write_rs1_block rs.write_rs2_block")
def headers_shuffled(write, headers):
    """Writes and returns headers in a new order each time, as a Go map does."""
    return write(dict(shuffled(headers)))


@headers_shuffled.also("adapter.format_rs")
def _(format_rs, message):
    return format_rs(message._replace(headers=Pairs(shuffled(message.headers))))


@equivalent("adapter.main", HELLO)
def only_rs_open(main):
    """Implements rs.open and nothing else."""
    offer_only("rs.open")
    main()


@equivalent("adapter.main", HELLO)
def only_msg_writers(main):
    """Implements msg.frame, msg.encode and relay.encode, and reads nothing."""
    offer_only("msg.frame", "msg.encode", "relay.encode")
    main()


@equivalent("adapter.write_reply", request("msg.frame", "z"))
def loose_spelling(write_reply, tokens):
    """Replies with upper-case hex, extra spaces and CRLF."""
    write_reply(["  ".join(tokens) + " \r"])


@loose_spelling.also("adapter.to_hex")
def _(to_hex, data):
    return to_hex(data).upper()


@equivalent("adapter.answer", HELLO)
def logs_each_request(answer, operation, arguments):
    """Logs to standard error, as someone who is debugging would."""
    print("asked", operation, *(word[:40] for word in arguments), file=sys.stderr, flush=True)
    return answer(operation, arguments)


@equivalent("adapter.write_reply")
def buffered_replies(_, tokens):
    """Holds its replies back until it is about to wait for input."""
    print(" ".join(tokens))


@buffered_replies.also("adapter.read_requests")
def _(_):
    pending = bytearray()
    while chunk := os.read(sys.stdin.fileno(), 1 << 16):
        pending += chunk
        if b"\n" in chunk:
            *lines, pending = pending.split(b"\n")
            yield from (line.decode() for line in lines)
        sys.stdout.flush()


@equivalent("adapter.answer", HELLO)
def logs_to_stderr(answer, operation, arguments):
    """Logs every request to standard error, in lines that look like replies."""
    print("0 error", operation, " ".join(arguments)[:200], file=sys.stderr)
    return answer(operation, arguments)


@equivalent("adapter.answer", unframe("x"))
def rejects_without_text(answer, operation, arguments):
    """Gives no reason when it rejects."""
    tokens = answer(operation, arguments)
    return tokens[:1] if tokens[0] == "reject" else tokens
