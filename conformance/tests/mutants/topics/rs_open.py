"""Mistakes in opening and delivering a record."""

import base64
import bz2
import contextlib
import functools
import lzma
import re
import unicodedata
from contextlib import suppress
from itertools import islice, takewhile

from examples import (
    MIB,
    deliver,
    opening,
    rs1,
    rs2,
)
from languages import (
    Pairs,
    signed,
    through_double,
    through_string,
)
from port import rs
from registry import attach_state, common, rare, subtle


@common("rs.split_prefix", opening("RS1:AAAAAHA="))
def prefix_any_case(split_prefix, record):
    """Compares the prefix without regard to case."""
    prefix, text = split_prefix(record)
    return prefix.lower(), text


@common("rs.open_record", opening("rs1:!"))
def open_throws(open_record, record):
    """Lets the exception escape when a record has the prefix and is malformed."""
    return rs.read_envelope(record) if record[:4] in (rs.RS1, rs.RS2) else open_record(record)


@common("rs.open_record", opening(rs1("", rs1(""))))
def open_repeats(open_record, record):
    """Opens again while the payload is an envelope."""
    headers = {}
    while (message := open_record(record)).payload != record:
        record = message.payload
        headers.update(message.headers)
    return rs.Message(record, headers)


@common("rs.split_lines", opening(rs1("k: a\u2028b\n")))
def lines_python(_, text):
    """Splits with Python's splitlines, which also ends a line at CR and at soft breaks."""
    return text.splitlines()


@common("rs.split_lines", opening(rs1("k: a\rb\n")))
def lines_java(_, text):
    """Splits with Java's String.lines, which also ends a line at CR."""
    return re.split("\r\n|\r|\n", text)


@rare("rs.split_lines", opening(rs1("k: " + "v" * 65536 + "\n")))
def lines_go_scanner(split_lines, text):
    """Splits with Go's bufio.Scanner, which stops silently at a line of 64 KiB."""
    return list(takewhile(lambda line: len(line.encode()) < 65536, split_lines(text)))


@common("rs.split_line", opening(rs1("k: a:b\n")))
def split_at_last_colon(_, line):
    """Splits a line at its last colon."""
    return line.rpartition(":")


@common("rs.split_line", opening(rs1("k: a:b\n")))
def split_drops_tail(split_line, line):
    """Splits with JavaScript's split(":", 2), which drops everything from a second colon."""
    name, colon, value = split_line(line)
    return name, colon, value.partition(":")[0]


@common("rs.split_line", opening(rs1("k: \n")))
def empty_value_lost(_, line):
    """Trims a line and then looks for ": ", which loses a header with an empty value."""
    return rs.trim(line).partition(": ")


@common("rs.read_rs2_block", opening(rs2("k", " v")))
def rs2_trimmed(read, block):
    """Trims the names and values of an rs2 block, like those of rs1."""
    for name, value in read(block):
        text = rs.trim(value.decode(errors="surrogateescape"))
        yield rs.trim(name), text.encode(errors="surrogateescape")


@common("rs.read_rs2_block", opening(rs2("k", b"\xff")))
def rs2_values_as_text(read, block):
    """Holds the values of an rs2 block in strings."""
    return ((name, through_string(value)) for name, value in read(block))


@common("rs.read_rs2_block", opening(rs2("k", "v", "odd")))
def rs2_partial(read, block):
    """Stops at a malformed pair, and keeps the headers before it."""
    with suppress(ValueError):
        yield from read(block)


@rare("rs.read_rs1_block rs.read_rs2_block", opening(rs1("".join(f"{n}: \n" for n in range(129)))))
def at_most_128_headers(read, block):
    """Reads headers into an array of 128, and drops the rest."""
    return islice(list(read(block)), 128)


UNCLAIMED = []


@rare("rs.read_rs2_block", opening(rs2("old", "v", "odd")), opening(rs2("k", "v")))
def headers_leak_after_failure(read, block):
    """Gathers rs2 headers in a reused list, which a malformed block leaves uncleared."""
    for header in read(block):
        UNCLAIMED.append(header)
    headers = UNCLAIMED.copy()
    UNCLAIMED.clear()
    return headers


@rare("rs.collect", opening(rs1("__proto__: v\n")))
def name_proto(collect, entries):
    """Keeps headers in a plain JavaScript object, where assigning to __proto__ adds nothing."""
    return {name: value for name, value in collect(entries).items() if name != "__proto__"}


