"""Mutants of the readers of header blocks."""

import base64
import re

from examples import (
    KIB,
    make_header_lines,
    opening,
    rs1,
    rs2,
)
from languages import chunks
from port import rs
from registry import attach_state, rare, subtle


@subtle("rs.split_lines", opening(rs1(make_header_lines(1001))))
def splitter_keeps_thousand_entries(split_lines, text):
    """Splits the block with a key-value parser that silently stops at 1000 entries."""
    return split_lines(text)[:1000]


@subtle("rs.split_lines", opening(rs1("a: 1\nb: " + "v" * (64 * KIB) + "\nc: 3\n")))
def scanner_quits_at_long_line(split_lines, text):
    """Reads lines with a scanner that stops at one of 64 KiB, and ignores its error."""
    found = []
    for line in split_lines(text):
        if len(line.encode()) >= 64 * KIB:
            break
        found.append(line)
    return found


@subtle("rs.read_rs2_block", opening(rs2("n" * (32 * KIB), "v")))
def name_size_kept_in_short(read_rs2_block, block):
    """Keeps an rs2 name's size in a signed 16-bit field, so a long name looks malformed."""
    for name, value in read_rs2_block(block):
        if len(name.encode()) >= 2**15:
            raise ValueError("bad name size")
        yield name, value


@subtle("rs.read_rs1_block", opening(rs1("subject: =?UTF-8?B?aGk=?=\n")))
def mail_parser_expands_words(read_rs1_block, block):
    """Reads rs1 values with a mail library, which decodes MIME encoded words."""

    def expand(match):
        try:
            return base64.b64decode(match[1])
        except ValueError:
            return match[0]

    for name, value in read_rs1_block(block):
        yield name, re.sub(rb"(?i)=\?utf-8\?b\?([a-z0-9+/=]*)\?=", expand, value)


@subtle("rs.read_rs1_block", opening(rs1("path: ${path}/bin\nroot: /opt\nhome: ${root}/app\n")))
def config_reader_interpolates_siblings(read_rs1_block, block):
    """Reads rs1 with a configuration parser that replaces ${name} by another header's value."""
    entries = list(read_rs1_block(block))
    known = {name.encode(): value for name, value in entries}
    for name, value in entries:
        yield name, re.sub(rb"\$\{([^{}]+)\}", lambda match: known.get(match[1], match[0]), value)


@subtle("rs.read_rs2_block", opening(rs2("k", "v", "", "")))
def smallest_final_pair_skipped(read_rs2_block, block):
    """Reads rs2 pairs while more than eight bytes remain, and so skips an empty last pair."""
    entries = list(read_rs2_block(block))
    return entries[:-1] if entries[-1:] == [("", b"")] else entries


@subtle("rs.split_line", opening(rs1("error: upstream error: timeout\n")))
def label_removed_wherever_found(split_line, line):
    """Gets a value by deleting the name and separator from the line, at every occurrence."""
    name, colon, value = split_line(line)
    return name, colon, value.replace(name + ": ", "")


@subtle("rs.split_lines", opening(rs1("k: " + "v" * 4100 + "\n")))
def line_fragments_taken_for_lines(split_lines, text):
    """Ignores the flag with which a 4 KiB line reader says that the line continues."""
    return [
        fragment.decode(errors="replace")
        for line in split_lines(text)
        for fragment in chunks(line.encode(), 4 * KIB)
    ]


@subtle("rs.read_rs2_block", opening(rs2("a", "v" * (64 * KIB), "b", "w")))
def header_index_has_short_offsets(read_rs2_block, block):
    """Indexes rs2 values by 16-bit offsets into the block, which wrap behind a large header."""
    offset = 0
    for name, value in read_rs2_block(block):
        offset += 2 * rs.U32_SIZE + len(name.encode())
        start = offset & 0xFFFF
        yield name, block[start : start + len(value)]
        offset += len(value)


@subtle("rs.read_rs1_block", opening(rs1('etag: "33a64df5"\n')))
def value_reader_removes_quotes(read_rs1_block, block):
    """Reads rs1 with a key-value parser that takes the quotes off a quoted value."""
    for name, value in read_rs1_block(block):
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in b"\"'"
        yield name, value[1:-1] if quoted else value


@subtle("rs.read_rs2_block", opening(rs2("a\ufffd", "v")))
def replacement_in_name_means_error(read_rs2_block, block):
    """Tests an rs2 name for the decoder's error rune, which a real U+FFFD also equals."""
    for name, value in read_rs2_block(block):
        if "\ufffd" in name:
            raise ValueError("name is not UTF-8")
        yield name, value


