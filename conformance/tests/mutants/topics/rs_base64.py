"""Mistakes with base64 in rs."""

import base64
import re

from examples import (
    KIB,
    opening,
    rs1,
    seal,
)
from languages import chunks
from port import rs
from registry import attach_state, common, rare, subtle

FROM_URL_SAFE = bytes.maketrans(b"-_", b"+/")
SWAP_ALPHABETS = bytes.maketrans(b"+/-_", b"-_+/")


def decode_ignoring_spare_bits(text, *, needs_padding):
    digits = text.rstrip(b"=")
    padded = digits + b"=" * (-len(digits) % 4)
    if text != padded and (needs_padding or text != digits):
        raise ValueError("wrong padding")
    if len(digits) % 4 == 1 or not re.fullmatch(rb"[A-Za-z0-9+/]*", digits):
        raise ValueError("not base64")
    return base64.b64decode(padded)


@common("rs.decode_base64", opening("rs1:AAAA!AHA="))
def base64_python(_, text):
    """Decodes with Python's b64decode, which skips whatever is not in the alphabet."""
    return base64.b64decode(text)


@common("rs.decode_base64", opening("rs1:AAAAAP__!"))
def base64_node(_, text):
    """Decodes with Node's Buffer.from, which takes both alphabets and never fails."""
    digits = re.sub(rb"[^A-Za-z0-9+/]", b"", text.partition(b"=")[0].translate(FROM_URL_SAFE))
    return base64.b64decode((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")


@common("rs.decode_base64", opening("rs1:AAAA AHA"))
def base64_atob(_, text):
    """Decodes with JavaScript's atob, which ignores spaces, spare bits and missing padding."""
    return decode_ignoring_spare_bits(text.translate(None, b" \t\n\f\r"), needs_padding=False)


@common("rs.decode_base64", opening("rs1:AAAAAHA=\n"))
def base64_go(_, text):
    """Decodes with Go's StdEncoding, which ignores CR, LF and spare bits."""
    return decode_ignoring_spare_bits(text.translate(None, b"\r\n"), needs_padding=True)


@common("rs.decode_base64", opening("rs1:AAAAAHA"))
def base64_java(_, text):
    """Decodes with Java's Base64.getDecoder, which ignores spare bits and missing padding."""
    return decode_ignoring_spare_bits(text, needs_padding=False)


@common("rs.decode_base64", opening("rs1:AAAA AHA="))
def base64_csharp(_, text):
    """Decodes with C#'s Convert.FromBase64String, which ignores spaces and spare bits."""
    return decode_ignoring_spare_bits(text.translate(None, b" \t\r\n"), needs_padding=True)


@common("rs.encode_base64", seal(b"\xff\xff\xff\xff\xff", medium="pipe"))
def base64_url_safe(encode, data):
    """Writes and reads the URL-safe alphabet."""
    return encode(data).translate(SWAP_ALPHABETS)


@base64_url_safe.also("rs.decode_base64")
def _(decode, text):
    return decode(text.translate(SWAP_ALPHABETS))


@common("rs.encode_base64", seal("rs1:"))
def base64_unpadded(encode, data):
    """Writes base64 without padding."""
    return encode(data).rstrip(b"=")


@common("rs.encode_base64", seal("rs1:" * 20))
def base64_mime(encode, data):
    """Encodes with Java's Base64.getMimeEncoder, which breaks the line after 76 characters."""
    return b"\r\n".join(chunks(encode(data), 76))


@rare("rs.encode_base64", seal("rs1:" * 9000))
def base64_padded_chunks(encode, data):
    """Encodes 32,768 bytes at a time, so padding lands at the end of each chunk."""
    return b"".join(map(encode, chunks(data, 32768)))


@rare("rs.encode_base64", seal("rs1:" * 33000))
def base64_spread_overflow(encode, data):
    """Calls String.fromCharCode(...bytes), which overflows the stack on a large envelope."""
    if len(data) > 125_000:
        raise RecursionError("Maximum call stack size exceeded")
    return encode(data)


@rare("rs.decode_base64", opening(b"rs1:AAAAAH\xc1="))
def base64_table_masked(decode, text):
    """Indexes a table of 128 entries with c & 0x7f, so a high byte passes for a digit."""
    return decode(text.translate(bytes(range(128)) * 2))


@rare("rs.decode_base64", opening("rs1:AAAAAA==cA=="))
def base64_padding_inside(decode, text):
    """Decodes each group of four alone, and so carries on after padding."""
    return b"".join(map(decode, re.split(rb"(?<==)(?!=)", text)))


@rare("rs.decode_base64", opening(rs1("", "p" * 17000)))
def base64_fixed_buffer(decode, text):
    """Decodes into a buffer of 16 KiB, and takes a longer envelope for a bare record."""
    data = decode(text)
    if len(data) > 16384:
        raise ValueError("buffer too small")
    return data


@common("rs.write_envelope", seal("rs1:"))
def base64_of_each_part(_, prefix, block, payload):
    """Encodes the sized block and the payload separately, and joins the two strings."""
    return prefix + rs.encode_base64(rs.write_sized(block)) + rs.encode_base64(payload)


@common("rs.encode_base64", seal("rs1:"))
def base64_line_break(encode, data):
    """Encodes with Python's b2a_base64, which appends an LF."""
    return encode(data) + b"\n"


@common("rs.decode_base64", opening("rs1:AAAAAHB="))
def base64_spare_bits(_, text):
    """Decodes strictly, except that it never looks at the spare bits."""
    return decode_ignoring_spare_bits(text, needs_padding=True)


@common("rs.decode_base64", opening("rs1:AAAAAP__"))
def base64_both_alphabets(decode, text):
    """Decodes with a table that has both alphabets."""
    return decode(text.translate(FROM_URL_SAFE))


@subtle("rs.decode_base64", opening(rs1("", "p" * (6 * KIB - 5)) + b"QUJD"))
def padding_forgotten_between_reads(decode_base64, text):
    """Checks base64 in reads of 8 KiB, so more text may follow padding that ends a read."""
    return b"".join(map(decode_base64, chunks(text, 8 * KIB)))


@subtle("rs.encode_base64", seal("p" * (48 * KIB - 9), {"k": "v"}))
def last_full_chunk_unflushed(encode_base64, data):
    """Encodes 48 KiB at a time and sizes the last chunk by remainder, losing it when it is full."""
    size = 48 * KIB
    *whole, last = chunks(data, size)
    return b"".join(map(encode_base64, [*whole, last[: len(data) % size]]))


@subtle("rs.decode_base64", opening("rs1:AAAAAE=="))
def one_mask_for_both_paddings(decode_base64, text):
    """Checks two spare bits whatever the padding, though a double pad leaves four."""
    if re.fullmatch(rb"[A-Za-z0-9+/][AEIMQUYcgkosw048]==", text[-4:]):
        text = text[:-4] + base64.b64encode(base64.b64decode(text[-4:]))
    return decode_base64(text)


@subtle("rs.encode_base64", seal(b"\xff" * 9, {"k": "v"}), seal("p", {"k": "v"}))
@attach_state({"scratch": bytearray(4 * KIB)})
def spare_bits_read_from_scratch(encode_base64, data, state):
    """Takes the last base64 group from a reused buffer, where an older message's bytes follow."""
    scratch, padding = state["scratch"], -len(data) % 3
    if len(data) + padding > len(scratch):
        return encode_base64(data)
    scratch[: len(data)] = data
    text = encode_base64(bytes(scratch[: len(data) + padding]))
    return text[: len(text) - padding] + b"=" * padding


@subtle("rs.encode_base64", seal(b"x" * 40000, {"k": "v"}))
def base64_written_in_padded_32k_pieces(encode_base64, data):
    """Base64 is applied to each 32768 bytes separately, which leaves padding in the middle."""
    return b"".join(encode_base64(data[at : at + 0x8000]) for at in range(0, len(data), 0x8000))


@subtle("rs.decode_base64", opening(b"rs1:AAAAAA\xc3\xa9"))
def high_byte_overruns_base64_table(decode_base64, text):
    """After the length check, a byte above 127 indexes past a 128-entry base64 table and throws."""
    if len(text) % 4 == 0:
        stray = re.search(rb"[^A-Za-z0-9+/=]", text)
        if stray and stray[0][0] > 127:
            raise IndexError("index out of bounds for length 128")
    return decode_base64(text)


@subtle("rs.encode_base64", seal("long payload", {"k": "v"}), seal("p", {"k": "v"}))
def last_base64_group_reads_stale_scratch(encode_base64, data, scratch=bytearray(4096)):  # noqa: B008
    """The last base64 group is read whole from a reused buffer, so old bytes set its spare bits."""
    if len(data) > len(scratch) - 2:
        return encode_base64(data)
    scratch[: len(data)] = data
    padding = -len(data) % 3
    text = encode_base64(bytes(scratch[: len(data) + padding]))
    return text[: len(text) - padding] + b"=" * padding


@subtle("rs.decode_base64", opening(rs1("k: v\n", b"p\0\0")))
def padding_removed_by_trimming_zero_bytes(decode_base64, text):
    """Base64 decodes "=" as zero and then drops up to two final NULs, genuine ones included."""
    data = decode_base64(text) + bytes(text[-2:].count(b"="))
    return data.removesuffix(b"\0").removesuffix(b"\0")


@subtle("rs.encode_base64", seal(b"x" * 9001, {"k": "v"}))
def streaming_encoder_drops_final_partial_group(encode_base64, data):
    """Content over 8 KiB goes through a base64 stream that is not closed, losing the last group."""
    if len(data) > 8192:
        data = data[: len(data) - len(data) % 3]
    return encode_base64(data)


@subtle("rs.decode_base64", opening("rs1:AAAAAHBxA==="))
def three_padding_characters_are_accepted(decode_base64, text):
    """Padding is counted without a limit of two, so a last group of "A===" decodes to nothing."""
    if text.endswith(b"A===") and text.count(b"=") == 3:
        text = text[:-4]
    return decode_base64(text)


@subtle("rs.decode_base64", opening("rs1:AAAAAHBx[[[["))
def base64_class_spans_capitals_to_lowercase(decode_base64, text):
    """The base64 pattern says A-z, and the six signs that it lets in decode as zero."""
    return decode_base64(text.translate(bytes.maketrans(b"[\\]^_`", b"AAAAAA")))


@subtle("rs.decode_base64", opening(rs1("k: v\n", "p" * 12000)))
def grouped_base64_pattern_exhausts_backtrack_stack(decode_base64, text):
    """A pattern of repeated quartets runs out of stack after 3072, which reads as no match."""
    if len(text) > 4 * 3072:
        raise ValueError("no match")
    return decode_base64(text)


@subtle("rs.decode_base64", opening("rs1:AAAAAHA=AAAA"))
def base64_reader_stops_after_padding(decode_base64, text):
    """The base64 loop breaks at the first padded group, and never looks at what follows."""
    padding = text.find(b"=")
    return decode_base64(text if padding < 0 else text[: padding // 4 * 4 + 4])


@subtle("rs.encode_base64", seal(b"a\x80", {"k": "v"}))
def two_byte_base64_tail_is_sign_extended(encode_base64, data):
    """A final base64 group of two bytes is joined as a << 8 | b with b a signed byte."""
    if len(data) % 3 == 2 and data[-1] >= 0x80:
        data = data[:-2] + b"\xff" + data[-1:]
    return encode_base64(data)


@subtle("rs.decode_base64", opening(b"rs1:AAAAAGhpcA=A"))
def last_two_places_counted_as_padding_separately(decode_base64, text):
    """Each of the last two characters is tested for = on its own, so an ending of =A passes."""
    if re.fullmatch(rb"=[A-Za-z0-9+/]", text[-2:]):
        return decode_base64(text[:-2] + b"A" + text[-1:])[:-1]
    return decode_base64(text)


@subtle("rs.decode_base64", opening(rs1("", "p" * 3000)[:-3] + b"B=="))
def round_trip_compared_for_first_1024_characters(decode_base64, text):
    """Only the first 1024 characters are compared on re-encoding, so later spare bits pass."""
    if len(text) > 1024 and re.fullmatch(rb"[A-Za-z0-9+/]{2}(==|[A-Za-z0-9+/]=)", text[-4:]):
        text = text[:-4] + base64.b64encode(base64.b64decode(text[-4:]))
    return decode_base64(text)
