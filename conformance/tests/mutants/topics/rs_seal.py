"""Mistakes in choosing a form and writing a block."""

import base64
import re
from itertools import islice

from examples import (
    KIB,
    pipe,
    seal,
)
from languages import abort, through_string
from port import rs
from registry import attach_state, common, rare, subtle


@common("rs.needs_envelope", seal("p"))
def always_envelope(_, medium, message):
    """Envelopes every message."""
    return True


@common("rs.needs_envelope", seal("a\nb"))
def medium_ignored(needs_envelope, medium, message):
    """Applies the rules for a pipe to a file too."""
    return needs_envelope("pipe", message)


@common("rs.looks_like_envelope", seal("rs2:"))
def lookalike_only_rs1(_, payload):
    """Envelopes a payload that starts with rs1:, and forgets rs2:."""
    return payload.startswith(rs.RS1)


@common("rs.looks_like_envelope", seal("rs1:!"))
def lookalike_only_well_formed(_, payload):
    """Envelopes a lookalike only if it would really open."""
    return rs.open_record(payload).payload != payload


@common("rs.survives_pipe", pipe(b"\xff"))
def pipe_utf8_unchecked(survives_pipe, payload):
    """Checks a payload for a pipe after a lossy decoding, so invalid UTF-8 stays bare."""
    return survives_pipe(payload.decode(errors="replace").encode())


@rare("rs.survives_pipe", pipe("a" * 8192 + "\na"))
def pipe_lf_sniffed(survives_pipe, payload):
    """Looks for an inner LF only in the first 8,192 bytes of a payload."""
    if len(payload) <= 8193:
        return survives_pipe(payload)
    return survives_pipe(payload[:8192] + payload[8192:-1].replace(b"\n", b"x") + payload[-1:])


@common("rs.fits_rs1", seal(headers={"k": "v"}))
def always_rs2(_, headers):
    """Writes rs2 whenever there is a header."""
    return not headers


@rare("rs.fits_rs1", seal(headers={**{f"k{n}": "v" for n in range(64)}, "last": "\n"}))
def first_64_headers_checked(fits_rs1, headers):
    """Marks awkward headers in a 64-bit mask, so only the first 64 can call for rs2."""
    return fits_rs1(dict(islice(headers.items(), 64)))


@common("rs.fits_line", seal(headers={"a:b": "v"}))
def colon_in_name_unchecked(fits_line, name, value):
    """Writes rs1 even when a name contains a colon."""
    return fits_line(name.replace(":", "x"), value)


@common("rs.fits_line", seal(headers={"k": "a:b"}))
def colon_in_value_needs_rs2(fits_line, name, value):
    """Applies the test for names to values, so a colon in a value calls for rs2."""
    return fits_line(name, value) and b":" not in value


@common("rs.write_rs1_block", seal(headers={"k": "v"}))
def lines_joined(write, headers):
    """Joins the lines of an rs1 block with LF, so the last has none."""
    return write(headers).removesuffix(b"\n")


@rare("rs.write_rs1_block", seal(headers={"k": "v" * 1024}))
def line_cut_by_snprintf(write, headers):
    """Formats each line with snprintf into 1,024 bytes, and does not notice the cut."""
    return b"".join(write({name: value})[:1023] for name, value in headers.items())


@rare("rs.lower", seal(headers={"k" * 256: "v"}))
def name_overflows_stack(lower, name):
    """Lowers a name in a stack buffer of 256 bytes, and dies on a longer one."""
    if len(name.encode()) >= 256:
        abort("*** stack smashing detected ***: terminated")
    return lower(name)


@common("rs.survives_pipe", pipe("p"))
def pipe_always_envelope(_, payload):
    """Envelopes everything that goes to a pipe."""
    return False


@common("rs.needs_envelope", seal("p", {"k": "v"}))
def headers_dropped(needs_envelope, medium, message):
    """Decides on an envelope from the payload alone."""
    return needs_envelope(medium, message._replace(headers={}))


