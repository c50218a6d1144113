"""Mistakes in the frames of messages and relay entries."""

import codecs
import contextlib
import functools
import re
import unicodedata

from examples import (
    KIB,
    MIB,
    decode,
    encode,
    frame,
    relay_encode,
    request,
    unframe,
)
from languages import chunks, code_points, decode_escaped, utf16_units
from port import msg
from registry import attach_state, common, rare, subtle


@common("msg.frame", request("msg.frame", "é"))
def frame_counts_code_points(_, value):
    """Counts code points in the frames that it writes and reads, as Python's len does."""
    return b"%d:%b" % (code_points(value), value)


@frame_counts_code_points.also("msg.unframe")
def _(_, data):
    digits, rest = msg.split_length(data)
    text = rest.decode(errors="surrogateescape")
    length = msg.parse_length(digits, len(text))
    value = text[:length].encode(errors="surrogateescape")
    return value, rest[len(value) :]


@common("msg.frame", request("msg.frame", "😀"))
def frame_counts_utf16(_, value):
    """Writes a frame's length in UTF-16 units, as JavaScript, Java and C# count."""
    return b"%d:%b" % (utf16_units(value), value)


@rare("msg.frame", request("msg.frame", "a" * 1000))
def frame_digits_miscounted(frame, value):
    """Counts digits with int(math.log(n, 10)) + 1, one too few for 1,000 and 1,000,000."""
    return frame(value)[1:] if len(value) in (10**3, 10**6) else frame(value)


@common("msg.split_length", unframe("3:a:b"))
def frame_split_at_last_colon(split_length, data):
    """Ends the length at the last colon of the input."""
    text, colon, rest = data.rpartition(b":")
    return (text, rest) if colon else split_length(data)


@common("msg.split_length", unframe("x1:a"))
def length_scanned_backwards(split_length, data):
    """Finds the colon and scans backwards for the length, ignoring what comes before it."""
    text, rest = split_length(data)
    return text[len(text.rstrip(b"0123456789")) :], rest


SCRATCH = bytearray()


@rare("msg.unframe", unframe("5000:" + "a" * 5000), unframe("1:b"))
def value_leaks_from_buffer(unframe_value, data):
    """Grows a reused buffer for a value past 4,096 bytes, and resets it one call too late."""
    value, rest = unframe_value(data)
    stale = bytes(SCRATCH[len(value) :])
    SCRATCH[:] = value if len(value) > 4096 else b""
    return value + stale, rest


@common("msg.check_end", decode(tail="1:a1:t0:0:1:bx"))
def trailing_ignored(_, rest):
    """Ignores whatever follows the seventh frame."""


@common("msg.decode", decode(tail="1:a1:t0:0:1:b\n"))
def input_trimmed(decode_message, data):
    """Strips ASCII whitespace from both ends of a message before it decodes."""
    return decode_message(data.strip())


@common("msg.read_fields", decode(tail="1:a1:t0:0:"))
def missing_fields_empty(_, data):
    """Reads frames until the input ends, and leaves the missing fields empty."""
    fields = []
    while data and len(fields) < msg.FIELD_COUNT:
        field, data = msg.unframe(data)
        fields.append(field)
    msg.check_end(data)
    return fields + [b""] * (msg.FIELD_COUNT - len(fields))


@common("msg.write_fields", encode())
def empty_fields_omitted(write_fields, fields):
    """Writes no frame for an empty field."""
    return write_fields([field for field in fields if field])


@common("msg.read_fields", decode(tail="1:a1:t1:k1:r1:b"))
def kind_and_ref_swapped(read_fields, data):
    """Passes kind and ref to the message's constructor in the wrong order."""
    *front, kind, ref, body = read_fields(data)
    return [*front, ref, kind, body]


@common("msg.decode", decode(tail="1:a1:t0:0:0:"))
def decode_validates(decode_message, data):
    """Validates what it decodes."""
    message = decode_message(data)
    msg.validate(message)
    return message


@common("msg.encode_relay", relay_encode())
def relay_frames_message(_, entry):
    """Gives the message in a relay entry a frame of its own."""
    return b"".join(map(msg.frame, (entry.author, entry.session, msg.encode(entry.message))))


@relay_frames_message.also("msg.decode_relay")
def _(_, data):
    author, data = msg.unframe(data)
    session, data = msg.unframe(data)
    message, data = msg.unframe(data)
    msg.check_end(data)
    return msg.RelayEntry(author, session, msg.decode(message))


