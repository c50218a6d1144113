"""Mistakes in reading and writing the lengths and numbers of msg."""

import functools
import re

from examples import (
    decode,
    encode,
    request,
    unframe,
)
from languages import signed, through_double
from port import msg
from registry import attach_state, common, rare, subtle

SIGN = {"negative": False}


def reject_unless(condition):
    if not condition:
        raise msg.RejectedError("bad number")
    return condition


def value_of(sign, digits):
    """Cuts a long run short, since it is out of every range and int() would refuse it."""
    return int(sign + (digits.lstrip(b"0")[:40] or b"0"))


def wrapped(text, bits):
    """What n = n * 10 + digit leaves in an unsigned integer. Earlier digits cannot reach it."""
    reject_unless(re.fullmatch(rb"0|[1-9][0-9]*", text))
    return int(text[-bits:]) % 2**bits


@common("msg.parse_decimal", unframe("1x:a"))
def number_parse_int(_, text):
    """Reads with JavaScript's parseInt(text, 10), which stops at the first non-digit."""
    return value_of(*reject_unless(re.match(rb"\s*([+-]?)([0-9]+)", text)).groups())


@common("msg.parse_decimal", unframe(":"))
def number_atoi(_, text):
    """Reads with C's atoll, which stops at the first non-digit, and gives 0 for no digits."""
    return value_of(*re.match(rb"\s*([+-]?)([0-9]*)", text).groups())


@common("msg.parse_decimal", unframe("0_1:a"))
def number_python_int(_, text):
    """Reads with Python's int, which allows spaces, underscores and other scripts' digits."""
    try:
        return int(text.decode())
    except ValueError as error:
        raise msg.RejectedError("bad number") from error


@common("msg.parse_decimal", unframe("0x1:a"))
def number_bigint(_, text):
    """Reads with JavaScript's BigInt, which allows spaces, 0x, 0o, 0b and the empty string."""
    text = text.strip().lower() or b"0"
    if re.fullmatch(rb"0x[0-9a-f]+|0o[0-7]+|0b[01]+", text):
        return int(text, 0)
    return value_of(*reject_unless(re.fullmatch(rb"([+-]?)([0-9]+)", text)).groups())


@common("msg.parse_decimal", unframe("1\n:a"))
def number_dollar(parse, text):
    """Matches digits with Python's ^...$, whose $ also matches before a final LF."""
    return parse(text.removesuffix(b"\n"))


@common("msg.parse_decimal", unframe("x:"))
def number_throws(parse, text):
    """Lets Java's NumberFormatException escape."""
    if not re.fullmatch(rb"[+-]?[0-9]+", text):
        raise ValueError("NumberFormatException")
    return parse(text)


@rare("msg.parse_decimal", unframe("1" * 4301 + ":"))
def number_digit_limit(parse, text):
    """Checks for digits and then calls Python's int, which throws past 4,300 of them."""
    if len(text) > 4300 and text.isdigit():
        raise ValueError("Exceeds the limit (4300 digits) for integer string conversion")
    return parse(text)


@rare("msg.parse_decimal", unframe("0" * 31 + "1:a"))
def number_cut_to_buffer(parse, text):
    """Allows leading zeros, but copies only 31 characters of a number to its buffer."""
    return parse(re.sub(rb"^0+(?=[0-9])", b"", text[:31]))


@common("msg.parse_length", unframe("-1:ab"))
def length_negative(parse, text, available):
    """Forgets that a length can be negative, and slices from the end."""
    return msg.parse_decimal(text) if text.startswith(b"-") else parse(text, available)


@common("msg.parse_length", unframe("2:a"))
def length_unchecked(_, text, available):
    """Never compares a length with what is left, because slices stop at the end."""
    return msg.parse_within(text, range(10**20), "length")


@common("msg.parse_length", unframe("4294967297:a"))
def length_wraps_32(parse, text, available):
    """Adds up the digits of a length in 32 bits."""
    return parse(b"%d" % wrapped(text, 32) if text.isdigit() else text, available)