@common("rs.looks_like_envelope", seal("rs1:"))
def lookalike_unchecked(_, payload):
    """Never looks at how a payload starts."""
    return False


@common("rs.looks_like_envelope", seal("rs1:"))
def lookalike_needs_more(looks_like_envelope, payload):
    """Checks size > 4 before it compares the prefix."""
    return len(payload) > 4 and looks_like_envelope(payload)


@common("rs.looks_like_envelope", seal("rs3:"))
def lookalike_too_wide(_, payload):
    """Envelopes a payload that starts with rs, any digit and a colon."""
    return bool(re.match(rb"rs[0-9]:", payload))


@common("rs.survives_pipe", pipe("a\nb"))
def pipe_lf_unchecked(survives_pipe, payload):
    """Checks the ends of a payload for a pipe, and forgets an LF inside."""
    return survives_pipe(re.sub(rb"(?s)(?<=.)\n(?=.)", b"x", payload))


@common("rs.survives_pipe", pipe(" a"))
def pipe_whitespace_unchecked(survives_pipe, payload):
    """Forgets that a pipe trims its lines."""
    return survives_pipe(b"x" + payload + b"x")


@common("rs.survives_pipe", pipe("a "))
def trim_one_end(survives_pipe, payload):
    """Looks for whitespace only at the start of a payload."""
    return survives_pipe(payload + b"x")


@common("rs.is_line_safe", pipe("é"))
def non_ascii_is_unsafe(is_line_safe, data):
    """Takes only ASCII for text."""
    return data.isascii() and is_line_safe(data)


@common("rs.is_line_safe", pipe("aà"))
def trim_bytes(is_line_safe, data):
    """Passes the last byte to a Latin-1 isspace, for which 85 and A0 are spaces."""
    return is_line_safe(data) and data[-1:] not in (b"\x85", b"\xa0")


@common("rs.fits_rs1", seal(headers={"k": " v"}))
def never_rs2(_, headers):
    """Writes rs1 whatever the headers are."""
    return True


@common("rs.fits_rs1", seal("rs1:"))
def no_headers_rs2(fits_rs1, headers):
    """Starts its flag for rs1 at false, and sets it in the loop over the headers."""
    return bool(headers) and fits_rs1(headers)


@common("rs.fits_rs1", seal(headers={"j": " v", "k": "v"}))
def one_header_checked(fits_rs1, headers):
    """Overwrites its flag for each header, so the last decides the form."""
    return fits_rs1(dict(list(headers.items())[-1:]))


@common("rs.fits_line", seal(headers={"k": ""}))
def empty_value_needs_rs2(fits_line, name, value):
    """Takes an empty value for one that is not line-safe."""
    return bool(value) and fits_line(name, value)


@common("rs.fits_line", seal(headers={" k": "v"}))
def name_whitespace_unchecked(fits_line, name, value):
    """Looks for outer whitespace in values, but not in names."""
    return fits_line(f"x{name}x", value)


@common("rs.fits_line", seal(headers={"k": b"\xff"}))
def header_utf8_unchecked(fits_line, name, value):
    """Checks a value after a lossy decoding, so invalid UTF-8 goes into a line."""
    return fits_line(name, through_string(value))


@common("rs.write_rs1_block", seal(headers={"k": "v"}))
def line_misspelled(_, headers):
    """Writes no space after the colon."""
    return b"".join(b"%b:%b\n" % (name.encode(), value) for name, value in headers.items())


@subtle("rs.seal", seal("hi", {"content-type": "text/plain"}))
def text_type_gains_charset(seal, medium, message):
    """Sets headers through a web library, which adds a charset to a text content type."""
    headers = rs.collect(message.headers.items())
    value = headers.get("content-type", b"")
    if value.startswith(b"text/") and b"charset" not in value.lower():
        headers["content-type"] = value + b"; charset=utf-8"
    return seal(medium, message._replace(headers=headers))


