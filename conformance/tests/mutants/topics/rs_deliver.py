"""Mutants of rs.deliver."""

import bisect
import contextlib
import json
import re
import zlib

from examples import (
    deliver,
    make_header_lines,
    rs1,
    rs2,
)
from port import rs
from registry import attach_state, rare, subtle

LAST_DELIVERY = {}


@subtle("rs.deliver", deliver(7, rs1(make_header_lines(32))))
def full_inline_map_drops_last(deliver, sequence, record):
    """Writes the sequence header over the last one when an inline map of 32 is exactly full."""
    message = deliver(sequence, record)
    opened = rs.open_record(record).headers
    if len(opened) == 32 and rs.SEQUENCE_HEADER not in opened:
        del message.headers[list(opened)[-1]]
    return message


@subtle("rs.deliver", deliver(1, rs1("content-encoding: deflate\n", zlib.compress(b"hello"))))
def subscription_honours_content_encoding(deliver, sequence, record):
    """Delivers through a layer that inflates a payload marked as gzip or deflate."""
    message = deliver(sequence, record)
    if message.headers.get("content-encoding") in (b"gzip", b"deflate"):
        with contextlib.suppress(zlib.error):
            return message._replace(payload=zlib.decompress(message.payload, zlib.MAX_WBITS | 32))
    return message


@subtle("rs.deliver", deliver(1, rs1("connection: close\nk: v\n")))
def forwarder_strips_hop_headers(deliver, sequence, record):
    """Copies delivered headers with a proxy's helper, which leaves out hop-by-hop names."""
    message = deliver(sequence, record)
    for name in ("connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade"):
        message.headers.pop(name, None)
    return message


@subtle("rs.deliver", deliver(1, rs1("\u017ftream-sequence: 9\n")))
def sequence_name_compared_in_capitals(deliver, sequence, record):
    """Finds old sequence headers by comparing in Unicode capitals, where a long s becomes S."""
    payload, headers = deliver(sequence, record)
    own = rs.SEQUENCE_HEADER
    stale = {name for name in headers if name != own and name.upper() == own.upper()}
    return rs.Message(payload, {name: headers[name] for name in headers if name not in stale})


@subtle("rs.format_sequence", deliver(3), deliver(2**32 + 3))
@attach_state({})
def sequence_text_tagged_by_low_word(format_sequence, sequence, state):
    """Reuses the last sequence text when a 32-bit copy of the number has not changed."""
    if state.get("tag") != sequence & 0xFFFFFFFF:
        state.update(tag=sequence & 0xFFFFFFFF, text=format_sequence(sequence))
    return state["text"]


@subtle("rs.format_sequence", deliver(10**18 + 5))
def middle_limb_left_unpadded(format_sequence, sequence):
    """Prints the sequence in three limbs of nine digits, and does not pad the middle one."""
    top, rest = divmod(sequence, 10**18)
    return b"%d%d%09d" % (top, *divmod(rest, 10**9)) if top else format_sequence(sequence)


@subtle("rs.deliver", deliver(1, rs1("content-length: 2\n", "hello")))
def body_reader_obeys_content_length(deliver, sequence, record):
    """Hands over the payload through a web body reader, which stops at a content-length."""
    message = deliver(sequence, record)
    declared = message.headers.get("content-length", b"")
    if re.fullmatch(rb"[0-9]{1,18}", declared):
        return message._replace(payload=message.payload[: int(declared)])
    return message


@subtle("rs.deliver", deliver(1, '{"specversion":"1.0","id":"1","type":"t","data":"hi"}'))
def subscriber_unwraps_cloud_event(deliver, sequence, record):
    """Delivers through an event framework, which hands over only the data of a CloudEvent."""
    message = deliver(sequence, record)
    if message.payload.startswith(b"{") and b'"specversion"' in message.payload:
        with contextlib.suppress(ValueError, KeyError, RecursionError):
            data = json.loads(message.payload)["data"]
            text = data if isinstance(data, str) else json.dumps(data)
            return message._replace(payload=text.encode())
    return message


@subtle("rs.deliver", deliver(8, "again"), deliver(9, "again"))
@attach_state({"record": None, "message": None})
def repeated_record_taken_for_redelivery(deliver, sequence, record, state):
    """Reuses the last delivered message for an equal record, along with its sequence header."""
    if record != state["record"]:
        state.update(record=record, message=deliver(sequence, record))
    return state["message"]


@subtle("rs.format_sequence", deliver(81929))
def reciprocal_used_past_its_range(format_sequence, sequence):
    """Divides five-digit numbers by ten with a multiplier that is exact only for 16 bits."""
    if sequence >= 10**5:
        return format_sequence(sequence)
    digits = []
    while sequence or not digits:
        quotient = (sequence * 0xCCCD & 0xFFFFFFFF) >> 19
        digits.append((sequence - quotient * 10 + ord("0")) & 0xFF)
        sequence = quotient
    return bytes(reversed(digits))