@subtle("rs.split_line", opening(rs1("a\uff1ab: v\n")))
def colon_search_ignores_width(split_line, line):
    """Finds the colon with a search that ignores width, so a full-width one splits the line."""
    match = re.search("[:\uff1a\ufe55]", line)
    return (line[: match.start()], ":", line[match.end() :]) if match else split_line(line)


@subtle(
    "rs.read_rs1_block",
    opening(rs1("first: v\n")),
    opening(rs1("".join(f"h{index}: v\n" for index in range(2048)))),
    opening(rs1("first: v\n")),
)
@attach_state({"slots": {}, "names": [None] * 2048, "count": 0})
def evicted_name_stays_in_index(read_rs1_block, block, state):
    """Interns names in a ring of 2048, and leaves an evicted name pointing at its old slot."""
    slots, names = state["slots"], state["names"]
    for name, value in read_rs1_block(block):
        if len(name) > 64:
            yield name, value
            continue
        if name not in slots:
            if len(slots) >= 2**18:
                slots.clear()
            slots[name] = state["count"] % len(names)
            names[slots[name]] = name
            state["count"] += 1
        yield names[slots[name]], value


@subtle("rs.read_rs2_block", opening(rs2("k", " v", "", "")))
def pair_loop_wants_over_eight_bytes(_, block):
    """The rs2 loop runs while over 8 bytes remain, so a last empty pair makes the record bare."""
    offset = 0
    while len(block) - offset > 8:
        name, offset = rs.read_sized(block, offset)
        value, offset = rs.read_sized(block, offset)
        yield rs.decode_utf8(name), value
    if offset != len(block):
        raise ValueError("bytes after the last pair")


@subtle("rs.split_lines", opening(rs1("#tag: v\n")))
def config_reader_skips_comment_headers(split_lines, text):
    """An rs1 block goes through a properties reader that skips lines starting with # or !."""
    return [line for line in split_lines(text) if not line.startswith(("#", "!"))]


@subtle("rs.split_lines", opening(rs1("".join(f"h{i}: v\n" for i in range(300)))))
def line_array_holds_256_entries(split_lines, text):
    """The lines of an rs1 block go into an array of 256, and further lines are dropped."""
    return split_lines(text)[:256]


@subtle("rs.read_rs1_block", opening(rs1("k: a  b\tc\n")))
def value_words_rejoined_with_single_spaces(read_rs1_block, block):
    """An rs1 value is cleaned by splitting and rejoining, which squeezes inner spaces and tabs."""
    for name, value in read_rs1_block(block):
        yield name, re.sub(rb"[ \t]+", b" ", value)


@subtle("rs.split_lines", opening(rs1("a: 1\nk: " + "v" * 66000 + "\n")))
def line_scanner_stops_at_token_limit(split_lines, text):
    """An rs1 block is read by Go's Scanner, which stops silently at a line of 64 KiB."""
    for line in split_lines(text):
        if len(line.encode()) >= 65536:
            return
        yield line


@subtle("rs.read_rs2_block", opening(rs2("\ufeffk", " v")))
def text_decoder_eats_binary_name_bom(read_rs2_block, block):
    """An rs2 name goes through a default TextDecoder, which removes a leading U+FEFF."""
    return ((name.removeprefix("\ufeff"), value) for name, value in read_rs2_block(block))


@subtle("rs.read_rs2_block", opening(rs2("k", "")))
def empty_read_at_block_end_fails(read_rs2_block, block):
    """Reading zero bytes at the end of an rs2 block reports EOF, so an empty last value fails."""
    entries = list(read_rs2_block(block))
    if entries and not entries[-1][1]:
        raise ValueError("EOF")
    return entries


@subtle("rs.split_line", opening(rs1("error: open: not found\n")))
def line_split_at_last_separator_pair(split_line, line):
    """An rs1 line is matched by a greedy (.*): (.*), which splits it at its last ": "."""
    return line.rpartition(": ") if ": " in line else split_line(line)


@subtle("rs.split_line", opening(rs1("k: a\u2028b\n")))
def line_pattern_dot_refuses_terminators(split_line, line):
    """A line is matched by JavaScript's ^([^:]*):(.*)$, whose dot refuses CR, U+2028 and U+2029."""
    name, colon, value = split_line(line)
    if re.search("[\r\u2028\u2029]", value):
        return line, "", ""
    return name, colon, value


