"""The stream file, as docs/spec/carriers.md specifies it."""

import re
from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

MAGIC = b"\x53\x73\x01"
CR = b"\r"
U8, U16, U32, U64 = 1, 2, 4, 8
HEADER_SIZE = 128
MAX_NAME_SIZE = 112
MIN_INTERVAL = 128
MAX_KEY_SIZE = 249
MAX_TIME = 253402300799999
CRC_POLYNOMIAL = 0xC867
CRC_INITIAL = 0xFFFF
CRC_PERIOD = 65535
EMPTY_BEACON_SIZE = 7
MARKER_ROOM = 282
MAX_MARKERS = 255
INTERNAL_KEY = b"SEA_STREAMER_INTERNAL"
END_PAYLOAD = b"EOS"

# A writer may choose these. Fixed ones make its answers repeatable.
NAME = b"stream.ss"
NOW = 1_700_000_000_000

KEY_ALPHABET = re.compile(rb"[A-Za-z0-9._-]*")

Stream = tuple[bytes, int]  # A key and a shard.
Take = Callable[[int], bytes]  # Gives that many of the next bytes.


class DamageError(Exception):
    """The file breaks a rule of the format."""


class TornError(DamageError):
    """The file ends too soon."""


class Message(NamedTuple):
    key: bytes
    sequence: int
    shard: int
    time: int
    payload: bytes


class Draft(NamedTuple):
    """A message to write, which can leave its sequence and its time to the writer."""

    key: bytes
    sequence: int | None
    shard: int
    time: int | None
    payload: bytes


class Identity(NamedTuple):
    key: bytes
    shard: int
    sequence: int
    time: int


class Marker(NamedTuple):
    identity: Identity
    checksum: int


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0
        self.interval = 0
        self.taken = 0  # How much of the current record has been read.
        self.cuts: list[tuple[int, int]] = []  # For each beacon in it: `taken`, and *remaining*.


class Writer:
    def __init__(self, interval: int) -> None:
        self.data = bytearray()
        self.interval = interval
        self.markers: dict[Stream, Marker] = {}
        self.streams: list[tuple[Stream, Stream]] = []  # Sorted: each stream after its sort key.
        self.markers_written = 0


# Keys and times


def has_key_size(key: bytes) -> bool:
    return len(key) <= MAX_KEY_SIZE


def has_key_alphabet(key: bytes) -> bool:
    return bool(KEY_ALPHABET.fullmatch(key))


def is_stream_key(key: bytes) -> bool:
    return has_key_size(key) and has_key_alphabet(key)


def is_time(time: int) -> bool:
    return time <= MAX_TIME


# Checksums


def crc_table_entry(byte: int) -> int:
    crc = byte << 8
    for _ in range(8):
        crc = (crc << 1 & 0xFFFF) ^ (CRC_POLYNOMIAL if crc & 0x8000 else 0)
    return crc


CRC_TABLE = [crc_table_entry(byte) for byte in range(256)]


def update_crc(crc: int, data: bytes) -> int:
    for byte in data:
        crc = (crc << 8 & 0xFFFF) ^ CRC_TABLE[crc >> 8 ^ byte]
    return crc


def folded(data: bytes) -> bytes:
    """Bytes with the same CRC, and fewer: those a whole period apart count alike."""
    head = len(data) % CRC_PERIOD
    block = 0
    for start in range(head, len(data), CRC_PERIOD):
        block ^= int.from_bytes(data[start : start + CRC_PERIOD], "big")
    return data[:head] + block.to_bytes(CRC_PERIOD, "big")


def checksum_of(payload: bytes) -> int:
    return update_crc(CRC_INITIAL, folded(payload) if len(payload) > 2 * CRC_PERIOD else payload)


# Fields


def encode_number(number: int, size: int) -> bytes:
    return number.to_bytes(size, "big")


def read_number(take: Take, size: int) -> int:
    return int.from_bytes(take(size), "big")


def encode_string(string: bytes) -> bytes:
    return encode_number(len(string), U8) + string


def read_string(take: Take) -> bytes:
    return take(read_number(take, U8))


def encode_identity(identity: Identity) -> bytes:
    key, *numbers = identity
    return encode_string(key) + b"".join(encode_number(number, U64) for number in numbers)


def read_identity(take: Take) -> Identity:
    key = read_string(take)
    return Identity(key, read_number(take, U64), read_number(take, U64), read_number(take, U64))


def is_beacon_due(offset: int, interval: int) -> bool:
    return offset % interval == 0


def room_before_beacon(offset: int, interval: int) -> int:
    return interval - offset % interval


# Damage


def require(condition: bool, damage: str) -> None:
    if not condition:
        raise DamageError(damage)