@rare("msg.parse_length", unframe("18446744073709551617:a"))
def length_wraps_64(parse, text, available):
    """Adds up the digits of a length in 64 bits."""
    return parse(b"%d" % wrapped(text, 64) if text.isdigit() else text, available)


@common("msg.parse_length", unframe("9223372036854775807:"))
def length_overflow_panic(parse, text, available):
    """Checks start + length in a signed 64-bit integer, and panics as upstream does."""
    if text.isdigit() and 2**63 - len(text) - 1 <= value_of(b"", text) < 2**63:
        raise IndexError("slice bounds out of range")
    return parse(text, available)


@rare("msg.parse_length", unframe("100000:" + "a" * 100_000))
def length_five_digits(parse, text, available):
    """Guards against overflow by rejecting a length of more than five digits."""
    reject_unless(len(text) <= 5)
    return parse(text, available)


@common("msg.parse_seq msg.parse_height", decode(seq="9007199254740993"))
def numbers_double(parse, text):
    """Holds seq and height in JavaScript Numbers."""
    return through_double(parse(text))


@numbers_double.also("msg.format_decimal")
def _(format_decimal, number):
    return format_decimal(through_double(number))


@common("msg.parse_seq", decode(seq=str(2**63)))
def seq_signed(_, text):
    """Reads seq with Java's Long.parseLong, and prints it as a long."""
    return msg.parse_within(text, msg.HEIGHT_RANGE, "seq")


@seq_signed.also("msg.encode")
def _(encode_message, message):
    return encode_message(message._replace(seq=signed(message.seq, 64)))


@common("msg.parse_seq", decode(seq="-1"))
def seq_minus_wraps(parse, text):
    """Reads seq with C's strtoull, which accepts a minus sign and wraps."""
    return -parse(text[1:]) % 2**64 if text.startswith(b"-") else parse(text)


@common("msg.parse_seq", decode(seq=str(2**64)))
def seq_saturates(parse, text):
    """Reads seq with C's strtoull and ignores ERANGE, so a larger one becomes 2^64 - 1."""
    return 2**64 - 1 if text.isdigit() and value_of(b"", text) >= 2**64 else parse(text)


@rare("msg.parse_seq", decode(seq="30000000000000000000"))
def seq_weak_overflow_check(parse, text):
    """Detects overflow by n * 10 + digit < n, which misses a wrap that lands higher."""
    if not re.fullmatch(rb"[1-9][0-9]{19,}", text):
        return parse(text)
    number = 0
    for digit in text.decode():
        previous, number = number, (number * 10 + int(digit)) % 2**64
        reject_unless(number >= previous)
    return number


@common("msg.parse_height", decode(height="-1"))
def height_unsigned(parse, text):
    """Reads height with the digits-only parser of lengths."""
    reject_unless(not text.startswith(b"-"))
    return parse(text)


@common("msg.parse_height", decode(height=str(2**31)))
def height_32_bits(parse, text):
    """Stores the height that it has read in a 32-bit int."""
    return signed(parse(text), 32)


@rare("msg.format_decimal", encode(height=-(2**63)))
def height_minimum_negated(format_decimal, number):
    """Writes a minus sign and then -height, which is still negative for -2^63."""
    return b"-" + format_decimal(signed(-number, 64)) if number < 0 else format_decimal(number)


@rare("msg.format_decimal", encode(seq=10**19))
def number_printed_into_20_bytes(format_decimal, number):
    """Prints a number with snprintf into 20 bytes, one of which goes to the NUL."""
    return format_decimal(number)[:19]


@common("msg.parse_decimal", unframe("1.0:a"))
def number_as_float(parse, text):
    """Reads with JavaScript's Number, and checks only that the result is an integer."""
    if match := re.fullmatch(rb"([0-9]{1,9})(?:\.0*)?(?:e([0-9]))?", text):
        return int(match[1]) * 10 ** int(match[2] or b"0")
    return parse(text)


@common("msg.parse_decimal", unframe("\u0661:a"))
def number_unicode_digits(parse, text):
    """Reads with Java's Long.parseLong, which knows the digits of every script."""
    decoded = text.decode(errors="replace")
    return parse(re.sub(r"\d", lambda digit: str(int(digit[0])), decoded).encode())