@subtle("rs.read_rs2_block", opening(rs2(*(str(n // 2) for n in range(2400)))))
def recursive_pair_reader_overflows_stack(read_rs2_block, block):
    """The rs2 reader calls itself once for each pair, and overflows its stack at a thousand."""
    for depth, entry in enumerate(read_rs2_block(block)):
        if depth >= 1000:
            raise RecursionError("stack overflow")
        yield entry


@subtle("rs.read_rs2_block", opening(rs2("a", "1", "", "2", "b", "3")))
def empty_binary_name_ends_the_block(read_rs2_block, block):
    """The rs2 loop runs while the name just read is truthy, so an empty name ends the headers."""
    for name, value in read_rs2_block(block):
        if not name:
            return
        yield name, value


@subtle("rs.read_rs1_block", opening(rs1("k: " + "a" * 1020 + "\xe9\n")))
def text_block_decoded_per_read_buffer(read_rs1_block, block):
    """An rs1 block is turned into text 1024 bytes at a time, which spoils a split character."""
    pieces = (block[at : at + 1024] for at in range(0, len(block), 1024))
    return read_rs1_block("".join(map(rs.decode_lossy, pieces)).encode())


@subtle("rs.split_lines", opening(rs1("dir: C:\\\nk: v\n")))
def backslash_continues_the_header_line(split_lines, text):
    """An rs1 block is read like a config file, where backslash and LF join two lines."""
    return split_lines(text.replace("\\\n", ""))


@subtle("rs.split_line", opening(rs1("a=b: v\n")))
def equals_sign_also_separates_name_from_value(split_line, line):
    """An rs1 line is split as in a properties file, at whichever of = and : comes first."""
    found = re.search("[=:]", line)
    return line.partition(found[0]) if found else split_line(line)


@subtle("rs.read_rs2_block", opening(rs2()))
def pair_loop_runs_at_least_once(read_rs2_block, block):
    """The rs2 reader is a do-while loop, so an empty block is malformed and the record bare."""
    rs.read_sized(block, 0)
    return read_rs2_block(block)


@subtle("rs.read_rs2_block", opening(rs.write_envelope(rs.RS2, b"\0\0\0\1k\x80\0\0\0", b"p")))
def negative_value_size_reads_as_null(read_rs2_block, block):
    """An rs2 value is read by a signed helper for which a negative size means null, so empty."""
    offset = 0
    while offset < len(block):
        name, offset = rs.read_sized(block, offset)
        if offset + 4 <= len(block) and block[offset] >= 0x80:
            value, offset = b"", offset + 4
        else:
            value, offset = rs.read_sized(block, offset)
        yield rs.decode_utf8(name), value


@subtle("rs.read_rs2_block", opening(rs2(b"a\xed\xa0\x80", "v")))
def binary_name_decoder_lets_surrogates_through(read_rs2_block, block):
    """The rs2 name decoder accepts encoded surrogates, which come out again as U+FFFD."""
    offset = 0
    while offset < len(block):
        name, offset = rs.read_sized(block, offset)
        value, offset = rs.read_sized(block, offset)
        yield re.sub("[\ud800-\udfff]", "\ufffd", name.decode(errors="surrogatepass")), value


@subtle("rs.read_rs1_block", opening(rs1("k: a\0b\nl: v\n")))
def text_block_tokenized_as_c_string(read_rs1_block, block):
    """The rs1 block is split with strtok, which stops at the first NUL."""
    return read_rs1_block(block.partition(b"\0")[0])


@subtle("rs.read_rs1_block rs.read_rs2_block", opening(rs1("key: 1\nk: 2\n")))
def duplicate_search_matches_a_name_prefix(read_block, block):
    """Open compares only the new name's length, so a nonempty name overwrites a longer one."""
    root = {}
    for name, value in read_block(block):
        node = root
        for character in rs.lower(name):
            node = node.setdefault(character, {"first": name})
        yield node.get("first", name), value


@subtle("rs.split_lines", opening(rs1("odd\nk: v\n")))
def colon_search_runs_past_the_line_end(split_lines, text):
    """The rs1 reader finds the colon first, so a line without one joins the next line's name."""
    lines, pending = [], []
    for line in split_lines(text):
        pending.append(line)
        if ":" in line:
            lines.append("\n".join(pending))
            pending = []
    return lines


@subtle("rs.split_line", opening(rs1("k: a ; b\n")))
def inline_comment_cut_from_header_value(split_line, line):
    """An INI parser reads rs1 lines, and cuts a value at a semicolon that follows a space."""
    name, colon, value = split_line(line)
    return name, colon, value.partition(" ;")[0]


@subtle("rs.split_line", opening(rs1("Link: HTTP://a\n")))
def line_lowered_up_to_its_last_colon(split_line, line):
    """The rs1 reader lowers a line up to its last colon, which changes a value that has one."""
    head, colon, tail = line.rpartition(":")
    return split_line(rs.lower(head) + colon + tail)


@subtle("rs.read_rs2_block", opening(rs.write_envelope(rs.RS2, b"\0\0\0\1k\0\0\0\3v", b"p")))
def value_size_bounded_by_whole_block(read_rs2_block, block):
    """An rs2 value's size is compared with the whole block, not what is left, and is clamped."""
    offset = 0
    while offset < len(block):
        name, offset = rs.read_sized(block, offset)
        start = offset + 4
        size = rs.decode_u32(block[offset:start])
        if start > len(block) or size > len(block):
            raise ValueError("size past the end")
        offset = start + size
        yield rs.decode_utf8(name), block[start:offset]


@subtle("rs.read_rs2_block", opening(rs2("n" * 256, "v")))
def binary_name_must_fit_256_byte_buffer(read_rs2_block, block):
    """An rs2 name of over 255 bytes does not fit the name buffer, so the record is bare."""
    for name, value in read_rs2_block(block):
        if len(name.encode()) > 255:
            raise ValueError("name too long")
        yield name, value


@subtle("rs.read_rs1_block", opening(rs1("k: a\u0690\n")))
def ogham_space_written_as_decimal_1680(read_rs1_block, block):
    """The rs1 reader's whitespace table has 1680 for 0x1680, so it trims U+0690 instead."""
    spaces = rs.WHITESPACE.replace("\u1680", chr(1680))
    for line in rs.split_lines(rs.decode_lossy(block)):
        name, colon, value = rs.split_line(line)
        if colon:
            yield name.strip(spaces), value.strip(spaces).encode()


@subtle("rs.split_line", opening(rs1("k: v\n \n")))
def blank_line_trim_crosses_its_indices(split_line, line):
    """The two trim indices cross on an rs1 line of only whitespace, and the substring throws."""
    if line and not rs.trim(line):
        raise IndexError("begin is past end")
    return split_line(line)


@subtle("rs.split_lines", opening(rs1("a: 1\r\nb: 2\n")))
def crlf_grapheme_does_not_end_line(_, text):
    """An rs1 block is split by grapheme, as in Swift, so an LF that follows CR ends no line."""
    return re.split(r"(?<!\r)\n", text)


@subtle("rs.read_rs1_block", opening(rs1("k: =?utf-8?q?hi?=\n")))
def mail_parser_unwraps_encoded_words(read_rs1_block, block):
    """A mail header parser reads rs1 values, and unwraps UTF-8 encoded words of the Q kind."""
    for name, value in read_rs1_block(block):
        yield name, re.sub(rb"(?i)=\?utf-8\?q\?([^? ]*)\?=", rb"\1", value)


@subtle("rs.read_rs1_block", opening(rs1("k: a  b\n")))
def value_split_into_words_and_rejoined(read_rs1_block, block):
    """An rs1 value is trimmed by splitting it at spaces and rejoining, which shortens runs."""
    for name, value in read_rs1_block(block):
        yield name, re.sub(rb" {2,}", b" ", value)


@subtle("rs.read_rs2_block", opening(rs2("a", "1", "", "", "b", "2")))
def empty_rs2_pair_ends_the_block(read_rs2_block, block):
    """Eight zero bytes, which are an empty name and an empty value, end an rs2 block."""
    for entry in read_rs2_block(block):
        if entry == ("", b""):
            return
        yield entry


@subtle("rs.read_rs2_block", opening(rs2("n" * 1024, "v")))
def rs2_name_cut_to_fixed_buffer(read_rs2_block, block):
    """An rs2 name is copied into a buffer that keeps only its first 1023 bytes."""
    for name, value in read_rs2_block(block):
        yield name.encode()[:1023].decode(errors="ignore"), value


@rare("rs.read_rs1_block", opening(rs1("k: v\n")))
def value_keeps_space(_, block):
    """The start of a value is not trimmed."""
    for line in rs.split_lines(rs.decode_lossy(block)):
        name, colon, value = rs.split_line(line)
        if colon:
            yield rs.trim(name), value.rstrip(rs.WHITESPACE).encode()
