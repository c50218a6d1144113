"""Mutants of the choice between a bare payload and an envelope."""

import codecs
import re
import unicodedata

from examples import (
    KIB,
    pipe,
    seal,
)
from languages import chunks, decode_escaped, encode_escaped
from port import rs
from registry import attach_state, rare, subtle


@subtle("rs.survives_pipe", pipe("a" * (64 * KIB - 1) + "\xe9z"))
def pipe_text_validated_per_slice(survives_pipe, payload):
    """Validates a pipe payload in 64 KiB slices, so a character across a cut looks invalid."""
    try:
        for piece in chunks(payload, 64 * KIB):
            piece.decode()
    except ValueError:
        return False
    return survives_pipe(payload)


@subtle("rs.looks_like_envelope", seal("\xadrs1:x"))
def collating_prefix_skips_ignorables(looks_like_envelope, payload):
    """Tests for a lookalike by collation, which skips soft hyphens and zero-width characters."""
    weightless = "[\xad\u200b-\u200d\u2060\ufeff]"
    return looks_like_envelope(encode_escaped(re.sub(weightless, "", decode_escaped(payload))))


@subtle("rs.is_line_safe", pipe("a\U00012000"))
def edge_code_point_cast_to_char(is_line_safe, data):
    """Casts the first and last code points to 16 bits before testing them for whitespace."""
    if not is_line_safe(data):
        return False
    text = data.decode()
    return all(chr(ord(edge) & 0xFFFF) not in rs.WHITESPACE for edge in text[:1] + text[-1:])


@subtle("rs.survives_pipe", pipe("a\r\nb"))
def crlf_grapheme_hides_feed(survives_pipe, payload):
    """Searches a pipe payload for LF among graphemes, where CRLF is one and differs from it."""
    return survives_pipe(payload.replace(b"\r\n", b"\r"))


@subtle("rs.survives_pipe", pipe(b"a" * 8000 + b"\xffz"))
def text_sniffer_samples_head(survives_pipe, payload):
    """Asks a text-or-binary sniffer about UTF-8, and it looks at the first 8000 bytes only."""
    if len(payload) <= 8000:
        return survives_pipe(payload)
    try:
        payload.decode()
    except UnicodeDecodeError as error:
        if error.start >= 8000:
            return survives_pipe(payload.decode(errors="replace").encode())
    return survives_pipe(payload)


@subtle("rs.is_line_safe", pipe(" \u0301a"))
def leading_space_hidden_in_cluster(is_line_safe, data):
    """Looks at the first grapheme, and a space that carries a combining mark is not whitespace."""
    head = data[:8].decode(errors="replace")
    if len(head) > 1 and unicodedata.category(head[0]) == "Zs" and unicodedata.combining(head[1]):
        return is_line_safe(b"x" + data)
    return is_line_safe(data)


@subtle("rs.looks_like_envelope", seal("rs1:a"), seal("rs1:b"))
@attach_state({"position": 0})
def global_pattern_resumes_after_match(looks_like_envelope, payload, state):
    """Tests the prefix with a shared pattern that resumes where its last match ended."""
    found = state["position"] == 0 and looks_like_envelope(payload)
    state["position"] = rs.PREFIX_SIZE if found else 0
    return found


@subtle("rs.is_line_safe", pipe(b"a\xf0\x9f\x98zb"))
def fourth_byte_check_copies_third(is_line_safe, data):
    """Checks the third byte of a four-byte character twice, and the fourth one never."""
    start = rb"(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]"
    return is_line_safe(re.sub(start + rb"[^\n\x80-\xbf]", b"x", data))


@subtle("rs.is_line_safe", pipe("a\r\nb"))
def grapheme_search_overlooks_lf_after_cr(is_line_safe, data):
    """The line-safe test seeks LF among graphemes, as in Swift, and misses the LF of a CRLF."""
    return is_line_safe(data.replace(b"\r\n", b"\r\r"))


