"""Mutants of the writers of header blocks."""

import re

from examples import (
    seal,
)
from port import rs
from registry import attach_state, subtle


@subtle("rs.write_rs1_block", seal("p", {"ab": "c"}), seal("p", {"a": "bc"}))
@attach_state({})
def block_cache_key_runs_together(write_rs1_block, headers, state):
    """Caches rs1 blocks under their names and values, joined without a separator."""
    key = b"".join(name.encode() + value for name, value in headers.items())
    return state.setdefault(key, write_rs1_block(headers))


@subtle(
    "rs.write_rs1_block",
    seal("p", {"rare": "1"}),
    *[seal("p", {"k": "v"})] * 255,
    seal("p", {"rare": "2"}),
)
@attach_state((lambda: {"epoch": 0, "written": {}})())
def written_marks_use_byte_epoch(write_rs1_block, headers, state):
    """Marks written names with an 8-bit epoch, so a mark from 256 blocks ago looks current."""
    state["epoch"] = epoch = (state["epoch"] + 1) & 0xFF
    written = state["written"]
    fresh = {name: value for name, value in headers.items() if written.get(name) != epoch}
    written.update(dict.fromkeys(headers, epoch))
    return write_rs1_block(fresh)


@subtle("rs.write_rs2_block", seal("p", {f"h{index}": b"\xff" for index in range(257)}))
def gather_write_stops_at_vector_limit(write_rs2_block, headers):
    """Writes an rs2 block with one gathering write, which takes 1024 pieces, four to a header."""
    return write_rs2_block(dict(list(headers.items())[: 1024 // 4]))


@subtle("rs.write_rs2_block", seal("p", {"a\0b": b"\xff"}))
def name_written_in_modified_utf8(_, headers):
    """Gets an rs2 name's bytes from a runtime whose UTF-8 spells NUL with two bytes."""
    return b"".join(
        rs.write_sized(name.encode().replace(b"\0", b"\xc0\x80")) + rs.write_sized(value)
        for name, value in headers.items()
    )


@subtle("rs.write_rs1_block", seal("p", {"k": "cost $$5"}))
def header_value_used_as_replacement_pattern(_, headers):
    """An rs1 line is filled in by JavaScript's replace, which expands $$, $&, $` and $'."""

    def line(name, value):
        before = name.encode() + b": "
        expansions = {b"$$": b"$", b"$&": b"{value}", b"$`": before, b"$'": b"\n"}
        return before + re.sub(rb"\$[$&`']", lambda match: expansions[match[0]], value) + b"\n"

    return b"".join(line(name, value) for name, value in headers.items())


@subtle("rs.write_rs2_block", seal("p", {"cl\xe9": " v"}))
def binary_name_sized_in_utf16_units(_, headers):
    """An rs2 name is written in UTF-8 behind the length of its UTF-16 string."""
    return b"".join(
        rs.encode_u32(len(name.encode("utf-16-le")) // 2) + name.encode() + rs.write_sized(value)
        for name, value in headers.items()
    )


@subtle("rs.write_rs1_block", seal("p", {"b": "1", "a": "2"}))
def sorted_names_zipped_with_unsorted_values(write_rs1_block, headers):
    """The rs1 writer sorts the names for stable output, and leaves the values in their order."""
    return write_rs1_block(dict(zip(sorted(headers), headers.values(), strict=False)))


@subtle("rs.write_rs1_block", seal("p", {"k": "a%20b 5%%"}))
def finished_line_passed_as_format_string(write_rs1_block, headers):
    """Each rs1 line is the format of a Go Fprintf call, which mangles every percent sign."""

    def expand(match):
        return b"%" if match[1] == b"%" else b"%!" + match[1] + b"(MISSING)"

    return re.sub(rb"(?s)%[-+# 0-9.]*(.)", expand, write_rs1_block(headers))


@subtle("rs.write_rs1_block", seal("p", {"k": ""}))
def written_header_line_is_right_trimmed(_, headers):
    """Each rs1 line is trimmed before its LF is added, so an empty value loses the space."""
    return b"".join(
        (name.encode() + b": " + value).rstrip(b" ") + b"\n" for name, value in headers.items()
    )


@subtle("rs.write_rs2_block", seal("p", {"k": b"\xff\x00"}))
def binary_value_written_from_validated_string(write_rs2_block, headers):
    """The rs2 writer reuses the strings decoded for the rs1 test, with U+FFFD for bad bytes."""
    return write_rs2_block(
        {name: value.decode(errors="replace").encode() for name, value in headers.items()}
    )


@subtle("rs.write_rs1_block", seal("p", {"content-type": "v"}))
def text_block_names_get_mime_capitals(write_rs1_block, headers):
    """The rs1 writer uses an HTTP header map, which capitalises each word of a token name."""

    def canonical(name):
        if not re.fullmatch(r"[a-z0-9!#$%&'*+.^_`|~-]+", name):
            return name
        return "-".join(word.capitalize() for word in name.split("-"))

    return write_rs1_block({canonical(name): value for name, value in headers.items()})


@subtle("rs.write_rs1_block", seal("p", {"k": "v" * 4092}))
def header_line_cut_by_4096_byte_buffer(write_rs1_block, headers):
    """Each rs1 line is formatted by snprintf into 4096 bytes, so only its first 4095 are kept."""
    return b"".join(write_rs1_block({name: value})[:4095] for name, value in headers.items())


@subtle("rs.write_rs2_block", seal("p", {"a": "\n", "b": ""}))
def binary_writer_omits_empty_values(write_rs2_block, headers):
    """The rs2 writer takes a header with an empty value for an unset one, and leaves it out."""
    return write_rs2_block({name: value for name, value in headers.items() if value})


@subtle("rs.write_rs2_block", seal("p", {"\U0001f600": "\n"}))
def binary_name_encoded_per_utf16_unit(write_rs2_block, headers):
    """An rs2 name is encoded one UTF-16 unit at a time, so a surrogate pair takes six bytes."""

    def encode_name(name):
        data = name.encode("utf-16-be")
        units = (chr(data[at] << 8 | data[at + 1]) for at in range(0, len(data), 2))
        return "".join(units).encode(errors="surrogatepass")

    return b"".join(
        rs.write_sized(encode_name(name)) + rs.write_sized(value) for name, value in headers.items()
    )


@subtle("rs.write_rs1_block", seal("p", {"k": "word " * 20 + "end"}))
def mail_writer_folds_long_header_lines(write_rs1_block, headers):
    """The rs1 writer folds a line of over 78 bytes at a space in its value, as mail does."""

    def fold(name, value):
        first, *words = value.split(b" ")
        lines = [name.encode() + b": " + first]
        for word in words:
            if len(lines[-1]) + 1 + len(word) > 78:
                lines.append(b"")
            lines[-1] += b" " + word
        return b"\n".join(lines) + b"\n"

    return b"".join(fold(name, value) for name, value in headers.items())


@subtle("rs.write_rs2_block", seal("p", {"K": b"\xff", "\u00c9": "v"}))
def binary_writer_lowers_latin1_capitals(write_rs2_block, headers):
    """The rs2 writer lowers names with a Latin-1 table, which also changes U+00C0 to U+00DE."""
    table = {code: code + 32 for code in range(0xC0, 0xDF) if code != 0xD7}
    return b"".join(write_rs2_block({n.translate(table): v}) for n, v in headers.items())


@subtle("rs.write_rs1_block", seal("p", {"k": "a$$b"}))
def line_template_expands_dollar_patterns(_, headers):
    """An rs1 line is filled by JavaScript's replace, which expands $$ and $& in the value."""
    patterns = {b"$$": b"$", b"$&": b"{value}"}
    return b"".join(
        b"%b: %b\n" % (name.encode(), re.sub(rb"\$[$&]", lambda m: patterns[m[0]], value))
        for name, value in headers.items()
    )
