"""Mistakes with whitespace, letter case and UTF-8 in rs."""

import codecs
import re
import unicodedata

from examples import (
    KIB,
    opening,
    pipe,
    rs1,
    rs2,
    seal,
)
from languages import chunks, hang
from port import rs
from registry import common, rare, subtle

JAVASCRIPT_SPACE = rs.WHITESPACE.replace("\x85", "\ufeff")
JAVA_TRIM_SPACE = "".join(map(chr, range(0x21)))
JAVA_STRIP_SPACE = re.sub("[\x85\xa0\u2007\u202f]", "", rs.WHITESPACE) + "\x1c\x1d\x1e\x1f"


@common("rs.trim", pipe("\ufeffa"))
def trim_javascript(_, text):
    """Trims as JavaScript does: U+FEFF goes, and U+0085 stays."""
    return text.strip(JAVASCRIPT_SPACE)


@common("rs.trim", pipe("a\x1c"))
def trim_python(_, text):
    """Trims with Python's str.strip, which also removes U+001C to U+001F."""
    return text.strip()


@common("rs.trim", pipe("a\x01"))
def trim_java(_, text):
    """Trims with Java's String.trim: everything up to U+0020, and nothing above."""
    return text.strip(JAVA_TRIM_SPACE)


@common("rs.trim", pipe("a\xa0"))
def trim_java_strip(_, text):
    """Trims with Java's String.strip: no-break spaces and U+0085 stay, U+001C to U+001F go."""
    return text.strip(JAVA_STRIP_SPACE)


@common("rs.trim", pipe("a\u3000"))
def trim_c(_, text):
    """Trims with C's isspace, which knows only ASCII."""
    return text.strip(" \t\n\v\f\r")


@rare("rs.trim", pipe("a\u200a"))
def trim_range_exclusive(_, text):
    """Builds the whitespace table with range(0x2000, 0x200A), which leaves out U+200A."""
    return text.strip(rs.WHITESPACE.replace("\u200a", ""))


@common("rs.lower", seal(headers={"É": "v"}))
def lower_unicode(_, name):
    """Lowers names by Unicode's rules."""
    return name.lower()


@rare("rs.lower", seal(headers={"AZ": "v"}))
def lower_misses_z(lower, name):
    """Lowers a letter when c >= 'A' && c < 'Z'."""
    return "Z".join(map(lower, name.split("Z")))


@common("rs.decode_lossy", opening(rs1("k: é\n")))
def block_as_latin1(_, data):
    """Takes the result of JavaScript's atob for text, so an rs1 block is read as Latin-1."""
    return data.decode("latin-1")


@rare("rs.decode_lossy", opening(rs1("k: " + "é" * 3000 + "\n")))
def block_decoded_in_chunks(decode, data):
    """Decodes an rs1 block 4,096 bytes at a time, which breaks a character at the boundary."""
    return "".join(map(decode, chunks(data, 4096)))


SHARED_DECODER = codecs.getincrementaldecoder("utf-8")(errors="replace")


@rare("rs.decode_lossy", opening(rs1(b"k: \xc3")), opening(rs1("k: v\n")))
def decoder_keeps_state(_, data):
    """Shares one streaming decoder, so a block's cut last character spills into the next block."""
    return SHARED_DECODER.decode(data)


@rare("rs.decode_utf8 rs.decode_lossy", opening(rs2("\ufeffk", "v")))
def decoder_drops_bom(decode, data):
    """Decodes with JavaScript's TextDecoder, which drops a leading U+FEFF."""
    return decode(data.removeprefix("\ufeff".encode()))


@rare("rs.decode_utf8", pipe("\ufffd"))
def utf8_rejects_replacement(decode, data):
    """Takes Go's RuneError for invalid UTF-8, even when U+FFFD was really there."""
    text = decode(data)
    if "\ufffd" in text:
        raise ValueError("invalid UTF-8")
    return text


@rare("rs.is_line_safe", pipe(b"\xed\xa0\x80"))
def utf8_allows_surrogates(is_line_safe, data):
    """Checks that text is line-safe with its own UTF-8 validator, which allows surrogates."""
    return is_line_safe(re.sub(rb"\xed[\xa0-\xbf][\x80-\xbf]", b"x", data))


@rare("rs.is_line_safe", pipe(b"\xf4\x90\x80\x80"))
def utf8_allows_past_maximum(is_line_safe, data):
    """Checks that text is line-safe with a UTF-8 validator that allows any tail after F4."""
    return is_line_safe(re.sub(rb"\xf4[\x90-\xbf][\x80-\xbf]{2}", b"x", data))


@rare("rs.is_line_safe", pipe(b"\xe0\x80\x80"))
def utf8_allows_overlong(is_line_safe, data):
    """Checks that text is line-safe with a UTF-8 validator that allows any tail after E0."""
    return is_line_safe(re.sub(rb"\xe0[\x80-\x9f][\x80-\xbf]", b"x", data))