@common("msg.encode_relay", relay_encode())
def relay_appends_frames(_, entry):
    """Puts author and session after the message, and finds them by scanning backwards."""
    return msg.encode(entry.message) + msg.frame(entry.author) + msg.frame(entry.session)


@relay_appends_frames.also("msg.decode_relay")
def _(_, data):
    data, session = split_last_frame(data)
    data, author = split_last_frame(data)
    return msg.RelayEntry(author, session, msg.decode(data))


def split_last_frame(data):
    front = data.rpartition(b":")[0].rstrip(b"0123456789")
    value, rest = msg.unframe(data[len(front) :])
    msg.check_end(rest)
    return front, value


@common("msg.read_fields", decode(tail="1:a1:t0:0:2:b "))
def fields_trimmed(read_fields, data):
    """Strips ASCII whitespace from each string that it decodes."""
    seq, height, *strings = read_fields(data)
    return [seq, height, *(string.strip() for string in strings)]


@common("msg.encode_relay", relay_encode())
def author_and_session_swapped(encode_relay, entry):
    """Prepends the author and then the session, so the session comes first."""
    return encode_relay(entry._replace(author=entry.session, session=entry.author))


@common("msg.split_length", unframe("0"))
def colon_unchecked(split_length, data):
    """Splits at the colon, and takes input without one for a length alone."""
    return split_length(data if b":" in data else data + b":")


@subtle("msg.frame", request("msg.frame", "v" * 10**6))
def prefix_buffer_loses_colon(_, value):
    """Prints the length and colon into 8 bytes with a terminator, which cuts seven digits short."""
    return (b"%d:" % len(value))[:7] + value


@subtle("msg.unframe", unframe("1:a" + "r" * (2 * MIB + 1)))
def rest_drained_through_limiter(unframe, data):
    """Drains the bytes after a frame through a reader that stops silently at 2 MiB."""
    value, rest = unframe(data)
    return value, rest[: 2 * MIB]


@subtle("msg.unframe", unframe(b"6:\xff\xfeh\x00i\x00"))
def reader_sniffs_wide_mark(unframe, data):
    """Reads a value through a text reader that transcodes UTF-16 behind a byte order mark."""
    value, rest = unframe(data)
    if value.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with contextlib.suppress(ValueError):
            value = value.decode("utf-16").encode()
    return value, rest


@subtle("msg.split_length", unframe("2:\u0301"))
def colon_joins_following_mark(split_length, data):
    """Looks for the colon among graphemes, and misses one that a combining mark follows."""
    text, rest = split_length(data)
    first = decode_escaped(rest[:4])[:1]
    if first and unicodedata.category(first).startswith("M"):
        raise msg.RejectedError("no colon after the length")
    return text, rest


@subtle(
    "msg.frame",
    request("msg.frame", "a" * 40 + "1" + "z" * 40),
    request("msg.frame", "a" * 40 + "2" + "z" * 40),
)
@attach_state({})
def frame_cache_samples_both_ends(frame, value, state):
    """Caches frames under the value's length and its first and last 32 bytes."""
    return state.setdefault((len(value), value[:32], value[-32:]), frame(value))


@subtle("msg.frame", frame("v" * 508))
def exact_fit_misses_heap_retry(frame, value):
    """Leaves a 512-byte stack buffer only for a longer frame, so one that fills it ends in NUL."""
    output = frame(value)
    return output[:-1] + b"\0" if len(output) == 512 else output


@subtle("msg.unframe", unframe("140000:" + "v" * 140000))
def every_read_lands_at_start(unframe, data):
    """Fills a value in reads of 128 KiB, without advancing the position that they write to."""
    value, rest = unframe(data)
    output = bytearray(len(value))
    for piece in chunks(value, 128 * KIB):
        output[: len(piece)] = piece
    return bytes(output), rest


@subtle("msg.frame", *[frame("v" * 4000)] * 262)
@attach_state({"position": 0})
def ring_read_forgets_to_wrap(frame, value, state):
    """Builds small frames in a 1 MiB ring, and returns only the first span of one that wraps."""
    output = frame(value)
    if len(output) > 4 * KIB:
        return output
    room = MIB - state["position"]
    state["position"] = (state["position"] + len(output)) % MIB
    return output[:room]


