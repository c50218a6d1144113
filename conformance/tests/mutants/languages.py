"""What other languages do, for the mutants that imitate them."""

import os
import resource
import threading
from decimal import Decimal


class Pairs(list):
    """Headers held as a list, in which a name can repeat."""

    def items(self):
        return self


def signed(number, bits):
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


def through_double(number):
    """The integer that JavaScript prints for Number(number)."""
    return int(Decimal(repr(float(number))))


def through_string(data):
    """What is left of bytes after a UTF-8 decoder and encoder that never fail."""
    return data.decode(errors="replace").encode()


def code_points(data):
    return len(data.decode(errors="surrogateescape"))


def utf16_units(data):
    return len(data.decode(errors="replace").encode("utf-16-le")) // 2


def chunks(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def abort(last_words):
    os.write(2, last_words.encode() + b"\n")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.abort()


def hang():
    """Looks like an endless loop from outside, but leaves the processor to other tests."""
    threading.Event().wait()


def decode_escaped(data):
    return data.decode(errors="surrogateescape")


def encode_escaped(text):
    return text.encode(errors="surrogateescape")
