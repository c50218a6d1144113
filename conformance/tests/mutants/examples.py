"""Builds the example requests of mutants, as lists of tokens without an ID."""

from port import adapter, msg, rs

KIB = 1024
MIB = 1024 * KIB

# The shortest message that is valid.
MESSAGE = "1:11:11:a1:t0:0:1:b"


def as_bytes(value):
    return value.encode() if isinstance(value, str) else value


def request(operation, *arguments):
    return [operation] + [
        str(argument) if isinstance(argument, int) else adapter.to_hex(as_bytes(argument))
        for argument in arguments
    ]


def seal(payload="", headers=(), medium="file"):
    pairs = [part for header in dict(headers).items() for part in header]
    operation, *arguments = request("rs.seal", payload, *pairs)
    return [operation, medium, *arguments]


def pipe(payload):
    return seal(payload, medium="pipe")


def rs1(block, payload="p"):
    return rs.write_envelope(rs.RS1, as_bytes(block), as_bytes(payload))


def rs2(*parts):
    return rs.write_envelope(rs.RS2, b"".join(rs.write_sized(as_bytes(p)) for p in parts), b"p")


def opening(record):
    return request("rs.open", record)


def deliver(sequence, record="p"):
    return request("rs.deliver", sequence, record)


def unframe(data):
    return request("msg.unframe", data)


def encode(seq=1, height=1, kind="", ref="", body="b"):
    return request("msg.encode", seq, height, "a", "t", kind, ref, body)


def decode(seq="1", height="1", tail="1:a1:t0:0:1:b"):
    return request("msg.decode", f"{len(seq)}:{seq}{len(height)}:{height}{tail}")


def validate(sender="a", topic="t", kind="", ref="", body="b"):
    return request("msg.validate", sender, topic, kind, ref, body)


def relay_encode(session="s"):
    return request("relay.encode", "u", session, 1, 1, "a", "t", "", "", "b")


def relay_decode(author=b"u", session=b"s", body=b"b"):
    entry = msg.RelayEntry(author, session, msg.Message(1, 1, b"a", b"t", b"", b"", body))
    return request("relay.decode", msg.encode_relay(entry))


def frame(value):
    return request("msg.frame", value)


def make_header_lines(count):
    return "".join(f"h{index}: v\n" for index in range(count))