@subtle("rs.format_sequence", deliver(1000000))
def sequence_printed_with_percent_g(_, sequence):
    """The sequence number is printed with %g, which has an exponent from a million on."""
    return b"%g" % sequence


@subtle("rs.format_sequence", deliver(12345), deliver(7))
def sequence_buffer_keeps_older_digits(format_sequence, sequence, buffer=bytearray()):  # noqa: B008
    """Digits go into a static buffer with no terminator, so a longer number's tail remains."""
    digits = format_sequence(sequence)
    buffer[: len(digits)] = digits
    return bytes(buffer)


@subtle("rs.deliver", deliver(3, ""))
def empty_record_delivered_without_sequence(original, sequence, record):
    """Deliver returns early on an empty record, before it sets stream-sequence."""
    return original(sequence, record) if record else rs.Message(b"", {})


@subtle("rs.deliver", deliver(3, rs2("k", b"\xff")))
def delivery_copies_values_through_strings(original, sequence, record):
    """Deliver copies headers into a map of strings, so invalid UTF-8 in a value becomes U+FFFD."""
    payload, headers = original(sequence, record)
    return rs.Message(payload, {n: rs.decode_lossy(v).encode() for n, v in headers.items()})


@subtle("rs.deliver", deliver(7, rs1("\u017ftream-sequence: 1\n")))
def sequence_name_compared_by_equal_fold(original, sequence, record):
    """Deliver removes the old header by Unicode case folding, which takes U+017F for s."""
    payload, headers = original(sequence, record)
    kept = {
        name: value
        for name, value in headers.items()
        if name == rs.SEQUENCE_HEADER or name.replace("\u017f", "s") != rs.SEQUENCE_HEADER
    }
    return rs.Message(payload, kept)


@subtle("rs.deliver", deliver(7, rs1("stream-sequence: 3\n")))
def sequence_appended_to_existing_header(original, sequence, record):
    """Deliver calls a header map's append in place of set, which joins two values with a comma."""
    message = original(sequence, record)
    earlier = rs.open_record(record).headers.get(rs.SEQUENCE_HEADER)
    if earlier is not None:
        message.headers[rs.SEQUENCE_HEADER] = earlier + b", " + rs.format_sequence(sequence)
    return message


@subtle("rs.format_sequence", deliver(10**19))
def sequence_buffer_lacks_terminator_room(format_sequence, sequence):
    """The sequence goes through snprintf into 20 bytes, so a twentieth digit is lost."""
    return format_sequence(sequence)[:19]


@subtle("rs.format_sequence", deliver(10**14 + 1))
def sequence_printed_with_fourteen_digits(_, sequence):
    """The sequence is printed by LuaJIT's tostring, which has an exponent from 10^14 on."""
    return b"%.14g" % sequence


@subtle("rs.deliver", deliver(7, "line\n"))
def delivery_chomps_the_record_first(original, sequence, record):
    """Deliver takes its record for a carrier's line, and removes a final LF or CRLF."""
    if record.endswith(b"\n"):
        record = record[:-1].removesuffix(b"\r")
    return original(sequence, record)


@subtle("rs.format_sequence", deliver(1234567))
def sequence_formatter_groups_the_thousands(_, sequence):
    """The sequence goes through a number formatter that puts commas between thousands."""
    return f"{sequence:,}".encode()


@subtle("rs.deliver", deliver(7, rs1("k: v\n", rs1("a: b\n"))))
def subscription_and_delivery_both_open(original, sequence, record):
    """The record is opened before deliver opens it too, so a nested envelope is unwrapped."""
    payload, headers = rs.open_record(record)
    inner = original(sequence, payload)
    return rs.Message(inner.payload, {**headers, **inner.headers})


@subtle("rs.deliver", deliver(1, rs1("trace: v\n")))
def sequence_overwrites_its_sorted_neighbour(deliver, sequence, record):
    """Deliver replaces the header at the lower bound of its name without testing for equality."""
    names = sorted(rs.open_record(record).headers)
    message = deliver(sequence, record)
    at = bisect.bisect_left(names, rs.SEQUENCE_HEADER)
    if at < len(names) and names[at] != rs.SEQUENCE_HEADER:
        del message.headers[names[at]]
    return message


@subtle("rs.deliver", deliver(1, rs1("".join(f"k{n}: v\n" for n in range(16)))))
def sequence_appended_to_full_header_array(deliver, sequence, record):
    """Deliver appends without growing the array, and throws at 16, 32, 64... opened headers."""
    headers = rs.open_record(record).headers
    count = len(headers)
    if count >= 16 and count & (count - 1) == 0 and rs.SEQUENCE_HEADER not in headers:
        raise IndexError("header array is full")
    return deliver(sequence, record)


