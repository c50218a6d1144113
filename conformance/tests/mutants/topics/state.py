"""Mistakes with state that outlives a call."""

from examples import deliver, opening, request, rs1, seal, validate
from port import adapter, msg, rs
from registry import declare, rare

# What the mutant in this process remembers.
MEMORY = {}


@rare("msg.validate", validate("ab", "c"), validate("abc", ""))
def verdict_cached_by_joined_fields(validate, message):
    """Caches its verdict under the fields joined together."""
    key = b"".join(message[2:])
    if key not in MEMORY:
        try:
            MEMORY[key] = validate(message)
        except msg.RejectedError as error:
            MEMORY[key] = str(error)
    if MEMORY[key]:
        raise msg.RejectedError(MEMORY[key])


@rare("adapter.answer", request("msg.frame", b"\x80"), request("msg.frame", b"\x81"))
def frames_cached_by_text(answer, operation, arguments):
    """Caches short frames under their lossy decoding."""
    tokens = answer(operation, arguments)
    if operation != "msg.frame" or len(arguments[0]) > 16:
        return tokens
    return MEMORY.setdefault(adapter.from_hex(arguments[0]).decode(errors="replace"), tokens)


@rare("rs.split_block", opening(rs1("")), opening(rs1("k: v\n")))
def size_read_from_pool(split_block, content):
    """Reads the block's size at the start of a buffer pool of 8 KiB, not at the view's offset."""
    if MEMORY.get("used", 8192) + len(content) > 8192:
        MEMORY.update(used=0, start=content[:4])
    MEMORY["used"] += len(content)
    return split_block(MEMORY["start"] + content[4:] if len(content) >= 4 else content)


@rare("rs.open_record", deliver(1), opening("p"))
def bare_records_share_a_map(open_record, record):
    """Gives every bare record the same empty map, into which deliver then writes."""
    message = open_record(record)
    return message._replace(headers=MEMORY) if message.payload is record else message


@bare_records_share_a_map.also("rs.deliver")
def _(_, sequence, record):
    message = rs.open_record(record)
    message.headers[rs.SEQUENCE_HEADER] = rs.format_sequence(sequence)
    return message


SEAL_K, SEAL_OTHERS = seal(headers={"k": "v"}), [seal()] * 65_535


# `run` is too short to show it.
@declare("late", "rs.seal", SEAL_K, *SEAL_OTHERS, SEAL_K)
def generation_wraps(seal, medium, message):
    """Skips a name that it has seen in this generation, and counts generations in 16 bits."""
    now = MEMORY[None] = (MEMORY.get(None, 0) + 1) % 2**16
    fresh = {name: value for name, value in message.headers.items() if MEMORY.get(name) != now}
    MEMORY.update(dict.fromkeys(fresh, now))
    return seal(medium, message._replace(headers=fresh))
