"""Mutants of the header map, and of the choice between rs1 and rs2."""

import functools
import re
import unicodedata

from examples import (
    opening,
    pipe,
    rs1,
    seal,
)
from port import msg, rs
from registry import attach_state, rare, subtle


def merge_by(key, headers):
    """Keeps the first name and the last value of the headers that share a key."""
    names = {}
    return {names.setdefault(key(name), name): value for name, value in headers.items()}


@subtle("rs.collect", opening(rs1("\uac00: 1\n\u1100\u1161: 2\n")))
def equivalent_names_share_slot(collect, entries):
    """Keys headers by strings that are equal when canonically equivalent; spellings are kept."""
    return merge_by(functools.partial(unicodedata.normalize, "NFD"), collect(entries))


@subtle("rs.collect", seal("p", {"costarring": "1", "liquid": "2"}))
def fnv_hash_stands_for_name(collect, entries):
    """Tells names apart by their 32-bit FNV-1a hash alone."""

    def fnv(name):
        state = 0x811C9DC5
        for byte in name.encode():
            state = (state ^ byte) * 0x01000193 & 0xFFFFFFFF
        return state

    return merge_by(fnv, collect(entries))


@subtle("rs.collect", seal("p", {"x-trace-id": "1", "x_trace_id": "2"}))
def gateway_keys_equate_underscore(collect, entries):
    """Keeps headers in a CGI-style map, whose keys do not tell a hyphen from an underscore."""
    return merge_by(lambda name: name.replace("-", "_"), collect(entries))


@subtle("rs.collect", opening(rs1("1e3: a\n1000: b\n")))
def numeric_names_loosely_equal(collect, entries):
    """Finds duplicates with a loose comparison, which reads two numeric names as numbers."""

    def loose(name):
        return float(name) if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]*)?(e[+-]?[0-9]+)?", name) else name

    return merge_by(loose, collect(entries))


@subtle("rs.fits_rs1", seal("p", {"k": b"\xff"}), pipe("a\nb"))
@attach_state({"fits": True})
def form_field_set_only_in_loop(fits_rs1, headers, state):
    """Keeps the form in a field that only the header loop sets, so no headers means the last."""
    if headers:
        state["fits"] = fits_rs1(headers)
    return state["fits"]


@subtle("rs.fits_rs1", seal("p", {"a": "x\ny", "b": "v", "c": "x\ny"}))
def unfit_headers_toggle_the_flag(_, headers):
    """Gathers the need for rs2 with exclusive or, so two headers that need it cancel out."""
    return sum(not rs.fits_line(name, value) for name, value in headers.items()) % 2 == 0


@subtle("rs.fits_line", seal("p", {"404": "v"}))
def numeric_name_becomes_integer_key(fits_line, name, value):
    """A name that spells an integer becomes an int array key, as in PHP, and seal throws on it."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,18}", name) and int(name) in msg.HEIGHT_RANGE:
        raise RuntimeError("str_contains(): argument 1 must be of type string, int given")
    return fits_line(name, value)


@subtle("rs.fits_line", seal("p", {"k": "v"}), seal("p", {"k": "a\nb"}))
def line_fitness_memoised_by_name(fits_line, name, value, verdicts={}):  # noqa: B006
    """Whether a header fits rs1 is cached across calls under its name, whatever its value."""
    if name not in verdicts:
        verdicts[name] = fits_line(name, value)
    return verdicts[name]


@subtle("rs.fits_line", seal("p", {":path": "/"}))
def colon_at_index_zero_is_falsy(fits_line, name, value):
    """A name's first colon is found with strpos, whose result 0 is taken for no colon."""
    return fits_line(name.replace(":", "x") if name.startswith(":") else name, value)


@subtle("rs.fits_line", seal("p", {"k": "a\tb"}))
def control_characters_in_value_force_rs2(fits_line, name, value):
    """The test for CR and LF in a value is isControl, so an inner tab or escape calls for rs2."""
    return fits_line(name, value) and not re.search(rb"[\x00-\x1f\x7f]", value)


@subtle("rs.fits_line", seal("p", {"k": " v"}))
def line_safety_tested_on_joined_header(_, name, value):
    """Name and value are joined by a colon and tested once, which hides space beside the colon."""
    return ":" not in name and rs.is_header_text(name.encode() + b":" + value)


@subtle("rs.fits_line", seal("p", {"subject": "re: hello"}))
def separator_inside_value_forces_binary_form(fits_line, name, value):
    """A value that holds ": " is thought to make its line ambiguous, and calls for rs2."""
    return b": " not in value and fits_line(name, value)


@subtle("rs.fits_line", seal("p", {" k": "v"}))
def name_trimmed_only_at_end_for_comparison(fits_line, name, value):
    """The rs1 test compares a name with its trimEnd, and so misses whitespace at its start."""
    return fits_line("x" + name, value)


@subtle("rs.fits_rs1", seal("p", {"a": b"x\xc3", "b": b"\xa9y"}))
def values_validated_as_one_joined_string(fits_rs1, headers):
    """The choice of form tests UTF-8 once on all values joined, so two halves pass as whole."""
    try:
        b"".join(headers.values()).decode()
    except ValueError:
        return False
    return fits_rs1({name: rs.decode_lossy(value).encode() for name, value in headers.items()})


@subtle("rs.is_header_text", seal("p", {"k": "a" * 999}))
def long_header_text_moves_to_rs2(is_header_text, data):
    """A name or value longer than a mail line of 998 bytes is held unfit for rs1."""
    return is_header_text(data) and len(data) <= 998


@rare("rs.is_header_text", seal("p", {"k": "a\nb"}))
def header_lf_unchecked(is_header_text, data):
    """An LF inside a header is accepted for an rs1 line."""
    return is_header_text(data[:1] + data[1:-1].replace(b"\n", b"x") + data[1:][-1:])