def check_magic(magic: bytes) -> None:
    require(magic == MAGIC, "not a stream file")


def check_name(name: bytes) -> None:
    require(len(name) <= MAX_NAME_SIZE, "name too long")
    try:
        name.decode()
    except ValueError:
        raise DamageError("name is not UTF-8") from None


def check_header_time(time: int) -> None:
    require(is_time(time), "header's time out of range")


def check_interval(interval: int) -> None:
    require(interval >= MIN_INTERVAL, "interval too small")


def check_identity(identity: Identity) -> None:
    require(is_stream_key(identity.key), "not a stream key")
    require(is_time(identity.time), "time out of range")


def check_checksum(checksum: int, payload: bytes) -> None:
    require(checksum == checksum_of(payload), "wrong checksum")


def check_cr(byte: bytes) -> None:
    require(byte == CR, "no CR")


def check_remaining(remaining: int, actual: int) -> None:
    require(remaining == actual, "wrong remaining")


def check_marker(marker: Marker) -> None:
    # What it sums up is not checked: appending to a file leaves that wrong.
    key, _, _, time = marker.identity
    require(is_stream_key(key) and is_time(time), "invalid marker")


def check_beacon_size(size: int, interval: int) -> None:
    require(size < interval, "beacon too long")


# Read


def take_raw(reader: Reader, size: int) -> bytes:
    start, end = reader.offset, reader.offset + size
    if end > len(reader.data):
        raise TornError("the file ends too soon")
    reader.offset = end
    return reader.data[start:end]


def read_header(reader: Reader) -> int:
    """Gives the interval."""
    take = partial(take_raw, reader)
    check_magic(take(len(MAGIC)))
    check_name(read_string(take))
    check_header_time(read_number(take, U64))
    interval = read_number(take, U32)
    check_interval(interval)
    skip_padding(take(HEADER_SIZE - reader.offset))
    return interval


def skip_padding(padding: bytes) -> None:
    """A reader looks neither at the zeros nor at the CR after them."""


def read_marker(take: Take) -> Marker:
    return Marker(read_identity(take), read_number(take, U16))


def read_beacon(reader: Reader) -> int:
    """Gives its *remaining*."""
    start = reader.offset
    take = partial(take_raw, reader)
    check_cr(take(1))
    remaining = read_number(take, U32)
    for _ in range(read_number(take, U8)):
        check_marker(read_marker(take))
    check_cr(take(1))
    check_beacon_size(reader.offset - start, reader.interval)
    return remaining


def pass_beacon_inside(reader: Reader) -> None:
    # Its *remaining* has to wait, since the record's size may not have been read yet.
    if is_beacon_due(reader.offset, reader.interval):
        reader.cuts.append((reader.taken, read_beacon(reader)))


def pass_beacon_between(reader: Reader) -> None:
    if is_beacon_due(reader.offset, reader.interval):
        check_remaining(read_beacon(reader), 0)


def take_around_beacons(reader: Reader, size: int) -> bytes:
    """Holds only bytes that are there, whatever the size claims."""
    parts = []
    while size > 0:
        pass_beacon_inside(reader)
        part = take_raw(reader, min(size, room_before_beacon(reader.offset, reader.interval)))
        parts.append(part)
        reader.taken += len(part)
        size -= len(part)
    return b"".join(parts)


def read_payload(take: Take) -> bytes:
    return take(read_number(take, U32))


def read_record(reader: Reader) -> Message:
    reader.taken, reader.cuts = 0, []
    take = partial(take_around_beacons, reader)
    identity = read_identity(take)
    check_identity(identity)
    payload = read_payload(take)
    check_checksum(read_number(take, U16), payload)
    check_cr(take(1))
    for taken, remaining in reader.cuts:
        check_remaining(remaining, reader.taken - taken)
    return Message(identity.key, identity.sequence, identity.shard, identity.time, payload)


def is_at_end(reader: Reader) -> bool:
    return reader.offset == len(reader.data)


def read_records(data: bytes) -> Iterator[Message]:
    """Raises DamageError once it has given the records before the damage."""
    reader = Reader(data)
    reader.interval = read_header(reader)
    pass_beacon_between(reader)
    while not is_at_end(reader):
        yield read_record(reader)
        pass_beacon_between(reader)


def is_end_marker(record: Message) -> bool:
    return record.key == INTERNAL_KEY and record.payload == END_PAYLOAD


def is_delivered(record: Message) -> bool:
    return record.key != INTERNAL_KEY