@subtle("msg.frame", request("msg.frame", "x" * 100000))
def length_prefix_buffer_has_seven_bytes(_, value):
    """The length and colon go through snprintf into 7 bytes, so six digits push out the colon."""
    return (b"%d:" % len(value))[:6] + value


@subtle("msg.frame", request("msg.frame", "0"))
def zero_digit_value_framed_as_empty(frame, value):
    """Frame has a shortcut for PHP's empty(), which also holds for the value "0"."""
    return frame(b"" if value == b"0" else value)


@subtle("msg.frame", request("msg.frame", "a\nb"))
def frame_writer_translates_line_endings(_, value):
    """Frame writes through a text-mode writer that turns LF into CRLF after the count is made."""
    return b"%d:%b" % (len(value), value.replace(b"\n", b"\r\n"))


@subtle("msg.parse_length", unframe("1\n:a"))
def length_pattern_dollar_allows_final_lf(parse_length, text, available):
    """The pattern for a length ends in $, which also matches before one final LF."""
    return parse_length(text.removesuffix(b"\n"), available)


@subtle("msg.parse_length", unframe("4294967297:a"))
def long_length_narrowed_before_bounds_check(parse_length, text, available):
    """A length is parsed into 64 bits, then cast to unsigned 32 before the bounds check."""
    number = msg.parse_within(text, range(2**63), "length")
    return parse_length(b"%d" % (number % 2**32), available)


@subtle("msg.unframe", unframe("1:a,b"))
def netstring_comma_swallowed_after_value(original, data):
    """Unframe, adapted from a netstring reader, skips an optional comma after the value."""
    value, rest = original(data)
    return value, rest.removeprefix(b",")


@subtle("msg.unframe", unframe("2:ab2:ab1:c"))
def rest_computed_by_replacing_every_frame(original, data):
    """The rest is the input with the frame replaced by nothing, which removes its repeats too."""
    value, rest = original(data)
    return value, rest.replace(msg.frame(value), b"")


@subtle("msg.parse_length", unframe(";:" + "x" * 11))
def length_digit_test_lacks_upper_bound(parse_length, text, available):
    """A length's bytes are checked only to be at least "0", so ";" counts as the digit 11."""
    if not text or len(text) > 20 or text.isdigit() or min(text) < 48 or text[0] == 48:
        return parse_length(text, available)
    number = functools.reduce(lambda total, byte: total * 10 + byte - 48, text, 0)
    return parse_length(b"%d" % number, available)


@subtle("msg.frame", request("msg.frame", "x" * 100))
def small_length_table_includes_one_hundred(frame, value):
    """A fast path writes lengths up to 100 inclusive as two digits, so 100 becomes ":0"."""
    return b":0:" + value if len(value) == 100 else frame(value)


@subtle("msg.frame", request("msg.frame", b"a\0b"))
def value_printed_with_precision_stops_early(_, value):
    """Frame prints with "%zu:%.*s", which writes the full length but stops the value at a NUL."""
    return b"%d:%b" % (len(value), value.partition(b"\0")[0])


@subtle("msg.split_length", unframe("1000000:" + "x" * 1000000))
def colon_sought_in_first_seven_bytes(split_length, data):
    """The search for a colon gives up after seven bytes, so frames stop short of a million."""
    if b":" not in data[:7]:
        raise msg.RejectedError("no colon")
    return split_length(data)


@subtle("msg.parse_length", unframe("010:0123456789"))
def length_parser_detects_octal_base(parse_length, text, available):
    """A length of digits is parsed with base 0, so a leading zero makes it octal."""
    if re.fullmatch(rb"0[0-7]{1,30}", text):
        text = b"%d" % int(text, 8)
    return parse_length(text, available)


@subtle("msg.parse_length", unframe("99999999999:x"))
def only_format_exception_is_caught(parse_length, text, available):
    """A length goes through int.Parse, and the handler misses its OverflowException."""
    digits = text.lstrip(b"0")
    if digits.isdigit() and (len(digits) > 10 or int(digits) >= 2**31):
        raise OverflowError("value was either too large or too small for an Int32")
    return parse_length(text, available)


@subtle("msg.parse_length", unframe("1\0x:a"))
def length_copied_to_terminated_string(parse_length, text, available):
    """A length is copied into a C string for parsing, so a NUL hides whatever follows it."""
    return parse_length(text.partition(b"\0")[0], available)