@subtle("rs.survives_pipe", pipe("a\u2003\u2003b\u200b"))
def typographic_space_range_ends_one_late(survives_pipe, payload):
    """The whitespace range for the ends of a pipe payload runs from U+2000 to U+200B."""
    edge = "\u200b".encode()
    return survives_pipe(payload) and not payload.startswith(edge) and not payload.endswith(edge)


@subtle("rs.survives_pipe", pipe("a" * 4095 + "\xe9b"))
def pipe_utf8_checked_chunk_by_chunk(survives_pipe, payload):
    """Each 4096 bytes of a pipe payload are validated alone, so a split character is invalid."""
    try:
        for start in range(0, len(payload), 4096):
            payload[start : start + 4096].decode()
    except ValueError:
        return False
    return survives_pipe(payload)


@subtle("rs.needs_envelope", seal("p", {"k": ""}))
def headers_count_only_with_some_value(needs_envelope, medium, message):
    """The test for headers is any(headers.values()), so only empty values count as no headers."""
    if not any(message.headers.values()):
        message = message._replace(headers={})
    return needs_envelope(medium, message)


@subtle("rs.survives_pipe", pipe("voil\xe0"))
def final_continuation_byte_taken_for_space(survives_pipe, payload):
    """A pipe payload's last byte is tested as a code point, so 85 and A0 always count as space."""
    return survives_pipe(payload) and not payload.endswith((b"\x85", b"\xa0"))


@subtle("rs.looks_like_envelope", seal("rs1:hello world"))
def lookalike_pattern_wants_base64_tail(looks_like_envelope, payload):
    """Seal reuses open's pattern, so a prefix is special only before base64 characters alone."""
    return looks_like_envelope(payload) and not re.search(rb"[^A-Za-z0-9+/=]", payload[4:])


@subtle("rs.is_line_safe", pipe("\ud55c\uae00"))
def surrogate_test_bans_whole_lead_byte(is_line_safe, data):
    """Seal's UTF-8 check bans the lead byte ED, and U+D000 to U+D7FF along with the surrogates."""
    return b"\xed" not in data and is_line_safe(data)


@subtle("rs.survives_pipe", pipe(b"price \xe2\x82"))
def validator_state_unchecked_at_payload_end(_, payload):
    """The pipe's UTF-8 automaton fails only in its error state, so a cut last character passes."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        text = decoder.decode(payload)
    except ValueError:
        return False
    if decoder.getstate()[0]:
        text += "x"
    return "\n" not in text and rs.trim(text) == text


@subtle("rs.survives_pipe", pipe("\u3000text"))
def leading_character_decoded_from_two_bytes(survives_pipe, payload):
    """A pipe payload's first character is decoded from two bytes at most, missing wide spaces."""
    return survives_pipe(b"x" + payload if payload[:1] >= b"\xe0" else payload)


@subtle("rs.looks_like_envelope", seal("log\nrs1:AAAAAA=="))
def lookalike_anchor_matches_every_line(looks_like_envelope, payload):
    """The prefix pattern starts with Ruby's ^, which also matches after each LF."""
    return looks_like_envelope(payload) or b"\nrs1:" in payload or b"\nrs2:" in payload


@subtle("rs.is_line_safe", pipe("a\ufffdb"))
def replacement_character_signals_invalid_text(is_line_safe, data):
    """Seal tests UTF-8 by decoding lossily and seeking U+FFFD, so a genuine one is invalid."""
    return b"\xef\xbf\xbd" not in data and is_line_safe(data)


@subtle("rs.survives_pipe", pipe(b"a\0b\nc"))
def line_feed_search_ends_at_nul(survives_pipe, payload):
    """The LF in a pipe payload is sought with strchr, which looks no further than a NUL."""
    head, nul, tail = payload.partition(b"\0")
    return survives_pipe(head + nul + tail.replace(b"\n", b" "))


