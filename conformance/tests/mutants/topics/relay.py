"""Mutants of relay entries."""

import re
import urllib.parse

from examples import (
    MESSAGE,
    relay_decode,
    relay_encode,
    request,
)
from port import msg
from registry import attach_state, subtle


@subtle("msg.decode_relay", relay_decode(session=b"s" * 128))
def session_copied_to_fixed_array(decode_relay, data):
    """Copies a decoded session into a terminated array of 128 bytes."""
    entry = decode_relay(data)
    return entry._replace(session=entry.session[:127])


@subtle("msg.encode_relay", request("relay.encode", "u", "s", 1, 1, "a", "t", "", "", "echo $$"))
def relay_template_reads_dollars(_, entry):
    """Puts the message into a template as a replacement string, where $$ and $& are special."""
    meanings = {b"$$": b"$", b"$&": b"{message}"}
    message = re.sub(rb"\$[$&]", lambda match: meanings[match[0]], msg.encode(entry.message))
    return msg.frame(entry.author) + msg.frame(entry.session) + message


@subtle("msg.decode_relay", relay_decode(author=b"0x" + b"aB" * 20))
def address_type_lowers_hex(decode_relay, data):
    """Keeps author and session in an address type that prints a hex account in lower case."""

    def address(value):
        return value.lower() if re.fullmatch(rb"0x[0-9a-fA-F]{40}", value) else value

    author, session, message = decode_relay(data)
    return msg.RelayEntry(address(author), address(session), message)


@subtle("msg.encode_relay", relay_encode(session="\U0001f511"))
def relay_prefix_encodes_surrogates(encode_relay, entry):
    """Takes author and session through a bridge that encodes each UTF-16 unit on its own."""

    def pair(match):
        high, low = divmod(ord(match[0].decode()) - 0x10000, 0x400)
        return (chr(0xD800 + high) + chr(0xDC00 + low)).encode(errors="surrogatepass")

    astral = rb"(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}"
    author, session = (re.sub(astral, pair, value) for value in entry[:2])
    return encode_relay(entry._replace(author=author, session=session))


@subtle("msg.decode_relay", relay_decode(), relay_decode(session=b""))
@attach_state({})
def pooled_entry_keeps_session(decode_relay, data, state):
    """Decodes into a reused entry and skips an empty session, which leaves the previous one."""
    entry = decode_relay(data)
    state["session"] = entry.session or state.get("session", b"")
    return entry._replace(session=state["session"])


@subtle("msg.encode_relay", relay_encode("first"), relay_encode("second"))
@attach_state({})
def signer_prefix_cached_per_author(encode_relay, entry, state):
    """Caches the prefix of a delegated entry by author, so a new session goes unnoticed."""
    if not entry.session:
        return encode_relay(entry)
    prefix = state.setdefault(entry.author, msg.frame(entry.author) + msg.frame(entry.session))
    return prefix + msg.encode(entry.message)


@subtle("msg.decode_relay", relay_decode(author=b"g1same", session=b"g1same"))
def own_key_session_blanked(decode_relay, data):
    """Takes a session equal to the author for the account's own key, and returns it empty."""
    entry = decode_relay(data)
    return entry._replace(session=b"") if entry.session == entry.author else entry


@subtle("msg.encode_relay", relay_encode(session="s" * 23))
def inline_string_tag_takes_last_byte(encode_relay, entry):
    """Keeps an address of up to 23 bytes inline, where the terminator leaves room for only 22."""
    author, session = (value[:22] + b"\0" if len(value) == 23 else value for value in entry[:2])
    return encode_relay(entry._replace(author=author, session=session))


@subtle("msg.decode_relay", relay_decode(body=b"\\x6869"))
def column_reads_hex_literal(decode_relay, data):
    """Passes a relayed body through a binary SQL column, which reads a leading \\x as hex."""
    entry = decode_relay(data)
    body = entry.message.body
    if len(body) % 2 == 0 and re.fullmatch(rb"\\x[0-9a-fA-F]*", body):
        body = bytes.fromhex(body[2:].decode())
    return entry._replace(message=entry.message._replace(body=body))


