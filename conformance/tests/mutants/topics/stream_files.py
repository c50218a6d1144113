"""Mutants of the stream file carrier."""

from carrier_examples import (
    file_of,
    file_read,
    file_write,
    overwrite,
    record,
)
from languages import signed
from port import stream_file
from registry import common, rare, subtle

LONG = "p" * 1024  # A beacon cuts a record with this payload.


@subtle(
    "stream_file.check_name",
    file_read(b"Ss\x01\x70" + b"n" * 112 + bytes(8) + (1024).to_bytes(4, "big")),
)
def reader_has_writers_name_limit(check_name, name):
    """file.read calls a header damaged whose name has 112 bytes."""
    stream_file.require(len(name) <= 111, "name too long")
    check_name(name)


@subtle("stream_file.check_interval", file_read(file_of(record(), interval=2**31)))
def interval_read_as_signed_int(check_interval, interval):
    """file.read takes the interval for an i32, so one from 2^31 on is too small."""
    check_interval(signed(interval, 32))


@subtle("stream_file.read_string", file_read(file_of(record(key="k" * 128))))
def string_size_is_signed_byte(_, take):
    """file.read takes the size of a key or name for a signed byte, and throws from 128 on."""
    size = signed(stream_file.read_number(take, stream_file.U8), 8)
    if size < 0:
        raise IndexError("negative array size")
    return take(size)


@subtle("stream_file.check_identity", file_read(file_of(record(time=2**63))))
def record_time_compared_as_signed(check_identity, identity):
    """file.read checks a record's time as an i64, so one from 2^63 on passes for valid."""
    check_identity(identity._replace(time=signed(identity.time, 64)))


@subtle("stream_file.read_record", file_read(file_of(record(shard=2**53 + 1))))
def shard_read_into_a_double(read_record, reader):
    """file.read rounds a shard to a double, as JavaScript's Number does."""
    message = read_record(reader)
    return message._replace(shard=int(float(message.shard)))


@subtle("stream_file.read_payload", file_read(file_of(record("p" * (2**20 + 1)), interval=2**21)))
def payload_size_capped_at_one_mib(_, take):
    """file.read guards against false sizes by calling any payload of over 1 MiB damaged."""
    size = stream_file.read_number(take, stream_file.U32)
    stream_file.require(size <= 2**20, "size too large")
    return take(size)


@subtle("stream_file.read_payload", file_read(file_of(record(""), record())))
def empty_read_taken_for_end(read_payload, take):
    """file.read takes the 0 bytes read for an empty payload for a file that ends too soon."""
    payload = read_payload(take)
    if not payload:
        raise stream_file.TornError("the file ends too soon")
    return payload


@subtle("stream_file.take_around_beacons", file_read(file_of(record("p" * 865))))
def two_byte_field_read_straight(take_around_beacons, reader, size):
    """file.read looks for a beacon before a field of two bytes, but not between those bytes."""
    if size != stream_file.U16:
        return take_around_beacons(reader, size)
    stream_file.pass_beacon_inside(reader)
    reader.taken += size
    return stream_file.take_raw(reader, size)


@subtle(
    "stream_file.is_end_marker",
    file_read(file_of(record("EOS2", stream_file.INTERNAL_KEY), record())),
)
def end_marker_matched_by_prefix(is_end_marker, message):
    """file.read compares only the first three bytes of an internal payload with `EOS`."""
    return is_end_marker(message._replace(payload=message.payload[:3]))


@subtle("stream_file.is_delivered", file_read(file_of(record(key="SEA_STREAMER_X"))))
def whole_internal_prefix_is_hidden(_, message):
    """file.read leaves out every record whose key starts with `SEA_STREAMER_`."""
    return not message.key.startswith(b"SEA_STREAMER_")


@subtle(
    "stream_file.read_records",
    file_read(overwrite(file_of(record("EOS", stream_file.INTERNAL_KEY), record()), -4, b"q")),
)
def damage_behind_end_marker_reported(read_records, data):
    """file.read parses on after the end marker, delivering nothing, and reports damage there."""
    records = read_records(data)
    for message in records:
        if stream_file.is_end_marker(message):
            list(records)
        yield message


@subtle("stream_file.write", file_write(record("p" * 863)))
def beacon_waits_for_next_byte(write, interval, ended, drafts):
    """file.write puts a beacon only before more bytes, so none where the file ends on its place."""
    data = write(interval, ended, drafts)
    start = len(data) // interval * interval
    if start:
        reader = stream_file.Reader(data)
        reader.offset, reader.interval = start, interval
        stream_file.read_beacon(reader)
        if stream_file.is_at_end(reader):
            return data[:start]
    return data


