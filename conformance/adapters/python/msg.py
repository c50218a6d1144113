"""The msg agent message and its relay entry, as docs/spec/msg.md specifies them."""

import re
from typing import NamedTuple

FIELD_COUNT = 7
SEQ_RANGE = range(2**64)
HEIGHT_RANGE = range(-(2**63), 2**63)
FROM_SIZES = range(1, 64 + 1)
TOPIC_SIZES = range(1, 64 + 1)
KIND_SIZES = range(32 + 1)
REF_SIZES = range(256 + 1)
BODY_SIZES = range(1, 2048 + 1)

# Nothing in range has more than 20 digits, and int() is slow on very long runs.
DECIMAL = re.compile(rb"0|-?[1-9][0-9]{0,19}")
TOPIC = re.compile(rb"[a-z0-9.-]*")


class RejectedError(Exception):
    """The input breaks a rule of the format."""


class Message(NamedTuple):
    seq: int
    height: int
    sender: bytes  # "from" is a keyword.
    topic: bytes
    kind: bytes
    ref: bytes
    body: bytes


class RelayEntry(NamedTuple):
    author: bytes
    session: bytes
    message: Message


# Numbers


def format_decimal(number: int) -> bytes:
    return b"%d" % number


def parse_decimal(text: bytes) -> int:
    # int() alone would accept spaces, underscores, a plus sign and leading zeros.
    if not DECIMAL.fullmatch(text):
        raise RejectedError("not a canonical 64-bit decimal")
    return int(text)


def parse_within(text: bytes, allowed: range, what: str) -> int:
    number = parse_decimal(text)
    if number not in allowed:
        raise RejectedError(f"{what} out of range")
    return number


def parse_length(text: bytes, available: int) -> int:
    return parse_within(text, range(available + 1), "length")


def parse_seq(text: bytes) -> int:
    return parse_within(text, SEQ_RANGE, "seq")


def parse_height(text: bytes) -> int:
    return parse_within(text, HEIGHT_RANGE, "height")


# Frames


def frame(value: bytes) -> bytes:
    return b"%d:%b" % (len(value), value)


def split_length(data: bytes) -> tuple[bytes, bytes]:
    text, colon, rest = data.partition(b":")
    if not colon:
        raise RejectedError("no colon")
    return text, rest


def unframe(data: bytes) -> tuple[bytes, bytes]:
    """Gives the value of the first frame, and the bytes after it."""
    text, rest = split_length(data)
    length = parse_length(text, len(rest))
    return rest[:length], rest[length:]


# Messages


def write_fields(fields: list[bytes]) -> bytes:
    return b"".join(frame(field) for field in fields)


def read_fields(data: bytes) -> list[bytes]:
    fields = []
    for _ in range(FIELD_COUNT):
        field, data = unframe(data)
        fields.append(field)
    check_end(data)
    return fields


def check_end(rest: bytes) -> None:
    if rest:
        raise RejectedError("bytes after the last frame")


def encode(message: Message) -> bytes:
    seq, height, *strings = message
    return write_fields([format_decimal(seq), format_decimal(height), *strings])


def decode(data: bytes) -> Message:
    seq, height, *strings = read_fields(data)
    return Message(parse_seq(seq), parse_height(height), *strings)


# Validation


def check_size(value: bytes, allowed: range, what: str) -> None:
    if len(value) not in allowed:
        raise RejectedError(f"{what} must have {allowed[0]} to {allowed[-1]} bytes")


def check_alphabet(topic: bytes) -> None:
    if not TOPIC.fullmatch(topic):
        raise RejectedError("topic may hold only a-z, 0-9, '.' and '-'")


def validate(message: Message) -> None:
    check_size(message.sender, FROM_SIZES, "from")
    check_size(message.topic, TOPIC_SIZES, "topic")
    check_alphabet(message.topic)
    check_size(message.kind, KIND_SIZES, "kind")
    check_size(message.ref, REF_SIZES, "ref")
    check_size(message.body, BODY_SIZES, "body")


# Relay entries


def encode_relay(entry: RelayEntry) -> bytes:
    return frame(entry.author) + frame(entry.session) + encode(entry.message)


def decode_relay(data: bytes) -> RelayEntry:
    author, data = unframe(data)
    session, data = unframe(data)
    return RelayEntry(author, session, decode(data))