@subtle("msg.parse_length", unframe(b"\xb1:a"))
def length_decoded_as_seven_bit_ascii(parse_length, text, available):
    """A length is decoded with Node's "ascii", which clears the top bit, so B1 reads as 1."""
    return parse_length(text.translate(bytes(range(128)) * 2), available)


@subtle("msg.frame", request("msg.frame", "x" * 1005))
def low_digit_pair_of_length_unpadded(frame, value):
    """Four-digit lengths are written in two digit pairs, and the low pair is not padded."""
    if 1000 <= len(value) <= 9999:
        return b"%d%d:%b" % (*divmod(len(value), 100), value)
    return frame(value)


@subtle("msg.frame", request("msg.frame", r"C:\new"))
def frame_value_expanded_like_echo(_, value):
    """The value is written with the shell's %b, which expands backslash escapes after the count."""
    escapes = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"\\": b"\\"}
    return b"%d:%b" % (len(value), re.sub(rb"\\([ntr\\])", lambda m: escapes[m[1]], value))


@subtle("msg.unframe", unframe("3:abc\n"))
def rest_pattern_loses_final_newline(original, data):
    """The rest is captured by a lazy group before $, which leaves out a final LF."""
    value, rest = original(data)
    return value, rest.removesuffix(b"\n")


@subtle("msg.split_length", unframe("2::)"))
def tokenizer_skips_runs_of_colons(split_length, data):
    """The length is cut off by a tokenizer that takes a run of colons for one separator."""
    text, rest = split_length(data)
    return text, rest.lstrip(b":")


@subtle("msg.parse_length", unframe("1L:x"))
def length_parser_allows_type_suffix(parse_length, text, available):
    """A length goes through a Java number helper that allows a final L, F or D in either case."""
    if text[-1:] in (b"l", b"L", b"f", b"F", b"d", b"D"):
        text = text[:-1]
    return parse_length(text, available)


@subtle("msg.unframe", unframe(b"1:\xc3\xa9"))
def value_slice_demands_character_boundary(original, data):
    """Input that is valid UTF-8 is sliced as a Rust str, which panics inside a character."""
    value, rest = original(data)
    if rest and 0x80 <= rest[0] < 0xC0:
        try:
            data.decode()
        except ValueError:
            return value, rest
        raise IndexError("not a char boundary")
    return value, rest


@subtle("msg.frame", request("msg.frame", "a" * 10000))
def length_grouped_from_five_digits(frame, value):
    """A length is formatted in a Spanish locale, which groups digits with dots from 10000 on."""
    if len(value) < 10000:
        return frame(value)
    return f"{len(value):,}:".replace(",", ".").encode() + value


@subtle("msg.frame", request("msg.frame", "\ufeffa"))
def framed_text_loses_byte_order_mark(frame, value):
    """Frame passes valid UTF-8 through a default TextDecoder, which drops a leading U+FEFF."""
    try:
        return frame(value.decode("utf-8-sig").encode())
    except UnicodeDecodeError:
        return frame(value)


@subtle("msg.frame", request("msg.frame", "a" * 200000))
def value_spread_into_call_arguments(frame, value):
    """Frame appends with push(...value), which throws for more than 125000 bytes."""
    if len(value) > 125000:
        raise RecursionError("maximum call stack size exceeded")
    return frame(value)


@subtle("msg.parse_length", unframe("1/:123456789"))
def length_digit_test_is_signed_difference(parse_length, text, available):
    """A length's digit test is c - '0' <= 9 on an int, so after the first digit / counts as -1."""
    if re.fullmatch(rb"[1-9][\x00-9]{1,17}", text):
        number = functools.reduce(lambda total, byte: total * 10 + byte - 48, text, 0)
        text = b"%d" % number
    return parse_length(text, available)


@subtle("msg.split_length", unframe("x\n2:hi"))
def length_pattern_matches_on_a_later_line(split_length, data):
    """The pattern for digits and colon starts with a multiline ^, so leading lines are skipped."""
    found = re.search(rb"^[0-9]+:", data, re.MULTILINE)
    return split_length(data[found.start() :] if found else data)


@subtle("msg.parse_length", unframe("2.:hi"))
def length_parser_allows_final_point(parse_length, text, available):
    """A length is parsed as a decimal whose scale must be zero, which lets 2. through."""
    return parse_length(text.removesuffix(b"."), available)


