"""Mistakes with the u32 sizes of rs."""

from examples import (
    opening,
    rs1,
    seal,
)
from languages import abort, signed, utf16_units
from port import rs
from registry import common, rare, subtle


@common("rs.encode_u32", seal(headers={"k": "v"}))
def little_endian(encode, number):
    """Writes and reads sizes with the least significant byte first, as C#'s BitConverter does."""
    return encode(number)[::-1]


@little_endian.also("rs.decode_u32")
def _(decode, data):
    return decode(data[::-1])


@common("rs.split_block", opening("rs1://///3A="))
def size_signed(split_block, content):
    """Reads the block's size as a Java int: a negative one passes the check, and then throws."""
    if len(content) >= 4 and rs.decode_u32(content[:4]) >= 2**31:
        raise IndexError("negative size")
    return split_block(content)


@common("rs.split_block", opening("rs1://///3A="))
def size_wraps_32(split_block, content):
    """Checks 4 + size in 32 bits, so a size near 2^32 passes, and the slice panics."""
    size = rs.decode_u32(content[:4])
    if size + 4 >= 2**32 and (size + 4) % 2**32 <= len(content):
        raise IndexError("slice bounds out of range")
    return split_block(content)


@common("rs.split_block", opening("rs1:AAAACXA="))
def size_unchecked(split_block, content):
    """Never compares the block's size with what is left, because slices stop at the end."""
    if len(content) < 4:
        return split_block(content)
    end = 4 + rs.decode_u32(content[:4])
    return content[4:end], content[end:]


@common("rs.split_block", opening(rs1("k: v\n", "")))
def size_off_by_one(split_block, content):
    """Checks the block's size with >=, so an envelope with an empty payload is bare."""
    block, payload = split_block(content)
    if not payload:
        raise ValueError("size past the end")
    return block, payload


@common("rs.write_sized", seal(headers={"k": "é"}))
def size_in_utf16(write_sized, data):
    """Writes the length of a string in UTF-16 units where its size in bytes belongs."""
    try:
        data.decode()
    except ValueError:
        return write_sized(data)
    return rs.encode_u32(utf16_units(data)) + data


@rare("rs.decode_u32", opening(rs1("k: " + "v" * 124 + "\n")))
def size_sign_extended(_, data):
    """Joins Java's signed bytes without & 0xff, which spoils a size with a byte from 0x80 on."""
    number = 0
    for byte in data:
        number = number << 8 | signed(byte, 8)
    return number % 2**32


@rare("rs.encode_u32", seal(headers={"k": "v" * 65536}))
def size_written_in_16_bits(encode, number):
    """Writes only the low two bytes of a size."""
    return encode(number % 2**16)


@rare("rs.read_sized", opening("rs1:gAAAAA=="))
def size_allocated_first(read_sized, data, offset):
    """Allocates a size before checking it, and dies when it is 2 GiB or more."""
    if rs.decode_u32(data[offset : offset + 4]) >= 2**31:
        abort("memory allocation failed")
    return read_sized(data, offset)


@subtle("rs.encode_u32", seal("p", {"k": "v" * 251}))
def size_bytes_taken_modulo_255(_, number):
    """Each byte of a written u32 is cut out with % 255 in place of & 255."""
    return bytes((number >> shift) % 255 for shift in (24, 16, 8, 0))


@subtle("rs.decode_u32", opening(rs1("k: " + "v" * 70000 + "\n")))
def second_size_byte_shifted_by_eighteen(decode_u32, data):
    """The second byte of a u32 is shifted by 18, as in the base64 code beside it, not by 16."""
    if len(data) < 4:
        return decode_u32(data)
    return data[0] << 24 | data[1] << 18 | data[2] << 8 | data[3]


@subtle("rs.encode_u32", seal("p", {"k": "v" * 150}))
def size_bytes_appended_as_text_characters(encode_u32, number):
    """The bytes of a u32 are appended to a string, so UTF-8 doubles each one above 127."""
    return encode_u32(number).decode("latin-1").encode()


@subtle("rs.decode_u32", opening(rs1("k: " + "v" * 400 + "\n")))
def size_summed_from_signed_bytes(_, data):
    """A u32 is summed from signed bytes, so each byte above 127 counts 256 too little."""
    number = 0
    for byte in data:
        number = number * 256 + signed(byte, 8)
    return number % 2**32
