"""Mutants of msg.encode and msg.decode."""

import contextlib
import json
import math
import re
from datetime import UTC, datetime

from examples import (
    KIB,
    decode,
    encode,
    request,
)
from languages import chunks, signed
from port import msg, rs
from registry import attach_state, rare, subtle

KINDS = {}


@subtle("msg.write_fields", encode(body="b" * (9 * KIB)))
def writer_doubles_only_once(_, fields):
    """Doubles a 4 KiB output buffer once for a frame, where it should double until that fits."""
    output, capacity = b"", 4 * KIB
    for field in fields:
        output += msg.frame(field)
        if len(output) > capacity:
            capacity *= 2
        output = output[:capacity]
    return output


@subtle("msg.decode", decode(tail="1:a1:t0:25:2024-03-01T12:00:00+02:001:b"))
def mapper_revives_timestamp_fields(decode, data):
    """Builds the message with an object mapper that rewrites a zoned timestamp in UTC."""

    def revive(value):
        if re.fullmatch(rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d", value):
            with contextlib.suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(value.decode()).astimezone(UTC)
                return moment.isoformat().encode()
        return value

    seq, height, *strings = decode(data)
    return msg.Message(seq, height, *map(revive, strings))


@subtle("msg.encode", encode(kind="json", body='{"a": 1}'))
def json_kind_compacts_body(encode, message):
    """Holds the body as a parsed document when the kind names JSON, and writes it out again."""
    if message.kind in (b"json", b"application/json"):
        with contextlib.suppress(ValueError, RecursionError):
            body = json.dumps(json.loads(message.body), separators=(",", ":"))
            message = message._replace(body=body.encode())
    return encode(message)


@subtle("msg.read_fields", decode(tail="1:a1:t0:0:1:bx"), decode(seq="2"))
@attach_state([])
def field_list_dirty_after_trailer(_, data, state):
    """Reuses a list of fields, and clears it on every path but the one for trailing bytes."""
    try:
        for _ in range(msg.FIELD_COUNT):
            field, data = msg.unframe(data)
            state.append(field)
    except msg.RejectedError:
        state.clear()
        raise
    msg.check_end(data)
    fields = state[: msg.FIELD_COUNT]
    state.clear()
    return fields


@subtle("msg.write_fields", encode(body="b" * (64 * KIB)), encode())
@attach_state((bytearray)())
def oversize_buffer_skips_reset(write_fields, fields, state):
    """Returns early for a buffer over 64 KiB before resetting it, though it stays in use."""
    state.extend(write_fields(fields))
    output = bytes(state)
    if len(state) <= 64 * KIB:
        state.clear()
    return output


@subtle("msg.encode", encode(height=10**15 - 1))
def digit_count_from_logarithm(_, message):
    """Sizes a number's frame with a floating logarithm, which rounds up near a power of ten."""

    def number(value):
        size = int(math.log10(abs(value) or 1)) + 1 + (value < 0)
        return b"%d:%d" % (size, value)

    return number(message.seq) + number(message.height) + msg.write_fields(list(message[2:]))


@subtle("msg.read_fields", decode(tail="1:a1:t0:0:1:b1:b"))
def end_checked_by_suffix(_, data):
    """Rules out trailing bytes by checking that the input ends with the body's frame."""
    fields, rest = [], data
    for _ in range(msg.FIELD_COUNT):
        field, rest = msg.unframe(rest)
        fields.append(field)
    if not data.endswith(msg.frame(fields[-1])):
        raise msg.RejectedError("bytes after the last frame")
    return fields


@subtle("msg.read_fields", decode(tail="1:a1:t0:8172:" + "r" * 8172 + "2:hi"))
def length_must_lie_in_one_window(read_fields, data):
    """Seeks a frame's colon only in the 8 KiB already buffered, and does not refill for it."""
    fields = read_fields(data)
    offset = 0
    for field in fields:
        colon = offset + len(b"%d" % len(field))
        if offset // (8 * KIB) != colon // (8 * KIB):
            raise msg.RejectedError("no colon")
        offset = colon + 1 + len(field)
    return fields


@subtle("msg.encode", encode(ref="https://Example.org:443/a"))
def ref_held_in_url_type(encode, message):
    """Holds a web ref in a URL type, which lowers the host, drops a default port and adds a /."""
    match = re.fullmatch(rb"(?is)(https?)://([a-z0-9.-]+)(:[0-9]+)?([/?#].*)?", message.ref)
    if not match:
        return encode(message)
    scheme, host, port, rest = match.groups(b"")
    if port == (b":443" if scheme.lower() == b"https" else b":80"):
        port = b""
    path = rest if rest.startswith(b"/") else b"/" + rest
    return encode(message._replace(ref=(scheme + b"://" + host).lower() + port + path))


@subtle("msg.decode", decode(tail="1:a1:t0:0:9:a &amp; b"))
def binder_resolves_xml_entities(decode, data):
    """Binds the body through an XML layer, which resolves the five predefined entities."""
    meanings = {b"amp": b"&", b"lt": b"<", b"gt": b">", b"quot": b'"', b"apos": b"'"}
    message = decode(data)
    body = re.sub(rb"&(amp|lt|gt|quot|apos);", lambda match: meanings[match[1]], message.body)
    return message._replace(body=body)


@subtle("msg.encode", encode(ref="docs/{body}.md", body="hi"))
def placeholders_filled_in_turn(_, message):
    """Fills a template one field at a time, so a later field's {name} inside a value is filled."""
    names = (b"{from}", b"{topic}", b"{kind}", b"{ref}", b"{body}")
    output = b"".join(names)
    for name, value in zip(names, message[2:], strict=False):
        output = output.replace(name, msg.frame(value), 1)
    return msg.write_fields([msg.format_decimal(number) for number in message[:2]]) + output


@subtle("msg.write_fields", encode(body="b" * 1023 + "\U0001f600"))
def writer_cuts_surrogate_pair(_, fields):
    """Writes text 1024 UTF-16 units at a time, so a pair across a cut becomes two U+FFFD."""

    def written(field):
        try:
            units = field.decode().encode("utf-16-le")
        except ValueError:
            return field
        return "".join(part.decode("utf-16-le", "replace") for part in chunks(units, 2048)).encode()

    return b"".join(b"%d:%b" % (len(field), written(field)) for field in fields)


@subtle("msg.encode", encode(height=-(2**32)))
def two_word_negation_drops_carry(encode, message):
    """Negates a height in two 32-bit words, and forgets the carry when the low one is zero."""
    height = message.height
    if height < 0 and height % 2**32 == 0:
        fields = [b"%d" % message.seq, b"-%d" % (-height - 2**32), *message[2:]]
        return msg.write_fields(fields)
    return encode(message)


@subtle("msg.write_fields", encode(body="b" * 5000))
def encoder_buffer_sized_for_valid_messages(write_fields, fields):
    """Encode writes into a 4096-byte buffer, enough for any valid message, and throws past it."""
    data = write_fields(fields)
    if len(data) > 4096:
        raise BufferError("buffer overflow")
    return data


@subtle("msg.write_fields", encode(kind="x", ref="x"))
def field_list_union_drops_equal_strings(write_fields, fields):
    """The numbers and strings are joined with LINQ's Union, which drops fields that repeat."""
    return write_fields(list(dict.fromkeys(fields)))


@subtle("msg.encode", encode(kind="note"), encode(kind=""))
def reused_encoder_keeps_previous_kind(original, message, last={}):  # noqa: B006
    """A reused encoder sets kind and ref only if they are nonempty, so earlier ones persist."""
    last.update(
        {name: getattr(message, name) for name in ("kind", "ref") if getattr(message, name)}
    )
    return original(message._replace(**last))


@subtle("msg.read_fields", decode(tail="1:a1:t0:0:1:b0:"))
def surplus_empty_frames_trimmed_before_count(_, data):
    """Decode reads all frames and drops surplus empty ones from the end before it counts them."""
    fields = []
    while data:
        field, data = msg.unframe(data)
        fields.append(field)
    if len(fields) < msg.FIELD_COUNT or any(fields[msg.FIELD_COUNT :]):
        raise msg.RejectedError("not seven frames")
    return fields[: msg.FIELD_COUNT]


@subtle("msg.decode", decode(tail="1:a1:t0:0:5:caf\xe9"))
def decoded_body_passes_through_ascii_encoding(original, data):
    """Decode makes the body with .NET's Encoding.ASCII, which turns bytes above 127 into "?"."""
    message = original(data)
    return message._replace(body=re.sub(rb"[\x80-\xff]", b"?", message.body))


@subtle("msg.encode", encode(height=-5))
def height_frame_counts_digits_only(original, message):
    """The height's length comes from a digit counter that leaves out the minus sign."""
    if message.height >= 0:
        return original(message)
    seq, height, *strings = message
    head = msg.frame(msg.format_decimal(seq)) + b"%d:%d" % (len(str(-height)), height)
    return head + msg.write_fields(strings)


@subtle("msg.write_fields", encode(body="x" * 9000))
def builder_doubles_once_per_append(write_fields, fields):
    """Encode's 4096-byte buffer doubles just once for each field, too little for a big one."""
    capacity, used = 4096, 0
    for field in fields:
        used += len(str(len(field))) + 1 + len(field)
        if used > capacity:
            capacity *= 2
        if used > capacity:
            raise IndexError("destination is too short")
    return write_fields(fields)


@subtle("msg.decode", decode(tail="1:a1:t0:0:1:b"), decode(tail="1:a1:t0:0:1:c"))
def decode_memo_keyed_by_size_and_head(original, data, last={}):  # noqa: B006
    """Decode reuses its last result for input with the same size and the same first 16 bytes."""
    key = len(data), data[:16]
    if last.get("key") != key:
        last.update(message=original(data), key=key)
    return last["message"]


@subtle("msg.read_fields", decode(tail="1:a1:t0:0:"))
def last_frame_missing_defaults_to_empty(_, data):
    """The field loop stops at the end of input and tests the last index, so six frames pass."""
    fields = []
    while data and len(fields) < msg.FIELD_COUNT:
        field, data = msg.unframe(data)
        fields.append(field)
    msg.check_end(data)
    if len(fields) < msg.FIELD_COUNT - 1:
        raise msg.RejectedError("too few frames")
    return [*fields, b""][: msg.FIELD_COUNT]


@subtle("msg.encode", encode(height=2**31))
def height_printed_with_plain_int_format(original, message):
    """The height is printed with %ld where a long has 32 bits, so only its low half is written."""
    return original(message._replace(height=signed(message.height, 32)))


@subtle("msg.encode", encode(kind="", ref="r1"))
def optional_fields_compacted_then_padded(original, message):
    """The optional fields are appended when present and then padded, so a lone ref becomes kind."""
    if not message.kind:
        message = message._replace(kind=message.ref, ref=b"")
    return original(message)


@subtle("msg.read_fields", decode(tail="1:a1:t0:0:1:b\0"))
def end_test_looks_for_terminator(_, data):
    """The end of a message is tested with *p == 0, so trailing bytes pass if the first is NUL."""
    fields = []
    for _ in range(msg.FIELD_COUNT):
        field, data = msg.unframe(data)
        fields.append(field)
    if not data.startswith(b"\0"):
        msg.check_end(data)
    return fields


@subtle("msg.encode", encode(seq=10**16 - 1))
def seq_digit_count_from_float_log10(encode, message):
    """The seq's length is floor(log10) + 1 in doubles, too high just below big powers of ten."""
    width = math.floor(math.log10(float(message.seq or 1))) + 1
    return b"%d:%b" % (width, encode(message).partition(b":")[2])


@subtle("msg.encode", encode(ref="{body}"))
def template_placeholders_replaced_one_after_another(encode, message):
    """Encode fills a template name by name, and so also replaces {body} in an earlier field."""
    names = (b"{seq}", b"{height}", b"{from}", b"{topic}", b"{kind}", b"{ref}", b"{body}")
    text = b"".join(names)
    for name, value in zip(
        names, (b"%d" % message.seq, b"%d" % message.height, *message[2:]), strict=False
    ):
        text = text.replace(name, msg.frame(value))
    return text


@subtle("msg.encode", encode(kind="0"))
def optional_field_zero_is_falsy(encode, message):
    """Encode defaults kind and ref with PHP's ?: operator, for which the string 0 is empty."""
    kind, ref = (b"" if field == b"0" else field for field in (message.kind, message.ref))
    return encode(message._replace(kind=kind, ref=ref))


@subtle("msg.decode", decode(tail="0:0:0:0:0:"))
def shortest_message_assumed_to_be_valid(decode, data):
    """Decode rejects input under 19 bytes, the size of the shortest message that validates."""
    if len(data) < 19:
        raise msg.RejectedError("too short")
    return decode(data)


@subtle("msg.decode", decode(tail="1:a1:t4:note0:1:b"), decode(tail="1:a1:t4:Note0:1:b"))
def kinds_interned_without_regard_to_case(decode, data):
    """Decoded kinds are interned ignoring ASCII case, so the first spelling stays."""
    message = decode(data)
    return message._replace(kind=KINDS.setdefault(message.kind.lower(), message.kind))


@subtle("msg.encode", encode(height=-5_000_000_000))
def negative_height_passed_to_int_abs(encode, message):
    """A negative height's magnitude comes from the 32-bit abs, which narrows its argument."""
    if message.height < 0:
        message = message._replace(height=-abs((message.height + 2**31) % 2**32 - 2**31))
    return encode(message)


@subtle("msg.encode", encode(seq=10**19))
def seq_power_table_stops_at_nineteen_digits(encode, message):
    """The table of powers of ten ends at 10^18, so a seq of 20 digits starts with a non-digit."""
    top, low = divmod(message.seq, 10**18)
    if top < 10:
        return encode(message)
    return msg.frame(b"%c%018d" % (48 + top, low)) + msg.unframe(encode(message))[1]


@subtle("msg.encode", encode(ref="null"))
def optional_field_spelled_null_is_blanked(encode, message):
    """A kind or ref is blanked if its text is null, which is how an absent one would print."""
    blanked = {name: b"" for name in ("kind", "ref") if getattr(message, name) == b"null"}
    return encode(message._replace(**blanked))


@subtle("msg.encode", encode(body="a\n  b"))
def encode_template_trims_indent_after_filling(encode, message):
    """Encode strips its template's indentation after filling it, so blanks after any LF go."""
    return re.sub(rb"\n[ \t]+", b"\n", encode(message))


@subtle("msg.encode", encode(kind="k" * 2000, body="b" * 2000))
def encode_buffer_sized_for_valid_fields(encode_, message):
    """Encode allows the body's size plus 512 bytes for the rest, and throws on anything longer."""
    data = encode_(message)
    if len(data) > len(message.body) + 512:
        raise IndexError("buffer overflow")
    return data


@subtle("msg.decode", request("msg.decode", b"1:11:11:a1:t1:\xe90:1:b"))
def decoded_kind_is_kept_as_text(decode_, data):
    """Decode holds the kind in a string, which turns invalid UTF-8 in it into U+FFFD."""
    message = decode_(data)
    return message._replace(kind=rs.decode_lossy(message.kind).encode())


@rare("msg.write_fields", encode(seq=1, height=2))
def seq_and_height_swapped(write_fields, fields):
    """The encoder writes height before seq."""
    return write_fields([fields[1], fields[0], *fields[2:]])


@rare("msg.encode", encode())
def from_and_topic_swapped(original, message):
    """The encoder writes topic before from."""
    return original(message._replace(sender=message.topic, topic=message.sender))


@rare("msg.decode", decode(tail="1:a1:T0:0:1:b"))
def topic_lowered(original, data):
    """The decoder converts the topic to lower case."""
    message = original(data)
    return message._replace(topic=message.topic.lower())


@rare("msg.decode", decode(tail="1:a1:t0:0:2:\r\n"))
def newlines_translated(original, data):
    """The decoder converts CRLF in the body to LF."""
    message = original(data)
    return message._replace(body=message.body.replace(b"\r\n", b"\n"))