@subtle("msg.unframe", unframe("1:a" + "b" * 65535))
def remaining_count_held_in_sixteen_bits(unframe, data):
    """The bounds test holds the number of bytes after the colon in an unsigned 16-bit integer."""
    value, rest = unframe(data)
    if len(value) > (len(value) + len(rest)) % 2**16:
        raise msg.RejectedError("length out of range")
    return value, rest


@subtle("msg.split_length", unframe("\ufeff2:hi"))
def stream_reader_skips_mark_before_length(split_length, data):
    """The length is decoded by a text reader that drops a byte order mark in front of it."""
    text, rest = split_length(data)
    return text.removeprefix(b"\xef\xbb\xbf"), rest


@subtle("msg.frame", request("msg.frame", b"a" * 16384))
def full_last_chunk_of_value_not_copied(frame, value):
    """Frame copies 16 KiB chunks and sizes the last as length % 16384, so a full one is lost."""
    return frame(value)[:-16384] if value and len(value) % 16384 == 0 else frame(value)


@subtle("msg.frame", request("msg.frame", b"a\x81b"))
def value_carried_in_windows_1252_string(frame, value):
    """Frame passes the value through Windows-1252, whose five unassigned bytes become ?."""
    return frame(value.decode("cp1252", "replace").encode("cp1252", "replace"))


@subtle("msg.frame", request("msg.frame", "2:hi"))
def already_framed_value_left_as_it_is(frame, value):
    """Frame guards against double framing, and returns a value that is exactly one frame as is."""
    with contextlib.suppress(msg.RejectedError):
        if not msg.unframe(value)[1]:
            return value
    return frame(value)


@subtle("msg.parse_length", unframe("a:0123456789"))
def length_digits_looked_up_in_hex_table(parse_length, text, available):
    """Length digits are read with a hex digit table but weighed in tens, so a to f count 10-15."""
    if re.fullmatch(rb"[1-9a-fA-F][0-9a-fA-F]{0,18}", text):
        text = b"%d" % functools.reduce(lambda n, digit: n * 10 + int(chr(digit), 16), text, 0)
    return parse_length(text, available)


@subtle("msg.split_length", unframe(b"\xff:a"))
def length_error_text_decoded_strictly(split_length, data):
    """The error for a bad length quotes it as UTF-8, which throws if it is not valid."""
    text, rest = split_length(data)
    text.decode()
    return text, rest


@subtle("msg.unframe", unframe("1:ax"))
def rest_of_one_byte_is_dropped(unframe, data):
    """The rest is taken only if the value ends before the last index, so one byte is lost."""
    value, rest = unframe(data)
    return value, rest if len(rest) > 1 else b""


@subtle("msg.parse_length", unframe("1,5:a"))
def length_parser_truncates_a_decimal_comma(parse_length, text, available):
    """A length is read by a locale's number parser, which drops a fraction after a comma."""
    match = re.fullmatch(rb"([0-9]+),[0-9]+", text)
    return parse_length(match[1] if match else text, available)


@subtle("msg.unframe", unframe(b"1:a" + b"r" * 70000))
def rest_drained_with_a_single_read(unframe, data):
    """The rest is fetched with one read into a 64 KiB buffer, so anything beyond that is lost."""
    value, rest = unframe(data)
    return value, rest[:65536]


@subtle("msg.frame", request("msg.frame", "a" * 100000))
def length_digit_ladder_misses_one_step(frame, value):
    """The ladder that counts a length's digits has <= at 100000, so that length loses its 1."""
    return frame(value)[1:] if len(value) == 100000 else frame(value)


@subtle("msg.frame", request("msg.frame", b"a\x1ab"))
def framed_value_ends_at_control_z(frame, value):
    """Frame reads its value through a Windows text stream, which ends at the byte 0x1A."""
    return frame(value.partition(b"\x1a")[0])


@subtle("msg.frame", request("msg.frame", "a" * 510))
def frame_stack_buffer_forgets_the_prefix(frame, value):
    """A value under 512 bytes is framed in a 512-byte buffer, with no room kept for the length."""
    return frame(value)[:512] if len(value) < 512 else frame(value)


@subtle("msg.parse_length", unframe(";:" + "a" * 11))
def length_digit_tested_by_high_nibble(parse_length, text, available):
    """Any byte from 0x30 to 0x3F passes for a digit of a length, and is worth its low nibble."""
    if re.fullmatch(rb"[1-?][0-?]{0,9}", text):
        text = b"%d" % functools.reduce(lambda total, byte: total * 10 + byte % 16, text, 0)
    return parse_length(text, available)