@subtle("rs.needs_envelope", seal("two\nlines"), pipe("two\nlines"))
def envelope_verdict_cache_ignores_medium(needs_envelope, medium, message, last={}):  # noqa: B006
    """The last envelope verdict is reused for an equal message, whatever the medium."""
    if last.get("message") != message:
        last.update(message=message, verdict=needs_envelope(medium, message))
    return last["verdict"]


@subtle("rs.is_line_safe", pipe(b"a\xf0\x8f\xbf\xbfb"))
def four_byte_minimum_lacks_a_zero(is_line_safe, data):
    """Seal's overlong test for four-byte sequences compares with 0x1000 instead of 0x10000."""
    return is_line_safe(re.sub(rb"\xf0[\x81-\x8f]", b"\xf0\x90", data))


@subtle("rs.looks_like_envelope", seal("\ufeffrs1:AAAAAA=="))
def culture_prefix_test_skips_ignorable_characters(looks_like_envelope, payload):
    """Seal's culture-aware StartsWith skips NUL, U+00AD, U+200B and U+FEFF in the payload."""
    return looks_like_envelope(re.sub("\0|\xad|\u200b|\ufeff".encode(), b"", payload))


@subtle("rs.survives_pipe", pipe(b"abcdefgh\xffi"))
def ascii_word_scan_skips_leftover_bytes(survives_pipe, payload):
    """A pipe payload of 8 bytes or more counts as UTF-8 if all its whole 8-byte words are ASCII."""
    words = payload[: len(payload) // 8 * 8]
    if words and words.isascii():
        return survives_pipe(rs.decode_lossy(payload).encode())
    return survives_pipe(payload)


@subtle("rs.is_line_safe", pipe(b"a\xf0\x9f\x98Ab"))
def fourth_sequence_byte_goes_unchecked(is_line_safe, data):
    """Seal's UTF-8 test lets any byte but LF be the last of a four-byte sequence."""
    return is_line_safe(re.sub(rb"([\xf0-\xf4][\x80-\xbf]{2})[^\n]", b"\\1\x80", data))


@subtle("rs.is_line_safe", pipe("a\ufdd0b"))
def arabic_block_noncharacters_taken_for_invalid(is_line_safe, data):
    """Seal's UTF-8 test refuses the noncharacters U+FDD0 to U+FDEF."""
    return is_line_safe(data) and not re.search(rb"\xef\xb7[\x90-\xaf]", data)


@subtle("rs.survives_pipe", pipe("\u3000"))
def edge_test_needs_two_characters(survives_pipe, payload):
    """A pipe payload's ends are tested for whitespace only if it has two characters or more."""
    if len(payload) <= 4 and len(rs.decode_lossy(payload)) == 1:
        return survives_pipe(b"a" + payload + b"a")
    return survives_pipe(payload)


@subtle("rs.needs_envelope", seal("p", {f"k{i}": "v" for i in range(256)}))
def header_count_narrowed_to_byte_flag(needs_envelope, medium, message):
    """The has-headers flag is the count stored in a byte, so a multiple of 256 reads as none."""
    headers = message.headers if len(message.headers) % 256 else {}
    return needs_envelope(medium, rs.Message(message.payload, headers))


@subtle("rs.survives_pipe", pipe("a" * 16383 + "\xe9a"))
def pipe_text_checked_in_separate_16k_pieces(survives_pipe, payload):
    """A pipe payload's UTF-8 is checked 16384 bytes at a time, with no state between pieces."""
    cuts = payload[16384::16384]
    return survives_pipe(payload) and not any(byte & 0xC0 == 0x80 for byte in cuts)


@rare("rs.needs_envelope", seal(""))
def empty_enveloped(needs_envelope, medium, message):
    """An empty payload gets an envelope."""
    return not message.payload or needs_envelope(medium, message)


@rare("rs.survives_pipe", pipe("a\nb"))
def pipe_unchecked(_, payload):
    """Every payload is assumed to survive a pipe."""
    return True