@common("msg.parse_decimal", unframe(" 1:a"))
def number_spaces(parse, text):
    """Reads with C#'s long.Parse, which allows whitespace on both sides."""
    return parse(text.strip())


@common("msg.parse_decimal", unframe(":"))
def number_empty_is_zero(parse, text):
    """Loops over the digits, and never checks that there was one."""
    return parse(text or b"0")


@common("msg.parse_length", unframe("2:a"))
def length_bound_loose(parse, text, available):
    """Counts the colon among the bytes that are left."""
    return parse(text, available + 1)


@common("msg.parse_length", unframe("1:a"))
def length_off_by_one(parse, text, available):
    """Compares the end of a frame with the end of the input by >=."""
    return parse(text, available - 1)


@common("msg.parse_length", unframe("0:"))
def empty_frame_rejected(parse, text, available):
    """Rejects a length unless it is positive."""
    return reject_unless(parse(text, available))


@common("msg.parse_seq", decode(seq="+1"))
def seq_sign_accepted(parse, text):
    """Reads seq with Rust's parse::<u64>, which allows a plus sign."""
    return parse(re.sub(rb"^\+(?=[0-9])", b"", text))


@common("msg.parse_seq", decode(seq=str(2**64)))
def number_wraps(_, text):
    """Adds up the digits of seq in 64 bits."""
    return wrapped(text, 64)


@common("msg.parse_seq", decode(seq=str(2**64)))
def number_range_unchecked(_, text):
    """Reads seq into a big integer, and never checks its range."""
    return msg.parse_within(text, range(10**20), "seq")


@common("msg.parse_seq", decode(seq="0"))
def zero_is_missing(parse, text):
    """Tests the parsed seq with `if (!seq)`."""
    return reject_unless(parse(text))


@subtle("msg.parse_decimal", decode(seq="1234567;"))
def word_parser_checks_high_nibbles(parse_decimal, text):
    """Takes digits eight at a time and checks only their high nibbles, admitting : to ?."""
    if not re.fullmatch(rb"[1-9][0-?]{7}[0-9]{0,12}", text):
        return parse_decimal(text)
    return functools.reduce(lambda total, byte: total * 10 + (byte & 0x0F), text, 0)


@subtle("msg.parse_height", decode(height="9223372036854775799"))
def cutoff_digit_tested_too_early(parse_height, text):
    """Applies the last-digit overflow test one below the cutoff too, refusing heights in range."""
    height = parse_height(text)
    cutoff, limit = divmod(2**63 - (height >= 0), 10)
    head, digit = divmod(abs(height), 10)
    if head >= cutoff - 1 and digit > limit:
        raise msg.RejectedError("height out of range")
    return height


@subtle("msg.parse_seq", decode(seq=str(2**64)), decode(seq=str(2**64 - 1)))
@attach_state({"overflowed": False})
def range_error_flag_never_cleared(parse_seq, text, state):
    """Does not clear the range error before parsing, so after one the largest seq is refused."""
    if re.fullmatch(rb"[1-9][0-9]{19,}", text) and (len(text) > 20 or int(text) >= 2**64):
        state["overflowed"] = True
    seq = parse_seq(text)
    if seq == 2**64 - 1 and state["overflowed"]:
        raise msg.RejectedError("seq out of range")
    return seq


@subtle("msg.parse_seq", decode(seq=str(3 * 2**32 + 1)))
def digit_carry_misses_high_word(parse_seq, text):
    """Parses seq into two 32-bit words, and drops the carry that adding a digit causes."""
    parse_seq(text)
    total = 0
    for digit in text:
        high, low = divmod(total * 10, 2**32)
        total = high << 32 | (low + digit - ord("0")) & 0xFFFFFFFF
    return total


@subtle("msg.parse_seq", decode(seq="10900000000000000000"))
def limit_compared_at_every_digit(parse_seq, text):
    """Compares a 20-digit seq with the largest digit by digit, and goes on after a smaller one."""
    seq = parse_seq(text)
    if len(text) == 20 and any(
        own > top for own, top in zip(text, b"%d" % (2**64 - 1), strict=False)
    ):
        raise msg.RejectedError("seq out of range")
    return seq