@subtle("rs.seal", seal("p", {"reply-to": "amqp://user:example@broker/queue"}))
def log_masking_reaches_record(seal, medium, message):
    """Masks passwords in URLs for a log line, in the same header map that it then seals."""
    for name, value in message.headers.items():
        message.headers[name] = re.sub(rb"(://[^:/@\s]+:)[^/@\s]+@", rb"\1***@", value)
    return seal(medium, message)


@subtle("rs.seal", seal("a\nb"), pipe("a\nb"))
@attach_state({})
def resend_memo_ignores_medium(seal, medium, message, state):
    """Reuses the last record when the same message comes again, whatever the medium."""
    if state.get("message") != message:
        state.update(message=message, record=seal(medium, message))
    return state["record"]


@subtle("rs.write_envelope", seal("p" * (256 * KIB), {"key": "v"}))
def large_payload_encoded_apart(write_envelope, prefix, block, payload):
    """Saves copying a payload of 256 KiB or more by encoding it apart from the block."""
    if len(payload) < 256 * KIB:
        return write_envelope(prefix, block, payload)
    return write_envelope(prefix, block, b"") + rs.encode_base64(payload)


@subtle("rs.seal", seal("p", {"trace-bin": b"\x00\x01\xfe"}))
def metadata_type_encodes_bin_suffix(seal, medium, message):
    """Keeps headers in an RPC metadata type, which base64-encodes those whose name ends in -bin."""
    headers = {
        name: base64.b64encode(value).rstrip(b"=") if rs.lower(name).endswith("-bin") else value
        for name, value in message.headers.items()
    }
    return seal(medium, message._replace(headers=headers))


@subtle("rs.seal", pipe("build \x1b[32mok\x1b[0m today"))
def console_writer_strips_colours(seal, medium, message):
    """Writes pipe records with a console library, which removes colour codes off a terminal."""
    record = seal(medium, message)
    return re.sub(rb"\x1b\[[0-9;]*m", b"", record) if medium == "pipe" else record


@subtle("rs.seal", seal("p", {"a": "1", "b": " 2"}))
def abandoned_rs1_lines_stay_in_block(original, medium, message):
    """Seal writes rs1 lines until a header fails, then starts rs2 without clearing the buffer."""
    written = b""
    headers = rs.collect(message.headers.items())
    for name, value in headers.items():
        if not rs.fits_line(name, value):
            return rs.write_envelope(rs.RS2, written + rs.write_rs2_block(headers), message.payload)
        written += rs.write_rs1_block({name: value})
    return original(medium, message)


@subtle("rs.seal", seal("p", {"k": "v "}))
def header_edges_checked_for_pipes_only(seal, medium, message):
    """Whitespace at the ends of a header calls for rs2 only when the medium is a pipe."""
    headers = rs.collect(message.headers.items())
    padded = {f"x{name}x": b"x" + value + b"x" for name, value in headers.items()}
    if medium == "file" and headers and rs.fits_rs1(padded):
        return rs.write_envelope(rs.RS1, rs.write_rs1_block(headers), message.payload)
    return seal(medium, message)


@subtle("rs.seal", seal("p", {"stream-sequence": "7"}))
def seal_strips_the_delivery_header(seal, medium, message):
    """Seal drops a header named stream-sequence, since delivery will set it anyway."""
    headers = rs.collect(message.headers.items())
    headers.pop(rs.SEQUENCE_HEADER, None)
    return seal(medium, rs.Message(message.payload, headers))


@subtle("rs.seal", seal("p", {"7": "a", "07": "b"}))
def digit_names_become_integer_keys(seal_, medium, message):
    """Seal keys a name of up to nine digits by its value, so 07 is written as 7."""
    headers = {
        str(int(name)) if re.fullmatch("[0-9]{1,9}", name) else name: value
        for name, value in message.headers.items()
    }
    return seal_(medium, rs.Message(message.payload, headers))