@subtle("stream_file.encode_beacon", file_write(record("p" * 70000)))
def remaining_kept_in_16_bits(encode_beacon, remaining, markers):
    """file.write passes a beacon's *remaining* through a u16, so its upper two bytes are zero."""
    return encode_beacon(remaining & 0xFFFF, markers)


@subtle("stream_file.put_record", file_write(record(), record(LONG, sequence=2)))
def marker_updated_after_the_record(_, writer, message):
    """file.write sums a record up after writing it, so the beacons that it meets leave it out."""
    identity = stream_file.Identity(message.key, message.shard, message.sequence, message.time)
    checksum = stream_file.checksum_of(message.payload)
    data = stream_file.encode_record(identity, message.payload, checksum)
    stream_file.put_around_beacons(writer, data)
    stream_file.sum_up(writer, identity, checksum)


@subtle("stream_file.merge_identities", file_write(record(time=9), record(LONG, sequence=2)))
def marker_time_follows_highest_sequence(_, old, new):
    """A marker has the time of the record with the highest sequence, not the highest time."""
    return new if new.sequence >= old.sequence else old


@subtle("stream_file.merge_identities", file_write(record(), record(LONG, sequence=2**63)))
def highest_sequence_compared_as_signed(merge_identities, old, new):
    """file.write finds a marker's highest sequence by comparing i64s, as Math.max does."""
    sequence = max(old.sequence, new.sequence, key=lambda number: signed(number, 64))
    return merge_identities(old, new)._replace(sequence=sequence)


@subtle(
    "stream_file.choose_markers",
    file_write(record(LONG), record(LONG, sequence=2)),
)
def running_checksum_restarts_after_marker(choose_markers, writer):
    """file.write starts a stream's running checksum afresh once a marker has carried it."""
    markers = choose_markers(writer)
    for marker in markers:
        stream = stream_file.stream_of(marker.identity)
        writer.markers[stream] = marker._replace(checksum=stream_file.CRC_INITIAL)
    return markers


@subtle("stream_file.take_sequence", file_write(record(), record(sequence=None, shard=1)))
def file_numbering_counts_each_shard(take_sequence, last, draft):
    """file.write numbers messages for each key and shard, not for each key."""
    return take_sequence(last, draft._replace(key=(draft.key, draft.shard)))


@subtle("stream_file.next_sequence", file_write(record(sequence=2**64 - 1), record(sequence=None)))
def sequence_after_the_last_throws(_, last):
    """file.write throws when it numbers a message after 2^64 - 1, as checked addition does."""
    if last == 2**64 - 1:
        raise OverflowError("attempt to add with overflow")
    return last + 1


@subtle("stream_file.is_fit", file_write(record(key="k\n")))
def key_pattern_allows_final_newline(is_fit, draft):
    """file.write takes a key that ends in one LF, which a pattern's `$` lets through."""
    return is_fit(draft._replace(key=draft.key.removesuffix(b"\n")))


@subtle("stream_file.is_fit", file_write(record(key="k" * 250)))
def key_limited_by_size_byte(_, draft):
    """file.write takes keys of up to 255 characters, all that the size byte can hold."""
    return len(draft.key) <= 255 and stream_file.has_key_alphabet(draft.key)


@subtle("stream_file.put_header", file_write(record(), interval=128))
def no_beacon_right_after_header(_, writer):
    """file.write looks for a due beacon only after bytes of a record, never after the header."""
    writer.data += stream_file.encode_header(writer.interval)


@common(
    "stream_file.pass_beacon_inside stream_file.pass_beacon_between",
    file_read(file_of(record("p" * 1024))),
)
def beacons_ignored(_, reader):
    """file.read does not know of beacons, and takes their bytes for those of records."""


@common("stream_file.check_checksum", file_read(overwrite(file_of(record()), -4, b"q")))
def checksum_unchecked(_, checksum, payload):
    """file.read never checks the CRC of a record."""


@rare("stream_file.put_beacon_if_due", file_write(record("p" * 2**20), interval=2**20))
def no_beacons_at_large_intervals(put_beacon_if_due, writer, remaining):
    """file.write writes only the CR of a beacon if the interval is 256 KiB or more."""
    if writer.interval < 2**18:
        put_beacon_if_due(writer, remaining)
    elif stream_file.is_beacon_due(len(writer.data), writer.interval):
        writer.data += b"\r"


@rare("stream_file.check_checksum", file_read(overwrite(file_of(record("p" * 2**18)), -4, b"q")))
def large_checksums_unchecked(check_checksum, checksum, payload):
    """file.read does not verify the checksum of a payload of over 128 KiB."""
    if len(payload) <= 2**17:
        check_checksum(checksum, payload)
