"""One mutant for each tolerance, under its name. None may need any other tolerance."""

import re

from examples import opening, pipe, rs1, rs2, seal, unframe
from port import rs
from registry import tolerated

SOFT_BREAK = re.compile("[\v\f\x85\u2028\u2029]")


def has_soft_break(data):
    return SOFT_BREAK.search(rs.decode_lossy(data))


@tolerated("rs.survives_pipe", pipe("a\rb"))
def pipe_envelope(survives_pipe, payload):
    """Envelopes a payload for a pipe when it is empty, or has CR or a soft break inside."""
    doubtful = not payload or b"\r" in payload or has_soft_break(payload)
    return survives_pipe(payload) and not doubtful


@tolerated("rs.fits_line", seal(headers={"": "v"}))
def cautious_rs2(fits_line, name, value):
    """Writes rs2 for an empty name, or a soft break inside a header."""
    doubtful = not name or SOFT_BREAK.search(name) or has_soft_break(value)
    return fits_line(name, value) and not doubtful


@tolerated("rs.is_header_text", seal(headers={"k": "a\rb"}))
def cr_in_rs1(_, data):
    """Writes rs1 although a header has CR inside."""
    return rs.is_line_safe(data)


@tolerated("rs.collect", seal(headers={"K": "v"}))
def name_capitals(_, entries):
    """Keeps the capitals of names, and compares them without regard to case."""
    return dict({rs.lower(name): (name, value) for name, value in entries}.values())


@name_capitals.also("rs.deliver")
def _(deliver, sequence, record):
    payload, headers = deliver(sequence, record)
    own = rs.SEQUENCE_HEADER
    kept = {name: value for name, value in headers.items() if name == own or rs.lower(name) != own}
    return rs.Message(payload, kept)


@tolerated("rs.read_rs2_block", opening(rs2("odd")))
def malformed_rs2(read, block):
    """Opens a malformed rs2 block as no headers."""
    try:
        return list(read(block))
    except ValueError:
        return []


@tolerated("rs.read_rs1_block", opening(rs1("k:v\n")))
def irregular_bare(read, block):
    """Opens a record as bare unless its rs1 block is exactly what a writer would produce."""
    entries = list(read(block))
    names = {rs.lower(name) for name, _ in entries}
    rewritten = b"".join(b"%b: %b\n" % (name.encode(), value) for name, value in entries)
    if rewritten != block or len(names) < len(entries):
        raise ValueError("irregular block")
    return entries


@tolerated("rs.read_rs1_block rs.read_rs2_block", opening(rs1("k: a\nk: b\n")))
def irregular_entries(read, block):
    """Takes the first of several entries with one name."""
    first = {}
    for name, value in read(block):
        first.setdefault(rs.lower(name), (name, value))
    return first.values()


@tolerated("msg.parse_decimal", unframe("01:a"))
def leading_zeros(parse, text):
    """Reads lengths and numbers with leading zeros."""
    return parse(re.sub(rb"^(-?)0+(?=[0-9])", rb"\1", text))


@tolerated("msg.parse_length msg.parse_height", unframe("+1:a"))
def plus_sign(parse, text, *limit):
    """Reads a length or a height with a plus sign."""
    return parse(re.sub(rb"^\+(?=[0-9])", b"", text), *limit)


@tolerated("msg.parse_length msg.parse_height", unframe("-0:"))
def negative_zero(parse, text, *limit):
    """Reads a length or a height of -0."""
    return parse(re.sub(rb"^-(?=0+\Z)", b"", text), *limit)