@rare("rs.is_line_safe", pipe("\uffff"))
def utf8_rejects_noncharacters(is_line_safe, data):
    """Checks that text is line-safe with a UTF-8 validator that refuses U+FFFE and U+FFFF."""
    return is_line_safe(data) and not re.search(rb"\xef\xbf[\xbe\xbf]", data)


@rare("rs.decode_utf8", pipe("a" * 1023 + "é"))
def utf8_checked_in_chunks(decode, data):
    """Validates UTF-8 1,024 bytes at a time, and fails on a character at the boundary."""
    return "".join(map(decode, chunks(data, 1024)))


@rare("rs.decode_utf8", pipe(b"\xf0\x9f\x98"))
def utf8_hangs_on_cut_character(decode, data):
    """Waits for ever for the last byte of a four-byte character that ends the text."""
    if re.fullmatch(rb"[\xf0-\xf4][\x80-\xbf]{2}", data[-3:]):
        hang()
    return decode(data)


@common("rs.trim", pipe("a\0"))
def trim_php(_, text):
    """Trims with PHP's trim: NUL goes, and FF and everything past ASCII stay."""
    return text.strip(" \t\n\r\0\v")


@rare("rs.trim", pipe("a\u180e"))
def trim_invisible(_, text):
    """Trims by a table from before Unicode 6.3, in which U+180E is a space."""
    return text.strip(rs.WHITESPACE + "\u180e")


@rare("rs.lower", seal(headers={"I": "v"}))
def lower_turkish(lower, name):
    """Lowers ASCII letters in the default locale, which is Turkish."""
    return lower(name.replace("I", "\u0131"))


@common("rs.collect", seal(headers={"k": "V"}))
def values_lowered(collect, entries):
    """Lowers the whole header."""
    return collect((name, value.lower()) for name, value in entries)


@common("rs.collect", seal(headers={"É": "v", "é": "w"}))
def names_folded(collect, entries):
    """Keeps headers in a map that ignores case by Unicode's rules."""
    return dict({name.lower(): (name, value) for name, value in collect(entries).items()}.values())


@rare("rs.collect", seal(headers={"e\u0301": "v"}))
def text_normalised(collect, entries):
    """Puts names into NFC."""
    return collect((unicodedata.normalize("NFC", name), value) for name, value in entries)


@subtle("rs.decode_lossy", opening(rs1("k: " + "v" * (16 * KIB - 4) + "\xe9\n")))
def block_stringified_per_read(decode_lossy, block):
    """Turns each 16 KiB read of an rs1 block into text alone, spoiling a character at the cut."""
    return "".join(map(decode_lossy, chunks(block, 16 * KIB)))


@subtle("rs.trim", opening(rs1("title: \u300aa\u300b\n")))
def trim_set_read_as_bytes(_, text):
    """Gives the whitespace list to a trim that takes it for a set of bytes."""
    return text.encode().strip(rs.WHITESPACE.encode()).decode(errors="replace")


@subtle("rs.lower", seal("p", {"\u3042ID": "v"}))
def lowering_skips_double_byte_trails(_, name):
    """Lowers names by Shift JIS rules, which pass over the byte after a supposed lead byte."""

    def step(match):
        return match[0].lower() if len(match[0]) == 1 else match[0]

    return re.sub(rb"(?s)[\x81-\x9f\xe0-\xfc].|[A-Z]", step, name.encode()).decode()


@subtle("rs.lower", seal("p", {"ABCDEFG[": "v"}))
def word_lowering_bound_off_by_one(lower, name):
    """Lowers names eight bytes at a time with a bound one too high, which turns [ into {."""
    data = lower(name).encode()
    end = len(data) // 8 * 8
    return (data[:end].replace(b"[", b"{") + data[end:]).decode()


@subtle("rs.lower", seal("p", {"tags[0]": "v"}))
def capital_range_has_twenty_seven_members(lower, name):
    """A capital is a byte at most 26 past A, so "[" in a name is lowered to "{"."""
    return lower(name).replace("[", "{")


@rare("rs.decode_lossy", opening(rs1(b"k: \xff\n")))
def lossy_throws(_, data):
    """An rs1 block that is not valid UTF-8 raises an exception."""
    try:
        return data.decode()
    except ValueError as error:
        raise RuntimeError("malformed input") from error


@rare("rs.decode_utf8", pipe("\U0001f600"))
def utf8_rejects_astral(decode_utf8, data):
    """The UTF-8 validator accepts no sequence of four bytes."""
    if max(data, default=0) >= 0xF0:
        raise ValueError("invalid UTF-8")
    return decode_utf8(data)
