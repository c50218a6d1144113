"""Mistakes that touch every operation: how bytes are held, and the adapter's own loop."""

import sys
from itertools import takewhile

from examples import request
from languages import through_string
from registry import common, rare


@common("adapter.from_hex", request("msg.frame", b"\xff"))
def bytes_in_string(from_hex, token):
    """Holds all bytes in strings, so invalid UTF-8 becomes U+FFFD."""
    return through_string(from_hex(token))


@bytes_in_string.also("adapter.to_hex")
def _(to_hex, data):
    return to_hex(through_string(data))


@rare("adapter.from_hex", request("msg.frame", b"\xff"))
def bytes_refused(from_hex, token):
    """Decodes all bytes strictly, so invalid UTF-8 throws."""
    return from_hex(token).decode().encode()


@common("adapter.from_hex", request("msg.frame", "a\0b"))
def nul_terminated(from_hex, token):
    """Holds all bytes in C strings, which end at the first NUL."""
    return from_hex(token).partition(b"\0")[0]


@rare("adapter.from_hex", request("msg.frame", b"a\xffb"))
def byte_ff_is_eof(from_hex, token):
    """Reads input through a signed char, so the byte FF passes for EOF."""
    return from_hex(token).partition(b"\xff")[0]


@rare("adapter.read_requests", request("msg.frame", "a" * 32768))
def request_too_long(read_requests):
    """Reads requests with Go's bufio.Scanner, and exits quietly at a line of 64 KiB."""
    return takewhile(lambda line: len(line) <= 65536, read_requests())


@common("adapter.write_reply", request("msg.frame", "a"))
def logs_to_stdout(write_reply, tokens):
    """Leaves a debugging line on standard output."""
    print("debug: replying")
    write_reply(tokens)


@common("adapter.main", request("msg.frame", "a"))
def fails_at_end_of_input(main):
    """Treats the end of its input as an error."""
    main()
    sys.exit("EOFError: EOF when reading a line")


@rare("adapter.from_hex", request("msg.frame", "a\x1ab"))
def control_z_is_eof(from_hex, token):
    """Passes data through a text-mode file on Windows, where the byte 1A ends it."""
    return from_hex(token).partition(b"\x1a")[0]


@rare("adapter.to_hex", request("msg.frame", "%%"))
def data_as_format(to_hex, data):
    """Passes its output to printf as the format, so %% becomes %."""
    return to_hex(data.replace(b"%%", b"%").replace(b"%s", b"(null)"))