@subtle("msg.decode_relay", relay_decode(author="\u0141ukasz".encode()))
def addresses_cross_western_code_page(decode_relay, data):
    """Carries addresses in Windows-1252 strings, which lose the five bytes it leaves undefined."""
    author, session, message = decode_relay(data)
    table = bytes.maketrans(b"\x81\x8d\x8f\x90\x9d", b"?????")
    return msg.RelayEntry(author.translate(table), session.translate(table), message)


@subtle("msg.decode_relay", request("relay.decode", "1:x9:s"), relay_decode())
@attach_state({"author": None})
def resumable_reader_keeps_its_step(_, data, state):
    """Reuses a resumable reader, which still holds an author after a bad session frame."""
    if state["author"] is None:
        state["author"], data = msg.unframe(data)
    session, data = msg.unframe(data)
    author, state["author"] = state["author"], None
    return msg.RelayEntry(author, session, msg.decode(data))


@subtle("msg.decode_relay", request("relay.decode", "1:11:11:a1:t0:0:1:b"))
def plain_message_passes_for_entry(decode_relay, data):
    """Falls back to the plain decoder when an entry fails, and leaves the addresses empty."""
    try:
        return decode_relay(data)
    except msg.RejectedError:
        return msg.RelayEntry(b"", b"", msg.decode(data))


@subtle("msg.encode_relay", relay_encode(session="u"))
def session_equal_to_author_is_blanked(encode_relay, entry):
    """A session that equals the author is taken for the account's own key, and written empty."""
    return encode_relay(entry._replace(session=b"") if entry.session == entry.author else entry)


@subtle("msg.encode_relay", relay_encode(session="G1Key"))
def relay_addresses_lowered_like_bech32(encode_relay, entry):
    """Author and session pass through an address type that lowers A to Z."""
    return encode_relay(entry._replace(author=entry.author.lower(), session=entry.session.lower()))


@subtle("msg.encode_relay", relay_encode(session="s" * 41))
def session_copied_into_forty_byte_address(encode_relay, entry):
    """The session is copied into room for a 40-byte address, and a longer one is cut."""
    return encode_relay(entry._replace(session=entry.session[:40]))


@subtle(
    "msg.encode_relay",
    request("relay.encode", "u", "s", 1, 1, "", "t", "", "", "b"),
)
def empty_sender_defaults_to_relay_author(encode_relay, entry):
    """Relay encode fills an empty from with the author."""
    message = entry.message._replace(sender=entry.message.sender or entry.author)
    return encode_relay(entry._replace(message=message))


@subtle("msg.decode_relay", request("relay.decode", "1:u1:s1:x"))
def inner_message_result_force_unwrapped(_, data):
    """Relay decode unwraps the result of decode, so a bad inner message panics."""
    author, data = msg.unframe(data)
    session, data = msg.unframe(data)
    try:
        return msg.RelayEntry(author, session, msg.decode(data))
    except msg.RejectedError as rejection:
        raise RuntimeError("called unwrap on an Err value") from rejection


@subtle("msg.decode_relay", request("relay.decode", "5:a%20b1:s" + MESSAGE))
def relay_author_unescaped_as_url_path(decode_relay, data):
    """Relay decode passes the author through a path type that decodes percent escapes."""
    entry = decode_relay(data)
    return entry._replace(author=urllib.parse.unquote_to_bytes(entry.author))


@subtle("msg.decode_relay", request("relay.decode", "1:u10:ssssssssss" + MESSAGE))
def message_offset_reuses_author_prefix_width(_, data):
    """The message's offset is computed with the width of the author's length for both frames."""
    author, rest = msg.unframe(data)
    session = msg.unframe(rest)[0]
    offset = 2 * (data.index(b":") + 1) + len(author) + len(session)
    return msg.RelayEntry(author, session, msg.decode(data[offset:]))