@rare("rs.collect", opening(rs1("constructor: v\n")))
def name_constructor(collect, entries):
    """Skips a repeated name with JavaScript's `in`, which also finds inherited properties."""
    headers = collect(reversed(list(entries)))
    return {name: headers[name] for name in headers if name not in ("constructor", "__proto__")}


@rare("rs.collect", opening(rs2("k" * 32 + "a", "1", "k" * 32 + "b", "2")))
def names_compared_by_32_bytes(collect, entries):
    """Finds a repeated name with strncmp(a, b, 32), so long names that start alike collide."""
    headers = collect(entries).items()
    return dict({name.encode()[:32]: (name, value) for name, value in headers}.values())


@rare("rs.deliver", deliver(1, rs1("stream-sequence-id: 9\n")))
def sequence_matched_by_prefix(deliver_record, sequence, record):
    """Removes the envelope's stream-sequence with strncmp, and so longer names too."""
    payload, headers = deliver_record(sequence, record)
    longer = re.compile(rs.SEQUENCE_HEADER + ".", re.DOTALL)
    return rs.Message(payload, {name: v for name, v in headers.items() if not longer.match(name)})


@common("rs.deliver", deliver(1, rs1("stream-sequence: 9\n")))
def sequence_appended(_, sequence, record):
    """Appends stream-sequence to a list of headers, beside any from the envelope."""
    payload, headers = rs.open_record(record)
    own = (rs.SEQUENCE_HEADER, rs.format_sequence(sequence))
    return rs.Message(payload, Pairs([*headers.items(), own]))


@common("rs.deliver", deliver(1, rs1("stream-sequence: 9\n")))
def sequence_overwritten(_, sequence, record):
    """Sets stream-sequence first, so the envelope's own replaces it."""
    payload, headers = rs.open_record(record)
    return rs.Message(payload, {rs.SEQUENCE_HEADER: rs.format_sequence(sequence), **headers})


@common("rs.deliver", deliver(1))
def sequence_not_on_bare(deliver_record, sequence, record):
    """Returns early for a bare record, before stream-sequence is set."""
    message = deliver_record(sequence, record)
    return rs.Message(record, {}) if message.payload == record else message


@common("rs.format_sequence", deliver(2**63))
def sequence_signed(format_sequence, sequence):
    """Prints the sequence number as a Java long."""
    return format_sequence(signed(sequence, 64))


@common("rs.format_sequence", deliver(2**53 + 1))
def sequence_double(format_sequence, sequence):
    """Holds the sequence number in a JavaScript Number."""
    return format_sequence(through_double(sequence))


@common("rs.open_record", opening(" p"))
def record_trimmed(open_record, record):
    """Strips ASCII whitespace from a record before it opens it."""
    return open_record(record.strip())


@common("rs.split_prefix", opening("rs3:AAAAAHA="))
def prefix_partly_checked(split_prefix, record):
    """Takes any version but 2 for 1."""
    prefix, text = split_prefix(record)
    return re.sub(rb"rs[^2]:", rs.RS1, prefix), text


@common("rs.open_record", opening("rs"))
def short_record_throws(open_record, record):
    """Slices four bytes off a record without checking that it has them."""
    if len(record) < rs.PREFIX_SIZE:
        raise IndexError("slice bounds out of range")
    return open_record(record)


@common("rs.split_block", opening(rs1("")))
def no_headers_bare(split_block, content):
    """Takes a block size of 0 for a failure."""
    block, payload = split_block(content)
    if not block:
        raise ValueError("no block")
    return block, payload


@common("rs.split_block", opening(rs1("", "p\n")))
def payload_trimmed(split_block, content):
    """Trims the payload along with the headers."""
    block, payload = split_block(content)
    return block, payload.strip()


@common("rs.split_line", opening(rs1("k\n")))
def odd_line_throws(split_line, line):
    """Indexes the second half of a line that has no colon."""
    if line and ":" not in line:
        raise IndexError("list index out of range")
    return split_line(line)


@common("rs.split_line", opening(rs1("k: a:b\n")))
def split_needs_two_parts(split_line, line):
    """Splits at every colon, and skips a line unless that gives two parts."""
    return split_line(line if line.count(":") == 1 else "")


@common("rs.read_rs1_block", opening(rs1(": v\n")))
def empty_name_lost(read, block):
    """Checks colon > 0, which skips a line with an empty name."""
    return [(name, value) for name, value in read(block) if name]


