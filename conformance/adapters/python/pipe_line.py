"""The pipe line, as docs/spec/carriers.md specifies it."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from rs import WHITESPACE
from stream_file import is_stream_key

BROADCAST = b"broadcast"
U64_RANGE = range(2**64)
FRACTION_DIGITS = 9
MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
DAYS_BEFORE_1970 = 719_162  # From the start of the year 1.

# A writer may choose the time. A fixed one makes its answers repeatable.
NOW = 1_700_000_000

# Nothing in range has more than 20 digits after its zeros, and int() refuses very long runs.
NUMBER = re.compile(r"\+?0*([0-9]{1,20})")
TIMESTAMP = re.compile(
    r"([+-]?[0-9]{4})-([0-9]{2})-([0-9]{2})T([0-9]{2}):([0-9]{2}):([0-9]{2})(?:\.([0-9]+))?"
)

Counters = dict[tuple[bytes, int], int]


class Time(NamedTuple):
    seconds: int
    nanoseconds: int


class Metadata(NamedTuple):
    time: Time | None = None
    key: bytes = b""
    sequence: int | None = None
    shard: int = 0


class Message(NamedTuple):
    key: bytes  # Empty if the line has none.
    sequence: int
    shard: int
    time: Time | None
    payload: bytes


class Draft(NamedTuple):
    """A message to write, which can leave its time to the writer."""

    key: bytes
    seconds: int | None
    payload: bytes


# Text


def decode_utf8(data: bytes) -> str:
    """Raises ValueError unless the bytes are valid UTF-8."""
    return data.decode()


def trim(text: str) -> str:
    # Left to itself, str.strip would also remove U+001C to U+001F.
    return text.strip(WHITESPACE)


def trim_start(text: str) -> str:
    return text.lstrip(WHITESPACE)


def is_key(key: bytes) -> bool:
    return bool(key) and is_stream_key(key)


def next_sequence(sequence: int) -> int:
    return (sequence + 1) % 2**64


# Times. Python's datetime cannot read them, since it starts at the year 1.


def is_leap_year(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in_month(year: int, month: int) -> int:
    return MONTH_DAYS[month - 1] + (month == 2 and is_leap_year(year))


def check_date(year: int, month: int, day: int) -> None:
    if not (1 <= month <= 12 and 1 <= day <= days_in_month(year, month)):
        raise ValueError("no such date")


def check_clock(hour: int, minute: int, second: int) -> None:
    if hour > 23 or minute > 59 or second > 59:
        raise ValueError("no such time of day")


def days_before_year(year: int) -> int:
    past = year - 1
    return past * 365 + past // 4 - past // 100 + past // 400


def days_since_1970(year: int, month: int, day: int) -> int:
    this_year = sum(days_in_month(year, earlier) for earlier in range(1, month)) + day - 1
    return days_before_year(year) + this_year - DAYS_BEFORE_1970


def parse_fraction(digits: str) -> int:
    return int(digits[:FRACTION_DIGITS].ljust(FRACTION_DIGITS, "0"))


def split_timestamp(text: str) -> tuple[str, ...]:
    """Gives the six numbers, and the digits of the fraction."""
    match = TIMESTAMP.fullmatch(text)
    if not match:
        raise ValueError("not a timestamp")
    return match.groups("")


def parse_time(text: str) -> Time:
    *numbers, fraction = split_timestamp(text)
    year, month, day, hour, minute, second = map(int, numbers)
    check_date(year, month, day)
    check_clock(hour, minute, second)
    hours = days_since_1970(year, month, day) * 24 + hour
    return Time((hours * 60 + minute) * 60 + second, parse_fraction(fraction))


def format_time(seconds: int) -> bytes:
    return (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat().encode()


# Fields: each parser raises ValueError for a line that is to be passed over.


def split_fields(metadata: str) -> list[str]:
    return [trim(field) for field in metadata.split("|")]


def is_meant_as_time(field: str) -> bool:
    # Every timestamp has a colon, and no key does.
    return ":" in field


def parse_key(field: str) -> bytes:
    key = field.encode()
    if not is_key(key):
        raise ValueError("not a key")
    return key


def parse_number(field: str) -> int:
    # int() alone would accept a minus sign, underscores and the digits of other scripts.
    match = NUMBER.fullmatch(field)
    if not match or int(match[1]) not in U64_RANGE:
        raise ValueError("not a u64")
    return int(match[1])


def check_end(rest: list[str]) -> None:
    if rest:
        raise ValueError("fields after the shard")


def parse_metadata(metadata: str) -> Metadata:
    fields = split_fields(metadata)
    time = parse_time(fields.pop(0)) if fields and is_meant_as_time(fields[0]) else None
    key = parse_key(fields.pop(0)) if fields else b""
    sequence = parse_number(fields.pop(0)) if fields else None
    shard = parse_number(fields.pop(0)) if fields else 0
    check_end(fields)
    return Metadata(time, key, sequence, shard)


# Read


def split_lines(data: bytes) -> list[bytes]:
    # bytes.splitlines would also split at CR.
    *lines, last = data.split(b"\n")
    return [*lines, last] if last else lines


def has_metadata(line: str) -> bool:
    return line.startswith("[") and line.find("]") > 1


def split_metadata(line: str) -> tuple[str, str]:
    metadata, _, rest = line[1:].partition("]")
    return metadata, rest


def trim_payload(rest: str) -> str:
    return trim_start(rest) or rest


def parse_line(line: bytes) -> tuple[Metadata, bytes]:
    text = decode_utf8(line)
    if not has_metadata(text):
        return Metadata(), line
    metadata, rest = split_metadata(text)
    return parse_metadata(metadata), trim_payload(rest).encode()


def parse_lines(lines: Iterable[bytes]) -> Iterator[tuple[Metadata, bytes]]:
    for line in lines:
        try:
            yield parse_line(line)
        except ValueError:
            continue


def stream_of(metadata: Metadata) -> tuple[bytes, int]:
    return metadata.key or BROADCAST, metadata.shard


def take_sequence(counters: Counters, stream: tuple[bytes, int], given: int | None) -> int:
    if given is not None:
        counters[stream] = given
        return given
    sequence = counters.get(stream, 0)
    counters[stream] = next_sequence(sequence)
    return sequence


def read(data: bytes) -> list[Message]:
    counters: Counters = {}
    messages = []
    for metadata, payload in parse_lines(split_lines(data)):
        sequence = take_sequence(counters, stream_of(metadata), metadata.sequence)
        messages.append(Message(metadata.key, sequence, metadata.shard, metadata.time, payload))
    return messages


# Write


def is_fit_payload(payload: bytes) -> bool:
    try:
        text = decode_utf8(payload)
    except ValueError:
        return False
    return bool(text) and trim_start(text) == text and "\n" not in text


def is_fit(draft: Draft) -> bool:
    return is_key(draft.key) and is_fit_payload(draft.payload)


def choose_time(seconds: int | None) -> int:
    return NOW if seconds is None else seconds


def format_line(seconds: int, key: bytes, sequence: int, payload: bytes) -> bytes:
    return b"[%b | %b | %d] %b\n" % (format_time(seconds), key, sequence, payload)


def write(drafts: Iterable[Draft]) -> bytes:
    counters: Counters = {}
    lines = []
    for key, seconds, payload in filter(is_fit, drafts):
        sequence = take_sequence(counters, (key, 0), None)
        lines.append(format_line(choose_time(seconds), key, sequence, payload))
    return b"".join(lines)