@subtle("msg.format_decimal", encode(seq=5000000007))
def low_decimal_limb_written_without_padding(format_decimal, number):
    """Numbers beyond 32 bits are printed in limbs of nine digits, without each limb's zeros."""
    if abs(number) < 2**32:
        return format_decimal(number)
    digits, remaining = b"", abs(number)
    while remaining:
        remaining, limb = divmod(remaining, 10**9)
        digits = format_decimal(limb) + digits
    return b"-" * (number < 0) + digits


@subtle("msg.format_decimal", encode(height=-5))
def negative_height_uses_locale_minus(format_decimal, number):
    """A negative height is written with U+2212, as .NET does in a Swedish culture."""
    return format_decimal(number).replace(b"-", "\u2212".encode())


@subtle("msg.parse_height", decode(height="-"))
def lone_minus_height_reads_as_zero(parse_height, text):
    """The test for an empty height comes before the sign is skipped, so "-" reads as 0."""
    return 0 if text == b"-" else parse_height(text)


@subtle("msg.parse_height", decode(height="-1000000000000000000"))
def height_width_limit_counts_the_sign(parse_height, text):
    """A height may have 19 characters, sign included, so negatives of 19 digits are rejected."""
    if len(text) > 19:
        raise msg.RejectedError("height too long")
    return parse_height(text)


@subtle("msg.parse_seq", decode(seq="9"), decode(seq="18446744073709551616"), decode(seq="9"))
def stale_erange_rejects_later_seqs(parse_seq, text, errno=[]):  # noqa: B006
    """Errno is not cleared before strtoull, so after one seq overflows every seq is rejected."""
    if re.fullmatch(rb"[1-9][0-9]*", text) and (len(text) > 20 or int(text) >= 2**64):
        errno.append("ERANGE")
    if errno:
        raise msg.RejectedError("seq out of range")
    return parse_seq(text)


@subtle("msg.format_decimal", encode(height=-(2**63)))
def lowest_height_negated_into_bare_sign(format_decimal, number):
    """A negative is negated and printed while above zero, so the lowest height is just "-"."""
    return b"-" if number == -(2**63) else format_decimal(number)


@subtle("msg.parse_height", decode(height="9223372036854775808"))
def one_magnitude_limit_for_both_signs(parse_height, text):
    """A height's magnitude may be 2^63 under either sign, so the positive one wraps around."""
    return -(2**63) if text == b"9223372036854775808" else parse_height(text)


@subtle("msg.parse_seq", decode(seq="18446744073709551609"))
def overflow_guard_tests_last_digit_alone(parse_seq, text):
    """A twentieth digit of seq above 5 is taken for overflow, whatever the digits before it."""
    if len(text) == 20 and text[-1:] > b"5":
        raise msg.RejectedError("seq out of range")
    return parse_seq(text)


@subtle("msg.parse_height", decode(height="-+5"))
def height_magnitude_parsed_with_own_sign(parse_height, text):
    """After its minus is removed, a height goes to an unsigned parser that accepts a plus."""
    return parse_height(b"-" + text[2:] if text.startswith(b"-+") else text)


@subtle("msg.parse_seq", decode(seq=str(2**64 - 1)))
def largest_seq_mistaken_for_error_value(parse_seq, text):
    """ULLONG_MAX from strtoull is taken for overflow, without a look at errno."""
    number = parse_seq(text)
    if number == 2**64 - 1:
        raise msg.RejectedError("seq out of range")
    return number


@subtle("msg.parse_height", decode(height="-1"))
def height_minus_one_collides_with_sentinel(parse_height, text):
    """The number parser returns -1 for failure, so the height -1 is rejected."""
    number = parse_height(text)
    if number == -1:
        raise msg.RejectedError("bad height")
    return number