@common("rs.read_rs2_block", opening(rs2(b"\xff", "v")))
def rs2_name_unchecked(_, block):
    """Decodes the names of an rs2 block with a decoder that never fails."""
    offset = 0
    while offset < len(block):
        name, offset = rs.read_sized(block, offset)
        value, offset = rs.read_sized(block, offset)
        yield name.decode(errors="replace"), value


@common("rs.format_sequence", deliver(2**32))
def sequence_32_bits(format_sequence, sequence):
    """Prints the sequence number with %u."""
    return format_sequence(sequence % 2**32)


@subtle("rs.open_record", deliver(5, rs1("k: v\n")), opening(rs1("k: v\n")))
@attach_state({})
def delivery_stamps_cached_message(open_record, record, state):
    """Caches the last opened envelope, and deliver sets its header on the cached map."""
    if not rs.looks_like_envelope(record):
        return open_record(record)
    if record not in state:
        state.clear()
        state[record] = open_record(record)
    return state[record]


@delivery_stamps_cached_message.also("rs.deliver")
def stamp_in_place(_, sequence, record):
    message = rs.open_record(record)
    message.headers[rs.SEQUENCE_HEADER] = rs.format_sequence(sequence)
    return message


@subtle("rs.open_record", opening(bz2.compress(b"hello")))
def input_helper_unpacks_by_magic(open_record, record):
    """Reads a record through a helper that recognises bzip2 and xz, and unpacks them."""
    for magic, unpacker in ((b"BZh", bz2.BZ2Decompressor), (b"\xfd7zXZ\0", lzma.LZMADecompressor)):
        if record.startswith(magic):
            with contextlib.suppress(OSError, EOFError, lzma.LZMAError):
                return open_record(unpacker().decompress(record, 16 * MIB) or record)
    return open_record(record)


@subtle("rs.read_envelope", opening(b"rs2:" + base64.b64encode(b"\0\0\0\x0a\0\0\0\1k\0\0\0\2vpq")))
def pair_bounded_by_whole_content(read_envelope, record):
    """Checks rs2 sizes against all the decoded bytes, so a last pair can run into the payload."""
    prefix, text = rs.split_prefix(record)
    if prefix != rs.RS2:
        return read_envelope(record)
    content = rs.decode_base64(text)
    _, end = rs.read_sized(content, 0)
    entries, offset = [], rs.U32_SIZE
    while offset < end:
        name, offset = rs.read_sized(content, offset)
        value, offset = rs.read_sized(content, offset)
        entries.append((rs.decode_utf8(name), value))
    return rs.Message(content[end:], rs.collect(entries))


@subtle("rs.read_envelope", opening(rs1("\xe9: 1\ne\u0301: 2\n")))
def canonically_equivalent_names_share_one_key(read_envelope, record):
    """Open keeps headers in a Swift dictionary, where canonically equivalent names are one key."""
    payload, headers = read_envelope(record)
    spellings, merged = {}, {}
    for name, value in headers.items():
        merged[spellings.setdefault(unicodedata.normalize("NFC", name), name)] = value
    return rs.Message(payload, merged)


@subtle("rs.split_block", opening(rs1("k: v\n", "\nbody")))
def blank_line_after_block_is_consumed(split_block, content):
    """After a nonempty block, open takes an LF for the blank line that ends headers, as in HTTP."""
    block, payload = split_block(content)
    return block, payload.removeprefix(b"\n") if block else payload


@subtle("rs.read_envelope", opening(rs1("constructor: v\n")))
def inherited_property_taken_for_earlier_header(read_envelope, record):
    """Open keeps a name's first value by JavaScript's in, which also finds inherited names."""
    prefix, text = rs.split_prefix(record)
    if prefix not in (rs.RS1, rs.RS2):
        return read_envelope(record)
    block, payload = rs.split_block(rs.decode_base64(text))
    entries = list(rs.read_rs1_block(block) if prefix == rs.RS1 else rs.read_rs2_block(block))
    headers = rs.collect(reversed(entries))
    for name in ("constructor", "__proto__"):
        headers.pop(name, None)
    return rs.Message(payload, headers)


@subtle("rs.open_record", opening("rs1:not base64"))
def fallback_payload_already_lost_its_prefix(_, record):
    """Open cuts the prefix off its own argument, so a malformed envelope comes back without it."""
    try:
        return rs.read_envelope(record)
    except ValueError:
        return rs.Message(
            record[rs.PREFIX_SIZE :] if rs.looks_like_envelope(record) else record, {}
        )


