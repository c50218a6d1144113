"""A Wirecheck adapter. Check it with: wirecheck run -- python3 adapter.py

To connect an operation, replace its TODO with a call to your code, and add its name to
OPERATIONS. To refuse an input, raise RejectError. Any other exception fails the case.
Standard output is for replies, so log to standard error.
Your package must be importable from here: `pip install -e .` does that.
"""

import sys
from typing import NamedTuple

NAME = "my-python-port"
OPERATIONS = "msg.frame"  # Separated by spaces.

Headers = list[tuple[str, bytes]]


class Message(NamedTuple):
    seq: int
    height: int
    sender: bytes  # The field `from`.
    topic: bytes
    kind: bytes
    ref: bytes
    body: bytes


class Carried(NamedTuple):
    """A message on a line or in a file. An absent or hidden number is None."""

    key: bytes
    payload: bytes
    time: int | None = None  # Since 1970: seconds on a line, milliseconds in a file.
    sequence: int | None = None
    shard: int | None = None
    nanoseconds: int | None = None  # Only from line_read.


class RejectError(Exception):
    """The implementation refuses this input."""


def rs_seal(pipe: bool, payload: bytes, headers: Headers) -> bytes:
    # TODO: return the record.
    raise NotImplementedError("rs.seal")


def rs_open(record: bytes) -> tuple[bytes, Headers]:
    # TODO: return the payload and the headers.
    raise NotImplementedError("rs.open")


def rs_deliver(seq: int, record: bytes) -> tuple[bytes, Headers]:
    # TODO: return the payload and the headers.
    raise NotImplementedError("rs.deliver")


def msg_frame(value: bytes) -> bytes:
    # An example: call your own code instead.
    return b"%d:%b" % (len(value), value)


def msg_unframe(data: bytes) -> tuple[bytes, bytes]:
    # TODO: return the value and the rest, or reject.
    raise NotImplementedError("msg.unframe")


def msg_encode(message: Message) -> bytes:
    # TODO: return the bytes.
    raise NotImplementedError("msg.encode")


def msg_decode(data: bytes) -> Message:
    # TODO: return the message, or reject.
    raise NotImplementedError("msg.decode")


def msg_validate(message: Message) -> None:
    # TODO: raise RejectError("why") if it is invalid.
    raise NotImplementedError("msg.validate")


def relay_encode(author: bytes, session: bytes, message: Message) -> bytes:
    # TODO: return the bytes.
    raise NotImplementedError("relay.encode")


def relay_decode(data: bytes) -> tuple[bytes, bytes, Message]:
    # TODO: return author, session, message, or reject.
    raise NotImplementedError("relay.decode")


def line_read(data: bytes) -> list[Carried]:
    # TODO: return the messages.
    raise NotImplementedError("line.read")


def line_write(messages: list[Carried]) -> bytes:
    # TODO: return the bytes, without refused messages.
    raise NotImplementedError("line.write")


def file_read(data: bytes) -> tuple[str, list[Carried]]:
    # TODO: return "whole" or "damaged", and the messages.
    raise NotImplementedError("file.read")


def file_write(interval: int, ended: bool, messages: list[Carried]) -> bytes:
    # TODO: return the bytes, without refused messages.
    raise NotImplementedError("file.write")


# The rest speaks the protocol, and needs no change.


def from_hex(token: str) -> bytes:
    return b"" if token == "-" else bytes.fromhex(token)


def to_hex(*values: bytes) -> list[str]:
    return [value.hex() or "-" for value in values]


def parse_message(seq: str, height: str, *fields: str) -> Message:
    return Message(int(seq), int(height), *map(from_hex, fields))


def message_fields(message: Message) -> list[str]:
    return [str(message.seq), str(message.height), *to_hex(*message[2:])]


def opened_fields(payload: bytes, headers: Headers) -> list[str]:
    return to_hex(
        payload, *(part for name, value in headers for part in (name.encode(), value))
    )


def parse_carried(args: tuple[str, ...], width: int) -> list[Carried]:
    messages = []
    for start in range(0, len(args), width):
        key, *numbers, payload = args[start : start + width]
        *place, time = (None if number == "-" else int(number) for number in numbers)
        messages.append(Carried(from_hex(key), from_hex(payload), time, *place))
    return messages


def carried_fields(messages: list[Carried], line: bool) -> list[str]:
    fields = []
    for m in messages:
        numbers = [m.sequence, m.shard, m.time] + ([m.nanoseconds] if line else [])
        fields += to_hex(m.key) + ["-" if n is None else str(n) for n in numbers]
        fields += to_hex(m.payload)
    return fields


def perform(operation: str, *args: str) -> list[str]:
    if operation == "hello":
        if args != ("1",):
            raise RejectError("this adapter speaks version 1")
        return [NAME, OPERATIONS, "large-requests"]
    if operation == "rs.seal":
        payload, *parts = map(from_hex, args[1:])
        headers = [
            (name.decode(), value) for name, value in zip(parts[::2], parts[1::2])
        ]
        return to_hex(rs_seal(args[0] == "pipe", payload, headers))
    if operation == "rs.open":
        return opened_fields(*rs_open(from_hex(args[0])))
    if operation == "rs.deliver":
        return opened_fields(*rs_deliver(int(args[0]), from_hex(args[1])))
    if operation == "msg.frame":
        return to_hex(msg_frame(from_hex(args[0])))
    if operation == "msg.unframe":
        return to_hex(*msg_unframe(from_hex(args[0])))
    if operation == "msg.encode":
        return to_hex(msg_encode(parse_message(*args)))
    if operation == "msg.decode":
        return message_fields(msg_decode(from_hex(args[0])))
    if operation == "msg.validate":
        msg_validate(parse_message("0", "0", *args))
        return []
    if operation == "relay.encode":
        return to_hex(
            relay_encode(from_hex(args[0]), from_hex(args[1]), parse_message(*args[2:]))
        )
    if operation == "relay.decode":
        author, session, message = relay_decode(from_hex(args[0]))
        return to_hex(author, session) + message_fields(message)
    if operation == "line.read":
        return carried_fields(line_read(from_hex(args[0])), line=True)
    if operation == "line.write":
        return to_hex(line_write(parse_carried(args, 3)))
    if operation == "file.read":
        state, messages = file_read(from_hex(args[0]))
        return [state, *carried_fields(messages, line=False)]
    if operation == "file.write":
        return to_hex(
            file_write(int(args[0]), args[1] == "ended", parse_carried(args[2:], 5))
        )
    raise ValueError(f"unknown operation {operation}")


def answer(line: str) -> str:
    request_id, *request = line.split()
    try:
        reply = " ".join(["ok", *perform(*request)])
    except RejectError as reason:
        reply = f"reject {reason}"
    except Exception as error:  # noqa: BLE001 (each one fails its case)
        reply = f"error {type(error).__name__}: {error}"
    # Escaping keeps an exception's text on one line, and printable in any locale.
    return f"{request_id} {reply.encode('unicode_escape').decode()}"


def main() -> None:
    for line in sys.stdin:
        print(answer(line), flush=True)


if __name__ == "__main__":
    main()