@subtle("msg.parse_seq", decode(seq=str(10**19 + 1) + "0"))
def seq_range_compared_as_text(parse_seq, text):
    """A seq of twenty digits or more is compared with the maximum as text, and then wraps."""
    if len(text) > 20 and text.isdigit() and b"1" <= text <= b"18446744073709551615":
        return int(text[-64:]) % 2**64
    return parse_seq(text)


@subtle("msg.format_decimal", encode(height=-(10**18)))
def number_buffer_has_no_room_for_sign(format_decimal, number):
    """The height's buffer holds 19 characters, so a negative one of 19 digits loses the last."""
    text = format_decimal(number)
    return text[:19] if number < 0 else text


@subtle("msg.parse_height", decode(height="5-"))
def height_parser_allows_trailing_sign(parse_height, text):
    """The height is parsed with a number style that also takes the minus sign after the digits."""
    return parse_height(b"-" + text[:-1] if text.endswith(b"-") else text)


@subtle("msg.parse_height", decode(height=str(-(2**63) - 1)))
def height_lower_limit_compared_as_double(parse_height, text):
    """The height's lower limit is tested in doubles, so up to 1024 below it passes and wraps."""
    number = msg.parse_decimal(text)
    return number + 2**64 if -(2**63) - 1024 <= number < -(2**63) else parse_height(text)


@subtle("msg.parse_seq", decode(seq="1,000"))
def seq_parser_accepts_group_separators(parse_seq, text):
    """The seq is read by a locale number parser, which skips commas between digits."""
    return parse_seq(re.sub(rb"(?<=[0-9]),(?=[0-9])", b"", text))


@subtle("msg.parse_seq msg.parse_height", decode(seq="9007199254740993"))
def sixteen_digit_fast_path_uses_double(parse, text):
    """A number of up to 16 digits is read as a double, though only 15 are always exact."""
    number = parse(text)
    return int(float(number)) if abs(number) < 10**16 else number


@subtle("msg.parse_seq", decode(seq="1234567;"))
def eight_digit_blocks_checked_by_high_nibble(parse_seq, text):
    """Whole 8-byte blocks of a seq are tested by high nibble only, so : to ? pass as digits."""
    if re.fullmatch(rb"(?!0)(?:[0-?]{8}){1,2}[0-9]{0,7}", text):
        text = b"%d" % functools.reduce(lambda n, digit: n * 10 + digit - 48, text, 0)
    return parse_seq(text)


@subtle("msg.parse_height", request("msg.decode", "1:14:\u221251:a1:t0:0:1:b"))
def height_parser_accepts_unicode_minus(parse_height, text):
    """A height is read by a lenient number parser that takes U+2212 for a minus sign."""
    return parse_height(re.sub(rb"\A\xe2\x88\x92", b"-", text))


@subtle("msg.parse_height", decode(height="1-2"))
def minus_accepted_anywhere_among_height_digits(parse_height, text):
    """The height's digit loop sets the sign at a minus, even one that stands between digits."""
    return parse_height(re.sub(rb"\A([0-9]+)-([0-9]+)\Z", rb"-\1\2", text))


@subtle("msg.parse_height", decode(height="-x"), decode(height="5"))
def sign_flag_survives_a_rejected_height(parse_height, text):
    """The parser clears its minus flag only on success, so a bad -height negates the next one."""
    SIGN["negative"] |= text.startswith(b"-")
    number = parse_height(text)
    negative, SIGN["negative"] = SIGN["negative"], False
    return -abs(number) if negative else number


@subtle("msg.format_decimal", encode(seq=10**19 + 5))
def twenty_digit_seq_loses_inner_zeros(format_decimal, number):
    """A seq of twenty digits is written as 1 and the remainder by 10^19, which is not padded."""
    return b"1%d" % (number - 10**19) if number >= 10**19 else format_decimal(number)


@subtle("msg.parse_height", decode(height="-9300000000000000000"))
def height_cutoff_joins_its_tests_with_and(parse_height, text):
    """A 19-digit height past the cutoff is rejected only if its last digit is too high as well."""
    if re.fullmatch(rb"-?9[0-9]{17}[0-7]|-9[0-9]{17}8", text):
        return (int(text) + 2**63) % 2**64 - 2**63
    return parse_height(text)
