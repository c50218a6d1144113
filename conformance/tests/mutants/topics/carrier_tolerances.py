"""One mutant for each tolerance of carriers.md, and one for the choices that need none."""

import time
from contextlib import suppress
from unittest.mock import patch

from carrier_examples import (
    file_of,
    file_read,
    file_write,
    line,
    line_read,
    line_write,
    overwrite,
    record,
)
from examples import rs1
from port import msg, pipe_line, rs, stream_file
from registry import equivalent, tolerated

OWN_KEY = b"ruststream-internal"
FRAMING_CHECKS = ("check_cr", "check_remaining", "check_marker", "check_beacon_size")


@tolerated("adapter.answer", file_read(file_of(record())))
def hidden_field(answer, operation, arguments):
    """Both readers give `-` for every sequence, shard and time, and for `whole` or `damaged`."""
    reply = answer(operation, arguments)
    if reply[0] == "ok" and operation in ("line.read", "file.read"):
        first, size = (1, 6) if operation == "line.read" else (2, 5)
        reply[1:first] = ["-"] * (first - 1)
        for start in range(first, len(reply), size):
            reply[start + 1 : start + size - 1] = ["-"] * (size - 2)
    return reply


@tolerated("pipe_line.parse_fraction", line_read("[2024-05-01T12:00:00.123999999 | k] p\n"))
def coarse_time(parse_fraction, digits):
    """line.read cuts the nanoseconds down to whole milliseconds."""
    return parse_fraction(digits[:3])


def require_expressible(condition):
    if not condition:
        raise msg.RejectedError("a producer cannot express this")


def is_reserved(key):
    return key.startswith((b"SEA_STREAMER_", b"ruststream-"))


@tolerated("pipe_line.write", line_write(line()))
def producer_only(write, drafts):
    """Both writers reject every request that a producer cannot express."""
    for draft in drafts:
        require_expressible(draft.seconds is None and not is_reserved(draft.key))
    return write(drafts)


@producer_only.also("stream_file.write")
def _(write, interval, ended, drafts):
    require_expressible(interval % 1024 == 0)
    for key, sequence, shard, given_time, _payload in drafts:
        require_expressible(sequence is None and given_time is None)
        require_expressible(shard == 0 and not is_reserved(key))
    return write(interval, ended, drafts)


def sealed(medium, drafts):
    return [one._replace(payload=rs.seal(medium, rs.Message(one.payload, {}))) for one in drafts]


def opened(messages):
    return [one._replace(payload=rs.open_record(one.payload).payload) for one in messages]


@tolerated("pipe_line.write", line_write(line(rs1(""))))
def with_envelope(write, drafts):
    """Both writers seal each payload without headers, and both readers open each record."""
    return write(sealed("pipe", drafts))


@with_envelope.also("stream_file.write")
def _(write, interval, ended, drafts):
    return write(interval, ended, sealed("file", drafts))


@with_envelope.also("pipe_line.read")
def _(read, data):
    return opened(read(data))


@with_envelope.also("stream_file.read")
def _(read, data):
    messages, damage = read(data)
    return opened(messages), damage


@tolerated("stream_file.complete", file_write(record()))
def own_record(complete, drafts):
    """file.write starts with a `ruststream-internal` record, and file.read leaves that key out."""
    return complete([stream_file.Draft(OWN_KEY, None, 0, None, b"start"), *drafts])


@own_record.also("stream_file.is_delivered")
def _(is_delivered, message):
    return is_delivered(message) and message.key != OWN_KEY


@tolerated("pipe_line.read", line_read("[b] 1\n[a] 2\n[b] 3\n"))
def keys_apart(read, data):
    """Both readers give all the messages of one key, then those of the next, sorted by key."""
    return sorted(read(data), key=lambda message: message.key or pipe_line.BROADCAST)


@keys_apart.also("stream_file.read")
def _(read, data):
    messages, damage = read(data)
    return sorted(messages, key=lambda message: message.key), damage


@tolerated("stream_file.choose_markers", file_write(record(key="a"), record("p" * 1024, "b")))
def other_markers(_, writer):
    """Each beacon has true markers for the streams that sort last, as many as are sure to fit."""
    room = (writer.interval - stream_file.EMPTY_BEACON_SIZE) // stream_file.MARKER_ROOM
    chosen = writer.streams[::-1][: min(stream_file.MAX_MARKERS, room)]
    return [writer.markers[stream] for _, stream in chosen]


@tolerated("stream_file.read", file_read(overwrite(file_of(record()), -1, b"\n")))
def framing_unchecked(read, data):
    """file.read calls a file whole in which only the framing is damaged, and gives its records."""
    with patch.multiple(stream_file, **dict.fromkeys(FRAMING_CHECKS, lambda *_: None)):
        messages, damage = read(data)
    return read(data) if damage else (messages, None)


@tolerated("stream_file.read", file_read(file_of(record(), record())[:-1]))
def torn_as_whole(read, data):
    """file.read calls a file whole that ends too soon, or in which damage makes it look so."""
    messages, damage = read(data)
    return messages, None if isinstance(damage, stream_file.TornError) else damage


@tolerated("pipe_line.trim_payload", line_read("[k] \n"))
def blank_as_empty(_, rest):
    """line.read trims the whitespace after the metadata even if nothing else follows."""
    return pipe_line.trim_start(rest)


@tolerated("pipe_line.parse_lines", line_read("[k] 1\n[k | x] 2\n[k] 3\n"))
def stops_at_bad_line(_, lines):
    """line.read gives only the messages before the first line that it should pass over."""
    with suppress(ValueError):
        yield from map(pipe_line.parse_line, lines)


@tolerated("pipe_line.is_fit", line_write(line(" p"), line()))
def unfit_written(_, draft):
    """line.write writes a message that it should refuse, as it is, and gives it a number."""
    return True


def now_in_milliseconds():
    return time.time_ns() // 10**6


@equivalent("pipe_line.read", line_read("[k] p\n"))
def carriers_own_choices(read, data):
    """Uses the clock, another name, arrival times and `reject`, and reads on after a wrong CRC."""
    arrival = pipe_line.Time(*divmod(time.time_ns(), 10**9))
    return [message._replace(time=message.time or arrival) for message in read(data)]


@carriers_own_choices.also("pipe_line.write")
def _(write, drafts):
    with patch.object(pipe_line, "NOW", now_in_milliseconds() // 1000):
        return write(drafts)


@carriers_own_choices.also("stream_file.write")
def _(write, interval, ended, drafts):
    with patch.multiple(stream_file, NAME="my café.stream".encode(), NOW=now_in_milliseconds()):
        return write(interval, ended, drafts)


def records_with_right_checksum(data):
    verdicts = []

    def note(checksum, payload):
        verdicts.append(checksum == stream_file.checksum_of(payload))

    with patch.object(stream_file, "check_checksum", note):
        for message in stream_file.read_records(data):
            if verdicts.pop():
                yield message
                if stream_file.is_end_marker(message):
                    return


@carriers_own_choices.also("stream_file.read")
def _(read, data):
    messages, damage = read(data)
    # Other damage further on could mean a false size, with records from inside a payload.
    if damage:
        with suppress(stream_file.DamageError):
            sound = records_with_right_checksum(data)
            messages = list(filter(stream_file.is_delivered, sound))
        if not messages:
            raise msg.RejectedError(str(damage))
    return messages, damage
