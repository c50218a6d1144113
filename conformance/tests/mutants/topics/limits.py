"""Limits that only a large case reaches."""

from examples import encode, opening, request, rs1, seal, unframe
from port import msg, rs
from registry import rare


def many(count):
    return rs1("".join(f"n{number}: v\n" for number in range(count)))


@rare("adapter.answer", request("msg.frame", "a" * 131_073))
def frame_keeps_128_kib(answer, operation, arguments):
    """Frames the first 128 KiB of a value."""
    return answer(operation, [arguments[0][: 2 << 17]] if operation == "msg.frame" else arguments)


@rare("msg.encode", encode(body="a" * 262_145))
def body_keeps_256_kib(encode, message):
    """Copies the body into a buffer of 256 KiB."""
    return encode(message._replace(body=message.body[: 1 << 18]))


@rare("rs.read_envelope", opening(rs.write_envelope(rs.RS2, b"", b"a" * 135_169)))
def rs2_opens_into_132_kib(read, record):
    """Opens an rs2 payload into a buffer of 132 KiB."""
    message = read(record)
    limit = 132 << 10 if record.startswith(rs.RS2) else None
    return message._replace(payload=message.payload[:limit])


@rare("rs.seal", seal("a" * 1_000_001))
def payload_keeps_a_million(seal, medium, message):
    """Keeps the first 1,000,000 bytes of a payload, in seal and in open."""
    return seal(medium, message._replace(payload=message.payload[:1_000_000]))


@payload_keeps_a_million.also("rs.open_record")
def _(open_record, record):
    message = open_record(record)
    return message._replace(payload=message.payload[:1_000_000])


@rare("msg.parse_length", unframe(msg.frame(b"a" * 2**21)))
def length_in_21_bits(parse, text, available):
    """Borrows a frame reader that refuses a length past 21 bits."""
    return parse(text, min(available, 2**21 - 1))


@rare("rs.decode_base64", opening(rs1("", "a" * 3_400_000)))
def base64_regex_overflows(decode, text):
    """Checks base64 with the usual regular expression, which overflows Node's stack."""
    if len(text) > 4_400_000:
        raise RecursionError("Maximum call stack size exceeded")
    return decode(text)


@base64_regex_overflows.also("adapter.answer")
def _(answer, operation, arguments):
    return answer(operation, arguments) + ["large-requests"] * (operation == "hello")


@rare("rs.read_rs1_block rs.read_rs2_block", opening(many(2001)))
def at_most_2000_headers(read, block):
    """Drops the headers after the 2,000th, as Node's HTTP parser does."""
    return list(read(block))[:2000]


@rare("rs.read_rs1_block rs.read_rs2_block", opening(many(1001)))
def at_most_1000_headers(read, block):
    """Drops the headers after the 1,000th, as a query string parser does."""
    return list(read(block))[:1000]


@rare("rs.write_rs1_block rs.write_rs2_block", seal(headers={"k": "v" * 4097}))
def seal_cuts_values(write, headers):
    """Cuts each value at 4,096 bytes."""
    return write({name: value[:4096] for name, value in headers.items()})


@rare("adapter.answer", unframe(msg.frame(b"a" * 4097)))
def unframe_cuts_value(answer, operation, arguments):
    """Cuts the value at 4,096 bytes."""
    tokens = answer(operation, arguments)
    if operation == "msg.unframe" and tokens[0] == "ok":
        tokens[1] = tokens[1][:8192]
    return tokens