@subtle("msg.encode_relay", relay_encode("first"), relay_encode("second"))
def relay_prefix_cached_for_same_author(_, entry, last={}):  # noqa: B006
    """The two leading frames are rebuilt only when the author changes, so a new session is lost."""
    if last.get("author") != entry.author:
        last.update(author=entry.author, prefix=msg.frame(entry.author) + msg.frame(entry.session))
    return last["prefix"] + msg.encode(entry.message)


@subtle("msg.decode_relay", request("relay.decode", "0:1:s" + MESSAGE))
def empty_author_mistaken_for_failed_unframe(decode_relay, data):
    """Relay decode takes a falsy author for a failed unframe, and so refuses an empty one."""
    entry = decode_relay(data)
    if not entry.author:
        raise msg.RejectedError("no author")
    return entry


@subtle("msg.encode_relay", relay_encode(session="cl\xe9"))
def relay_prefix_lengths_count_characters(_, entry):
    """Author and session are interpolated with their string lengths, which count characters."""
    prefix = b"".join(
        b"%d:%b" % (len(value.decode(errors="surrogateescape")), value)
        for value in (entry.author, entry.session)
    )
    return prefix + msg.encode(entry.message)


@subtle("msg.encode_relay", relay_encode(session=" "))
def blank_session_written_as_absent(encode_relay, entry):
    """The session is tested with isBlank, so one of only ASCII whitespace is written as empty."""
    return encode_relay(entry if entry.session.strip() else entry._replace(session=b""))


@subtle("msg.encode_relay", request("relay.encode", "u", "s", 0, 1, "a", "t", "", "", "b"))
def relay_assigns_seq_when_zero(encode_relay, entry):
    """Relay encode takes a seq of 0 for one that is not assigned yet, and writes 1."""
    message = entry.message._replace(seq=entry.message.seq or 1)
    return encode_relay(entry._replace(message=message))


@subtle("msg.encode_relay", relay_encode(session="s" * 250))
def relay_prefix_built_in_256_byte_buffer(encode_relay, entry):
    """The author and session frames go into one buffer of 256 bytes, which throws when full."""
    if len(msg.frame(entry.author) + msg.frame(entry.session)) > 256:
        raise OverflowError("buffer overflow")
    return encode_relay(entry)


@subtle("msg.decode_relay", request("relay.decode", "1:u1:u" + MESSAGE))
def message_located_by_searching_for_session_frame(decode_relay, data):
    """The message is taken from after the first occurrence of the session's frame in the entry."""
    author, rest = msg.unframe(data)
    session, _ = msg.unframe(rest)
    return msg.RelayEntry(author, session, msg.decode(data.partition(msg.frame(session))[2]))


@subtle("msg.decode_relay", request("relay.decode", "1:u1:s" + MESSAGE + "x"))
def relay_end_test_mixes_two_origins(decode_relay, data):
    """The end test compares an entry offset with the message's size, so a short tail passes."""
    rest = data
    for _ in range(9):
        _, rest = msg.unframe(rest)
    prefix = len(data) - len(msg.unframe(msg.unframe(data)[1])[1])
    return decode_relay(data[: len(data) - len(rest)] if len(rest) <= prefix else data)


@subtle("msg.decode_relay", request("relay.decode", "1:u1:s1:12:-11:a1:t0:0:1:b"))
def relay_reader_parses_height_as_unsigned(decode_relay, data):
    """Relay decode has its own field loop, which parses the height unsigned and rejects a minus."""
    entry = decode_relay(data)
    if entry.message.height < 0:
        raise msg.RejectedError("height out of range")
    return entry


@subtle("msg.encode_relay", relay_encode("ss"))
def session_frame_reuses_author_length(encode_relay, entry):
    """Both addresses are assumed equally long, so a nonempty session gets the author's length."""
    if not entry.session:
        return encode_relay(entry)
    session = b"%d:%b" % (len(entry.author), entry.session)
    return msg.frame(entry.author) + session + msg.encode(entry.message)


