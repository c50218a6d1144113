"""The rs envelope, as docs/spec/rs.md specifies it."""

import base64
from collections.abc import Iterable, Iterator
from typing import NamedTuple

RS1 = b"rs1:"
RS2 = b"rs2:"
PREFIX_SIZE = 4
U32_SIZE = 4
SEQUENCE_HEADER = "stream-sequence"
WHITESPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)

Header = tuple[str, bytes]
Headers = dict[str, bytes]


class Message(NamedTuple):
    payload: bytes
    headers: Headers


# Text


def trim(text: str) -> str:
    # Left to itself, str.strip would also remove U+001C to U+001F.
    return text.strip(WHITESPACE)


def lower(name: str) -> str:
    # Unlike str.lower, bytes.lower changes only A to Z.
    return name.encode().lower().decode()


def decode_utf8(data: bytes) -> str:
    """Raises ValueError unless the bytes are valid UTF-8."""
    return data.decode()


def decode_lossy(data: bytes) -> str:
    return data.decode(errors="replace")


def is_line_safe(data: bytes) -> bool:
    try:
        text = decode_utf8(data)
    except ValueError:
        return False
    return "\n" not in text and trim(text) == text


def collect(entries: Iterable[Header]) -> Headers:
    """Lowers each name. Of several entries with one name, the last gives the value."""
    return {lower(name): value for name, value in entries}


# Bytes


def encode_base64(data: bytes) -> bytes:
    return base64.b64encode(data)


def decode_base64(text: bytes) -> bytes:
    """Raises ValueError unless the text is canonical, which b64decode alone does not check."""
    data = base64.b64decode(text)
    if base64.b64encode(data) != text:
        raise ValueError("base64 is not canonical")
    return data


def encode_u32(number: int) -> bytes:
    """Raises OverflowError from 2^32 on."""
    return number.to_bytes(U32_SIZE, "big")


def decode_u32(data: bytes) -> int:
    return int.from_bytes(data, "big")


def write_sized(data: bytes) -> bytes:
    return encode_u32(len(data)) + data


def read_sized(data: bytes, offset: int) -> tuple[bytes, int]:
    """Gives the bytes that the u32 at the offset announces, and the offset after them."""
    start = offset + U32_SIZE
    end = start + decode_u32(data[offset:start])
    if end > len(data):
        raise ValueError("size past the end")
    return data[start:end], end


# Seal


def looks_like_envelope(payload: bytes) -> bool:
    return payload.startswith((RS1, RS2))


def survives_pipe(payload: bytes) -> bool:
    return is_line_safe(payload)


def needs_envelope(medium: str, message: Message) -> bool:
    return (
        bool(message.headers)
        or looks_like_envelope(message.payload)
        or (medium == "pipe" and not survives_pipe(message.payload))
    )


def is_header_text(data: bytes) -> bool:
    return is_line_safe(data) and b"\r" not in data


def fits_line(name: str, value: bytes) -> bool:
    return ":" not in name and is_header_text(name.encode()) and is_header_text(value)


def fits_rs1(headers: Headers) -> bool:
    return all(fits_line(name, value) for name, value in headers.items())


def write_rs1_block(headers: Headers) -> bytes:
    return b"".join(b"%b: %b\n" % (name.encode(), value) for name, value in headers.items())


def write_rs2_block(headers: Headers) -> bytes:
    return b"".join(
        write_sized(name.encode()) + write_sized(value) for name, value in headers.items()
    )


def write_envelope(prefix: bytes, block: bytes, payload: bytes) -> bytes:
    return prefix + encode_base64(write_sized(block) + payload)


def seal(medium: str, message: Message) -> bytes:
    """Gives the record that carries the message through a "file" or a "pipe"."""
    if not needs_envelope(medium, message):
        return message.payload
    headers = collect(message.headers.items())
    if fits_rs1(headers):
        return write_envelope(RS1, write_rs1_block(headers), message.payload)
    return write_envelope(RS2, write_rs2_block(headers), message.payload)


# Open


def split_prefix(record: bytes) -> tuple[bytes, bytes]:
    return record[:PREFIX_SIZE], record[PREFIX_SIZE:]


def split_block(content: bytes) -> tuple[bytes, bytes]:
    block, end = read_sized(content, 0)
    return block, content[end:]


def split_lines(text: str) -> list[str]:
    # str.splitlines would also split at CR and at soft breaks.
    return text.split("\n")


def split_line(line: str) -> tuple[str, str, str]:
    return line.partition(":")


def read_rs1_block(block: bytes) -> Iterator[Header]:
    for line in split_lines(decode_lossy(block)):
        name, colon, value = split_line(line)
        if colon:
            yield trim(name), trim(value).encode()


def read_rs2_block(block: bytes) -> Iterator[Header]:
    offset = 0
    while offset < len(block):
        name, offset = read_sized(block, offset)
        value, offset = read_sized(block, offset)
        yield decode_utf8(name), value


def read_envelope(record: bytes) -> Message:
    """Raises ValueError unless the record is a well-formed envelope."""
    prefix, text = split_prefix(record)
    if prefix not in (RS1, RS2):
        raise ValueError("no envelope prefix")
    block, payload = split_block(decode_base64(text))
    entries = read_rs1_block(block) if prefix == RS1 else read_rs2_block(block)
    return Message(payload, collect(entries))


def open_record(record: bytes) -> Message:
    """Never fails: whatever is not a well-formed envelope is a bare payload."""
    try:
        return read_envelope(record)
    except ValueError:
        return Message(record, {})


# Deliver


def format_sequence(sequence: int) -> bytes:
    return b"%d" % sequence


def deliver(sequence: int, record: bytes) -> Message:
    payload, headers = open_record(record)
    return Message(payload, {**headers, SEQUENCE_HEADER: format_sequence(sequence)})
