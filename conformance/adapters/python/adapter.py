"""Serves rs.py, msg.py, pipe_line.py and stream_file.py over the adapter protocol."""

import sys
from collections.abc import Callable, Iterable

import msg
import pipe_line
import rs
import stream_file

NAME = "python-example"
VERSION = "1"


# Tokens


def from_hex(token: str) -> bytes:
    return b"" if token == "-" else bytes.fromhex(token)


def to_hex(data: bytes) -> str:
    return data.hex() or "-"


def parse_rs(payload: str, *headers: str) -> rs.Message:
    names = (from_hex(name).decode() for name in headers[0::2])
    values = map(from_hex, headers[1::2])
    return rs.Message(from_hex(payload), dict(zip(names, values, strict=True)))


def format_rs(message: rs.Message) -> list[str]:
    fields = [to_hex(message.payload)]
    for name, value in message.headers.items():
        fields += to_hex(name.encode()), to_hex(value)
    return fields


def parse_msg(seq: str, height: str, *strings: str) -> msg.Message:
    return msg.Message(int(seq), int(height), *map(from_hex, strings))


def format_msg(message: msg.Message) -> list[str]:
    seq, height, *strings = message
    return [str(seq), str(height), *map(to_hex, strings)]


def parse_optional(token: str) -> int | None:
    return None if token == "-" else int(token)


def in_groups(tokens: tuple[str, ...], size: int) -> list[tuple[str, ...]]:
    return [tokens[start : start + size] for start in range(0, len(tokens), size)]


def parse_line_draft(key: str, seconds: str, payload: str) -> pipe_line.Draft:
    return pipe_line.Draft(from_hex(key), parse_optional(seconds), from_hex(payload))


def format_line_message(message: pipe_line.Message) -> list[str]:
    key, sequence, shard, time, payload = message
    numbers = [sequence, shard, *(time or ("-", "-"))]
    return [to_hex(key), *map(str, numbers), to_hex(payload)]


def parse_file_draft(
    key: str, sequence: str, shard: str, time: str, payload: str
) -> stream_file.Draft:
    return stream_file.Draft(
        from_hex(key), parse_optional(sequence), int(shard), parse_optional(time), from_hex(payload)
    )


def format_file_message(message: stream_file.Message) -> list[str]:
    key, *numbers, payload = message
    return [to_hex(key), *map(str, numbers), to_hex(payload)]


# Operations: each takes a request's arguments, and gives the fields after "ok".


def rs_seal(medium: str, *message: str) -> list[str]:
    return [to_hex(rs.seal(medium, parse_rs(*message)))]


def rs_open(record: str) -> list[str]:
    return format_rs(rs.open_record(from_hex(record)))


def rs_deliver(sequence: str, record: str) -> list[str]:
    return format_rs(rs.deliver(int(sequence), from_hex(record)))


def msg_frame(value: str) -> list[str]:
    return [to_hex(msg.frame(from_hex(value)))]


def msg_unframe(data: str) -> list[str]:
    value, rest = msg.unframe(from_hex(data))
    return [to_hex(value), to_hex(rest)]


def msg_encode(*message: str) -> list[str]:
    return [to_hex(msg.encode(parse_msg(*message)))]


def msg_decode(data: str) -> list[str]:
    return format_msg(msg.decode(from_hex(data)))


def msg_validate(*strings: str) -> list[str]:
    msg.validate(parse_msg("0", "0", *strings))
    return []


def relay_encode(author: str, session: str, *message: str) -> list[str]:
    entry = msg.RelayEntry(from_hex(author), from_hex(session), parse_msg(*message))
    return [to_hex(msg.encode_relay(entry))]


def relay_decode(data: str) -> list[str]:
    author, session, message = msg.decode_relay(from_hex(data))
    return [to_hex(author), to_hex(session), *format_msg(message)]


def line_read(data: str) -> list[str]:
    messages = pipe_line.read(from_hex(data))
    return [field for message in messages for field in format_line_message(message)]


def line_write(*messages: str) -> list[str]:
    drafts = [parse_line_draft(*message) for message in in_groups(messages, 3)]
    return [to_hex(pipe_line.write(drafts))]


def file_read(data: str) -> list[str]:
    messages, damage = stream_file.read(from_hex(data))
    fields = [field for message in messages for field in format_file_message(message)]
    return ["damaged" if damage else "whole", *fields]


def file_write(interval: str, end: str, *messages: str) -> list[str]:
    drafts = [parse_file_draft(*message) for message in in_groups(messages, 5)]
    return [to_hex(stream_file.write(int(interval), end == "ended", drafts))]


OPERATIONS: dict[str, Callable[..., list[str]]] = {
    "rs.seal": rs_seal,
    "rs.open": rs_open,
    "rs.deliver": rs_deliver,
    "msg.frame": msg_frame,
    "msg.unframe": msg_unframe,
    "msg.encode": msg_encode,
    "msg.decode": msg_decode,
    "msg.validate": msg_validate,
    "relay.encode": relay_encode,
    "relay.decode": relay_decode,
    "line.read": line_read,
    "line.write": line_write,
    "file.read": file_read,
    "file.write": file_write,
}


# The loop


def answer(operation: str, arguments: list[str]) -> list[str]:
    """Gives the tokens of a reply, without its ID."""
    if operation == "hello":
        return ["ok", NAME, *OPERATIONS] if arguments == [VERSION] else ["reject"]
    try:
        return ["ok", *OPERATIONS[operation](*arguments)]
    except msg.RejectedError as rejection:
        return ["reject", str(rejection)]
    except Exception as error:
        # Any other exception is a fault, and must not pass for a rejection.
        return ["error", ascii(error)]


def read_requests() -> Iterable[str]:
    return sys.stdin


def write_reply(tokens: list[str]) -> None:
    print(" ".join(tokens), flush=True)


def main() -> None:
    for request in read_requests():
        request_id, operation, *arguments = request.split()
        write_reply([request_id, *answer(operation, arguments)])


if __name__ == "__main__":
    main()