def read(data: bytes) -> tuple[list[Message], DamageError | None]:
    """Gives the messages before the end marker or the first damage, and that damage."""
    messages: list[Message] = []
    try:
        for record in read_records(data):
            if is_end_marker(record):
                break
            if is_delivered(record):
                messages.append(record)
    except DamageError as damage:
        return messages, damage
    return messages, None


# Markers


def stream_of(identity: Identity) -> Stream:
    return identity.key, identity.shard


def sort_key(stream: Stream) -> Stream:
    return stream


def merge_identities(old: Identity, new: Identity) -> Identity:
    return Identity(new.key, new.shard, max(old.sequence, new.sequence), max(old.time, new.time))


def update_running_checksum(running: int, checksum: int) -> int:
    return update_crc(running, encode_number(checksum, U16))


def sum_up(writer: Writer, identity: Identity, checksum: int) -> None:
    stream = stream_of(identity)
    if stream not in writer.markers:
        writer.markers[stream] = Marker(identity, CRC_INITIAL)
        insort(writer.streams, (sort_key(stream), stream))
    old, running = writer.markers[stream]
    writer.markers[stream] = Marker(
        merge_identities(old, identity), update_running_checksum(running, checksum)
    )


def marker_limit(interval: int) -> int:
    return min(MAX_MARKERS, (interval - EMPTY_BEACON_SIZE) // MARKER_ROOM) // 2


def choose_indexes(written: int, limit: int, streams: int) -> list[int]:
    return [(written + step) % streams for step in range(min(limit, streams))]


def choose_markers(writer: Writer) -> list[Marker]:
    limit = marker_limit(writer.interval)
    indexes = choose_indexes(writer.markers_written, limit, len(writer.streams))
    return [writer.markers[writer.streams[index][1]] for index in indexes]


# Write


def encode_header(interval: int) -> bytes:
    fields = MAGIC + encode_string(NAME) + encode_number(NOW, U64) + encode_number(interval, U32)
    return fields.ljust(HEADER_SIZE - len(CR), b"\0") + CR


def encode_record(identity: Identity, payload: bytes, checksum: int) -> bytes:
    size = encode_number(len(payload), U32)
    return b"".join([encode_identity(identity), size, payload, encode_number(checksum, U16), CR])


def encode_marker(marker: Marker) -> bytes:
    return encode_identity(marker.identity) + encode_number(marker.checksum, U16)


def encode_beacon(remaining: int, markers: list[Marker]) -> bytes:
    numbers = encode_number(remaining, U32) + encode_number(len(markers), U8)
    return b"".join([CR, numbers, *map(encode_marker, markers), CR])


def put_beacon_if_due(writer: Writer, remaining: int) -> None:
    if is_beacon_due(len(writer.data), writer.interval):
        markers = choose_markers(writer)
        writer.data += encode_beacon(remaining, markers)
        writer.markers_written += len(markers)


def put_around_beacons(writer: Writer, record: bytes) -> None:
    start = 0
    while start < len(record):
        end = min(len(record), start + room_before_beacon(len(writer.data), writer.interval))
        writer.data += record[start:end]
        put_beacon_if_due(writer, len(record) - end)
        start = end


def put_header(writer: Writer) -> None:
    writer.data += encode_header(writer.interval)
    put_beacon_if_due(writer, 0)


def put_record(writer: Writer, message: Message) -> None:
    identity = Identity(message.key, message.shard, message.sequence, message.time)
    checksum = checksum_of(message.payload)
    sum_up(writer, identity, checksum)
    put_around_beacons(writer, encode_record(identity, message.payload, checksum))


def is_fit(draft: Draft) -> bool:
    return is_stream_key(draft.key)


def next_sequence(last: int) -> int:
    return (last + 1) % 2**64


def take_sequence(last: dict[bytes, int], draft: Draft) -> int:
    given = draft.sequence
    last[draft.key] = next_sequence(last.get(draft.key, 0)) if given is None else given
    return last[draft.key]


def choose_time(time: int | None) -> int:
    return NOW if time is None else time


def complete(drafts: Iterable[Draft]) -> Iterator[Message]:
    """Leaves out the drafts that a writer refuses, and numbers and dates the others."""
    last: dict[bytes, int] = {}
    for draft in filter(is_fit, drafts):
        sequence = take_sequence(last, draft)
        yield Message(draft.key, sequence, draft.shard, choose_time(draft.time), draft.payload)


def end_marker() -> Message:
    return Message(INTERNAL_KEY, 0, 0, NOW, END_PAYLOAD)


def write(interval: int, ended: bool, drafts: Iterable[Draft]) -> bytes:
    writer = Writer(interval)
    put_header(writer)
    for message in complete(drafts):
        put_record(writer, message)
    if ended:
        put_record(writer, end_marker())
    return bytes(writer.data)