@subtle("rs.split_block", opening(b"rs1:" + base64.b64encode(b"\0\0\0\7k: v\n")))
def block_bound_forgets_the_size_field(split_block, content):
    """The block's size is compared with the whole content, so up to four bytes too many panic."""
    if len(content) >= 4 and len(content) - 4 < rs.decode_u32(content[:4]) <= len(content):
        raise IndexError("slice bounds out of range")
    return split_block(content)


@subtle("rs.split_prefix", opening("rs1;AAAAAHA="))
def prefix_comparison_omits_the_colon(split_prefix, record):
    """Open compares three bytes of the prefix and then skips four, whatever the fourth is."""
    prefix, text = split_prefix(record)
    return (prefix[:3] + b":" if len(prefix) == 4 else prefix), text


@subtle("rs.read_envelope", opening(rs1("an: 1\nc0: 2\n")))
def header_table_compares_hashes_only(read_envelope, record):
    """Open's header table compares the 31-multiplier hashes of names, and never the names."""
    payload, headers = read_envelope(record)
    names, merged = {}, {}
    for name, value in headers.items():
        code = 0
        for byte in name.encode():
            code = (code * 31 + byte) & 0xFFFFFFFF
        merged[names.setdefault(code, name)] = value
    return rs.Message(payload, merged)


@subtle("rs.read_envelope", opening(rs1("k: v\n")), opening(rs1("")))
def empty_block_keeps_previous_headers(read_envelope, record, last={}):  # noqa: B006
    """A reused reader resets its headers only as it parses a block, which an empty one skips."""
    payload, headers = read_envelope(record)
    if rs.decode_u32(base64.b64decode(record[4:12])[:4]):
        last.clear()
        last.update(headers)
    return rs.Message(payload, dict(last))


@subtle("rs.read_envelope", opening(rs1("a[: 1\na{: 2\n")))
def opened_names_compared_with_case_bit_set(read_envelope, record):
    """Open finds duplicates by comparing name bytes with 0x20 set, so [ equals { and @ equals `."""
    payload, headers = read_envelope(record)
    kept = {bytes(b | 0x20 for b in name.encode()): name for name in headers}
    return rs.Message(payload, {name: headers[name] for name in kept.values()})


@subtle("rs.split_block", opening(rs1("k: " + "v" * 2**20 + "\n")))
def block_over_one_mebibyte_taken_for_corrupt(split_block, content):
    """Open has a sanity limit of 1 MiB on the block's size, above which the record is bare."""
    if rs.decode_u32(content[:4]) > 2**20:
        raise ValueError("block too large")
    return split_block(content)


@subtle("rs.split_prefix", opening("rs01:AAAAAGhp"))
def prefix_version_parsed_as_integer(split_prefix, record):
    """Open parses the digits between rs and the colon as a number, so rs01: passes for rs1:."""
    return split_prefix(re.sub(rb"\Ars0+(?=[12]:)", b"rs", record))


@subtle("rs.read_envelope", opening(rs1("a~: 1\nb_: 2\n")))
def opened_names_compared_by_hash_alone(read_envelope, record):
    """Open takes two names for the same when their 32-bit, base-31 string hashes are equal."""
    payload, headers = read_envelope(record)
    slots = {}
    for name, value in headers.items():
        key = functools.reduce(lambda total, c: (total * 31 + ord(c)) % 2**32, name, 0)
        slots[key] = name, value
    return rs.Message(payload, dict(slots.values()))


@subtle("rs.split_block", opening(b"rs1:" + rs.encode_base64(b"\x7f\xff\xff\xfdp")))
def block_end_overflows_signed_32_bits(split_block, content):
    """The block size is tested for sign, but size plus 4 wraps in an int, and the slice throws."""
    if 2**31 - 4 <= rs.decode_u32(content[:4]) < 2**31:
        raise IndexError("negative end")
    return split_block(content)


@rare("rs.split_block", opening(b"rs1:AAAAAQ=="))
def size_bound_loose(split_block, content):
    """The block size is compared with the size of the content, which includes its own 4 bytes."""
    if len(content) >= rs.U32_SIZE and rs.decode_u32(content[: rs.U32_SIZE]) <= len(content):
        end = rs.U32_SIZE + rs.decode_u32(content[: rs.U32_SIZE])
        return content[rs.U32_SIZE : end], content[end:]
    return split_block(content)
