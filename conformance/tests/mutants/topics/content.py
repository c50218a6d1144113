"""Mistakes that only some particular content sets off."""

import gzip
import unicodedata
import zlib

from examples import encode, opening, request, seal
from languages import through_string
from port import rs
from registry import rare


@rare("rs.open_record", opening(gzip.compress(b"a", mtime=0)))
def payload_inflated(open_record, record):
    """Returns a payload inflated if it is a valid gzip stream."""
    message = open_record(record)
    try:
        return message._replace(payload=zlib.decompress(message.payload, wbits=31))
    except zlib.error:
        return message


@rare("rs.write_rs1_block", seal(headers={"route": "/users/{name}"}))
def template_filled_twice(_, headers):
    """Makes each line from a template, filling in the value and then the name."""
    lines = (
        b"{name}: {value}\n".replace(b"{value}", value).replace(b"{name}", name.encode())
        for name, value in headers.items()
    )
    return b"".join(lines)


@rare("rs.fits_line", seal(headers={"a:\u0301b": "v"}))
def colon_sought_by_graphemes(fits_line, name, value):
    """Looks for a colon among graphemes, as Swift does, so a mark behind one hides it."""
    hidden = "".join(
        "x" if char == ":" and after and unicodedata.category(after) == "Mn" else char
        for char, after in zip(name, [*name[1:], ""], strict=False)
    )
    return fits_line(hidden, value)


def collect_by(same, entries):
    """A map that keeps the first of any names that are the `same`, with the last value."""
    headers = {}
    for name, value in entries:
        headers[same(rs.lower(name), headers)] = value
    return headers


@rare("rs.collect", seal(headers={"plumless": "1", "buckeroo": "2"}))
def names_compared_by_crc(_, entries):
    """Compares only a CRC-32 of each name."""
    first = {}
    return collect_by(lambda name, _: first.setdefault(zlib.crc32(name.encode()), name), entries)


@rare("rs.collect", seal(headers={"ga": "1", "g": "2"}))
def names_compared_by_prefix(_, entries):
    """Compares only as many bytes as the new name has, with the last few names."""

    def same(name, headers):
        recent = (old for old, _ in zip(reversed(headers), range(50), strict=False))
        return name if name in headers else next((n for n in recent if n.startswith(name)), name)

    return collect_by(same, entries)


@rare("rs.lower", seal(headers={"a_b": "v"}))
def underscore_becomes_hyphen(lower, name):
    """Turns _ in a name into -, as CGI gateways do."""
    return lower(name).replace("_", "-")


@rare("msg.frame", request("msg.frame", "a" * 10))
def lengths_in_hex(_, value):
    """Writes lengths in hex."""
    return b"%x:%b" % (len(value), value)


@rare("msg.encode", encode(body="a|b"))
def bar_throws(encode, message):
    """Throws on a vertical bar, and quotes its input."""
    for field in message[2:]:
        if b"|" in field:
            raise ValueError(f"unexpected separator in {field!r}")
    return encode(message)


@rare("msg.decode_relay", request("relay.decode", "1:u0:1:11:11:a1:t0:0:2:b1"))
def relay_eats_digits(decode, data):
    """Strips the digits at the end of an entry, as a relay that once appended a length would."""
    return decode(data.rstrip(b"0123456789"))


@rare("adapter.format_msg", request("msg.decode", "1:11:11:a1:t0:0:4:\ufeffb"))
def fields_lose_their_bom(format_msg, message):
    """Drops a leading U+FEFF from each field, as TextDecoder does."""
    seq, height, *fields = message
    return format_msg([seq, height, *(field.removeprefix("\ufeff".encode()) for field in fields)])


@rare("msg.decode", request("msg.decode", b"1:11:11:a1:t0:0:1:\xff"))
def decoded_fields_are_strings(decode, data):
    """Gives its fields as strings, so invalid UTF-8 becomes U+FFFD."""
    message = decode(data)
    return message._make([*message[:2], *map(through_string, message[2:])])