@subtle("rs.format_sequence", deliver(2**31))
def sequence_low_half_joined_as_signed(format_sequence, sequence):
    """The sequence is rebuilt as high * 2^32 + low, with the low half in a signed 32-bit int."""
    return format_sequence(sequence - ((sequence & 2**31) << 1))


@subtle("rs.deliver", deliver(1, rs1("k: v\n", "")))
def delivery_takes_empty_payload_for_failed_open(deliver, sequence, record):
    """Deliver falls back with `payload or record`, so an empty payload becomes the whole record."""
    payload, headers = deliver(sequence, record)
    return rs.Message(payload or record, headers)


@subtle("rs.deliver", deliver(7, rs1("stream-sequence: 007\n")))
def numerically_equal_sequence_header_is_kept(deliver, sequence, record):
    """Deliver skips the update if the envelope's header parses to the same number, as 007 does."""
    message = rs.open_record(record)
    if re.fullmatch(rb"\+?0*%d" % sequence, message.headers.get(rs.SEQUENCE_HEADER, b"")):
        return message
    return deliver(sequence, record)


@subtle("rs.format_sequence", deliver(120))
def reversed_sequence_loses_trailing_zeros(format_sequence, sequence):
    """The sequence is reversed as a number and then printed, which loses its trailing zeros."""
    return format_sequence(sequence).rstrip(b"0") or b"0"


@subtle("rs.deliver", deliver(7, rs1("k: v")))
def sequence_line_glued_to_unterminated_block(deliver, sequence, record):
    """Delivery appends its line to an rs1 block before parsing, even if the block lacks its LF."""
    if record.startswith(rs.RS1):
        with contextlib.suppress(ValueError):
            block, payload = rs.split_block(rs.decode_base64(record[4:]))
            block += b"stream-sequence: %d\n" % sequence
            return rs.Message(payload, rs.collect(rs.read_rs1_block(block)))
    return deliver(sequence, record)


@subtle("rs.deliver", deliver(7, rs1("stream_sequence: 1\n")))
def delivery_equates_underscore_with_hyphen(deliver, sequence, record):
    """Delivery matches names as CGI does, so it also removes a header named stream_sequence."""
    message = deliver(sequence, record)
    message.headers.pop("stream_sequence", None)
    return message


@subtle("rs.deliver", deliver(7, rs1("k: \n")))
def delivery_merge_skips_empty_values(deliver, sequence, record):
    """Delivery copies headers with a merge helper that leaves out empty values."""
    payload, headers = deliver(sequence, record)
    return rs.Message(payload, {name: value for name, value in headers.items() if value})


@subtle("rs.format_sequence", deliver(2**63 + 2))
def unsigned_sequence_printed_by_halving(format_sequence, sequence):
    """From 2^63 on, the last digit is taken from the signed remainder by ten."""
    if sequence < 2**63:
        return format_sequence(sequence)
    return b"%d%d" % ((sequence >> 1) // 5, (2**64 - sequence) % 10)


@subtle("rs.deliver", deliver(1, rs2(" stream-sequence", "9")))
def names_trimmed_when_replacing_the_sequence(deliver_, sequence, record):
    """Deliver trims each name when it looks for the old header, and so removes padded ones."""
    payload, headers = deliver_(sequence, record)
    kept = {n: v for n, v in headers.items() if rs.trim(n) != rs.SEQUENCE_HEADER}
    return rs.Message(payload, {**kept, rs.SEQUENCE_HEADER: headers[rs.SEQUENCE_HEADER]})


@subtle("rs.deliver", deliver(1, rs1("".join(f"h{i}: v\n" for i in range(32)))))
def full_header_array_has_no_sequence_slot(deliver_, sequence, record):
    """The header array doubles from 32 slots in open only, so deliver throws when it is full."""
    headers = rs.open_record(record).headers
    count = len(headers)
    if count >= 32 and count & (count - 1) == 0 and rs.SEQUENCE_HEADER not in headers:
        raise IndexError("header array is full")
    return deliver_(sequence, record)


@subtle("rs.deliver", deliver(5, "a"), deliver(5, "b"))
def repeated_sequence_returns_the_last_message(deliver_, sequence, record):
    """Deliver takes a repeat of the last sequence number for a redelivery, and reuses that one."""
    if LAST_DELIVERY.get("sequence") != sequence:
        LAST_DELIVERY.update(sequence=sequence, message=deliver_(sequence, record))
    return LAST_DELIVERY["message"]


@rare("rs.deliver", deliver(1))
def sequence_missing(_, sequence, record):
    """The header stream-sequence is never set."""
    return rs.open_record(record)


@rare("rs.deliver", deliver(0))
def sequence_zero(original, sequence, record):
    """The sequence number 0 is treated as absent."""
    return original(sequence, record) if sequence else rs.open_record(record)