@subtle("msg.encode_relay", request("relay.encode", "", "s", 1, 1, "a", "t", "", "", "b"))
def session_stands_in_for_empty_author(encode_relay, entry):
    """The relay writer falls back to the session when the author is empty."""
    return encode_relay(entry._replace(author=entry.author or entry.session))


@subtle("msg.encode_relay", request("relay.encode", "u", "s", 2**32, 1, "a", "t", "", "", "b"))
def relay_record_stores_seq_in_32_bits(encode_relay, entry):
    """The relay's own record has a 32-bit seq, so the writer drops the upper half."""
    message = entry.message._replace(seq=entry.message.seq % 2**32)
    return encode_relay(entry._replace(message=message))


@subtle("msg.decode_relay", request("relay.decode", "1:u2:42" + MESSAGE))
def numeric_session_taken_for_the_seq(decode_relay, data):
    """The session is treated as optional, and a second frame of digits as the message's start."""
    author, rest = msg.unframe(data)
    if msg.unframe(rest)[0].isdigit():
        return msg.RelayEntry(author, b"", msg.decode(rest))
    return decode_relay(data)


@subtle("msg.decode_relay", request("relay.decode", "1:u1:s" + MESSAGE + "\0"))
def relay_entry_loses_trailing_nul_padding(decode_relay, data):
    """The relay reader strips NUL bytes from the end of an entry, as if they were padding."""
    return decode_relay(data.rstrip(b"\0"))


@subtle("msg.decode_relay", request("relay.decode", "1:u32768:" + "s" * 32768 + MESSAGE))
def message_offset_held_in_signed_short(decode_relay, data):
    """The message's offset in an entry is a signed 16-bit number, and a negative one throws."""
    author, rest = msg.unframe(data)
    session, rest = msg.unframe(rest)
    offset = (len(data) - len(rest)) % 2**16
    if offset >= 2**15:
        raise IndexError("negative offset")
    return msg.RelayEntry(author, session, msg.decode(data[offset:]))


@subtle("msg.encode_relay", relay_encode(session="G1ABC"))
def upper_case_session_address_is_lowered(encode_relay, entry):
    """A session that reads as an upper-case bech32 address is written in lower case."""
    if re.fullmatch(rb"[A-Z]+1[A-Z0-9]+", entry.session):
        entry = entry._replace(session=entry.session.lower())
    return encode_relay(entry)


@subtle("msg.encode_relay", relay_encode(session="100%%"))
def relay_prefix_used_as_format_string(_, entry):
    """The framed author and session become part of a format string, so %% in them turns to %."""
    prefix = msg.frame(entry.author) + msg.frame(entry.session)
    return prefix.replace(b"%%", b"%") + msg.encode(entry.message)


@subtle("msg.decode_relay", request("relay.decode", "1:u2:2:" + MESSAGE))
def message_found_by_searching_for_session(_, data):
    """The message is taken to start after the first occurrence of the session's own bytes."""
    author, data = msg.unframe(data)
    session, rest = msg.unframe(data)
    if session:
        rest = data.partition(session)[2]
    return msg.RelayEntry(author, session, msg.decode(rest))


@subtle("msg.decode_relay", request("relay.decode", "0:0:1:11:10:0:0:0:0:"))
def relay_minimum_size_counts_an_author(decode_relay, data):
    """An early size test assumes one byte of author, and so rejects the shortest entries."""
    if len(data) < 21:
        raise msg.RejectedError("too short")
    return decode_relay(data)


@subtle("msg.decode_relay", request("relay.decode", "1:u40000:" + "s" * 40000 + MESSAGE))
def relay_message_offset_held_in_short(decode_relay, data):
    """The offset of the message in an entry is a signed 16-bit number, and throws past 32767."""
    entry = decode_relay(data)
    if len(msg.frame(entry.author)) + len(msg.frame(entry.session)) > 32767:
        raise IndexError("offset out of range")
    return entry
