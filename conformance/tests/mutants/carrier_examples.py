"""Builds the example requests of carrier mutants, as lists of tokens without an ID."""

from examples import as_bytes, request
from port import stream_file


def line_read(data):
    return request("line.read", data)


def line(payload="p", key="k", seconds=1):
    return key, seconds, payload


def line_write(*lines):
    # The protocol spells an absent number as it does the empty string.
    return request("line.write", *("" if part is None else part for one in lines for part in one))


def record(payload="p", key="k", sequence=1, shard=0, time=1):
    return stream_file.Draft(as_bytes(key), sequence, shard, time, as_bytes(payload))


def file_of(*records, interval=1024):
    """Writes the records as they are, even those that a writer would refuse."""
    writer = stream_file.Writer(interval)
    stream_file.put_header(writer)
    for one in records:
        stream_file.put_record(writer, one)
    return bytes(writer.data)


def overwrite(data, offset, new):
    return data[:offset] + new + data[offset:][len(new) :]


def file_read(data):
    return request("file.read", data)


def file_write(*records, interval=1024, end="open"):
    parts = ("" if part is None else part for one in records for part in one)
    operation, *arguments = request("file.write", *parts)
    return [operation, str(interval), end, *arguments]
