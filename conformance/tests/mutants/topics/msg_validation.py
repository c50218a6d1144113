"""Mistakes in validating a message."""

import re
import unicodedata

from examples import (
    KIB,
    validate,
)
from languages import code_points, decode_escaped, encode_escaped, utf16_units
from port import msg
from registry import attach_state, common, rare, subtle


@common("msg.check_size", validate(sender="a" * 64))
def limits_exclusive(check_size, value, allowed, what):
    """Compares each size with its limit by >=."""
    check_size(value, allowed[:-1], what)


@common("msg.check_size", validate(body="b" * 2049))
def body_limit_one_over(check_size, value, allowed, what):
    """Lets a body have one byte too many."""
    check_size(value, range(1, allowed.stop + 1) if what == "body" else allowed, what)


@common("msg.check_size", validate(sender="é" * 33))
def limits_count_code_points(check_size, value, allowed, what):
    """Measures fields in code points."""
    check_size(bytes(code_points(value)), allowed, what)


@common("msg.check_size", validate(sender="😀" * 17))
def limits_count_utf16(check_size, value, allowed, what):
    """Measures fields in UTF-16 units."""
    check_size(bytes(utf16_units(value)), allowed, what)


@rare("msg.check_size", validate(body="b" * 65537))
def limits_in_16_bits(check_size, value, allowed, what):
    """Holds the size of a field in a uint16_t."""
    check_size(value[: len(value) % 2**16], allowed, what)


@common("msg.validate", validate(body=" "))
def blank_is_empty(validate_message, message):
    """Takes a from or a body of spaces for a missing one, like C#'s IsNullOrWhiteSpace."""
    validate_message(message)
    if message.sender.isspace() or message.body.isspace():
        raise msg.RejectedError("blank field")


@common("msg.check_alphabet", validate(topic="t\n"))
def topic_dollar(check_alphabet, topic):
    """Matches the topic with Python's ^...+$, whose $ also matches before a final LF."""
    check_alphabet(topic.removesuffix(b"\n") or topic)


@common("msg.check_alphabet", validate(topic="T"))
def topic_isalnum(check_alphabet, topic):
    """Checks the topic with C's isalnum, which allows capitals."""
    check_alphabet(topic.lower())


@common("msg.check_alphabet", validate(topic="t!"))
def topic_unanchored(check_alphabet, topic):
    """Matches the topic with Python's re.match and no $, so only its first byte counts."""
    check_alphabet(topic[:1])


@rare("msg.check_alphabet", validate(topic="a/b"))
def topic_allows_slash(check_alphabet, topic):
    """Checks c >= '-' && c <= '9', a range that also holds the slash."""
    check_alphabet(topic.replace(b"/", b"."))


@rare("msg.check_alphabet", validate(topic="t" * 63 + "!"))
def topic_last_byte_unchecked(check_alphabet, topic):
    """Checks a copy of the topic in a char[64], which has no room for a 64th byte."""
    check_alphabet(topic[:63])


@common("msg.check_size", validate(body=""))
def empty_field_accepted(check_size, value, allowed, what):
    """Checks only the upper limits."""
    check_size(value, range(allowed.stop), what)


@common("msg.check_size", validate(kind=""))
def optional_field_required(check_size, value, allowed, what):
    """Requires every field."""
    check_size(value, range(1, allowed.stop), what)


@common("msg.check_alphabet", validate(topic="a_b"))
def topic_underscore(check_alphabet, topic):
    """Allows an underscore, as most names do."""
    check_alphabet(topic.replace(b"_", b"-"))


@common("msg.check_alphabet", validate(topic="é"))
def topic_unicode(check_alphabet, topic):
    """Checks the topic with islower and isdigit, which know all of Unicode."""
    others = (c for c in topic.decode(errors="replace") if not c.islower() and not c.isdigit())
    check_alphabet("".join(others).encode())


@common("msg.check_alphabet", validate(topic="-a"))
def topic_too_strict(check_alphabet, topic):
    """Checks the topic as a host name, which starts with a letter or a digit."""
    check_alphabet(b"!" if topic.startswith((b".", b"-")) else topic)


@rare("msg.check_alphabet", validate(topic="a~b"))
def topic_table_entry(check_alphabet, topic):
    """Has one wrong entry, the tilde, in its table of allowed bytes."""
    check_alphabet(topic.replace(b"~", b"-"))


@subtle("msg.validate", validate("a" * 64, "t" * 64, "k" * 32, "r" * 256, "b" * 2048))
def total_budget_omits_framing(validate, message):
    """Also holds the encoded message to the sum of the field limits, forgetting the framing."""
    validate(message)
    if len(msg.encode(message)) > 64 + 64 + 32 + 256 + 2048:
        raise msg.RejectedError("message too large")


@subtle("msg.validate", validate(body="null"))
def null_literal_counts_as_missing(validate, message):
    """Checks required fields with a helper that takes "null" and "undefined" for absent."""
    validate(message)
    if {message.sender, message.topic, message.body} & {b"null", b"undefined"}:
        raise msg.RejectedError("a required field is missing")


@subtle("msg.check_alphabet", validate(topic="\u0161"))
def topic_table_indexed_by_low_byte(check_alphabet, topic):
    """Looks each character of the topic up in a table by its low byte."""
    check_alphabet(bytes(ord(character) & 0xFF for character in decode_escaped(topic)))


@subtle("msg.check_size", validate(sender="e\u0301" * 22))
def size_measured_after_composing(check_size, value, allowed, what):
    """Counts a field's bytes after a text library has composed its accents."""
    check_size(encode_escaped(unicodedata.normalize("NFC", decode_escaped(value))), allowed, what)


@subtle("msg.check_alphabet", validate(topic="Bad"), validate(topic="Bad"))
@attach_state({})
def topic_remembered_before_check(check_alphabet, topic, state):
    """Skips the check for a repeat of the last topic, which it records before checking it."""
    if state.get("last") != topic:
        state["last"] = topic
        check_alphabet(topic)


@subtle("msg.check_alphabet", validate(topic="abcdefghijklmnopQ"))
def vector_check_omits_tail(check_alphabet, topic):
    """Checks a topic of 16 bytes or more in whole vectors, and forgets the remainder."""
    check_alphabet(topic[: len(topic) // 16 * 16] or topic)


@subtle("msg.check_size", validate(ref="r" * (64 * KIB + 3)))
def size_narrowed_before_limit(_, value, allowed, what):
    """Passes a field's size to the limit check as a 16-bit number."""
    if len(value) & 0xFFFF not in allowed:
        raise msg.RejectedError(f"{what} has a bad size")


@subtle("msg.check_alphabet", validate(topic="caf\xe9"))
def letter_range_follows_collation(check_alphabet, topic):
    """Matches a-z in a locale's collating order, where accented small letters lie inside it."""

    def base(match):
        return unicodedata.normalize("NFD", match[0].decode())[0].encode()

    check_alphabet(re.sub(rb"[\xc3-\xc5][\x80-\xbf]", base, topic))


@subtle("msg.validate", validate(ref="r1"), validate(ref="r1", body=""))
@attach_state({"accepted": {}})
def accepted_reference_skips_checks(validate, message, state):
    """Remembers accepted messages by from, topic and ref, and does not check such a one again."""
    key = (message.sender, message.topic, message.ref)
    if not message.ref or key not in state["accepted"]:
        validate(message)
        state["accepted"][key] = True


@subtle("msg.validate", validate(kind="", ref="r" * 257))
def ref_check_nested_under_kind(validate, message):
    """Checks the size of ref inside the branch for a kind that is present."""
    validate(message if message.kind else message._replace(ref=b""))


@subtle("msg.check_alphabet", validate(topic="news.q"))
def typed_topic_alphabet_lacks_one_letter(check_alphabet, topic):
    """The topic's alphabet is typed out as a string, and the letter q is missing from it."""
    check_alphabet(topic.replace(b"q", b"?"))


@subtle("msg.check_size", validate(kind="k" * 257))
def short_field_sizes_held_in_byte(check_size, value, allowed, what):
    """The sizes of from, topic and kind are cast to one byte before they are compared."""
    if what in ("from", "topic", "kind"):
        value = value[: len(value) % 256]
    check_size(value, allowed, what)


@subtle("msg.check_size", validate(body="\0" * 1025))
def sizes_measured_in_modified_utf8(check_size, value, allowed, what):
    """Validate measures in JNI's modified UTF-8: NUL has 2 bytes, an astral character has 6."""
    astral = sum(character > "\uffff" for character in value.decode(errors="ignore"))
    check_size(value + bytes(value.count(0) + 2 * astral), allowed, what)


@subtle("msg.check_alphabet", validate(topic="first"), validate(topic="t"))
def global_topic_regex_remembers_last_index(check_alphabet, topic, last_index=[0]):  # noqa: B006
    """The anchored topic pattern has JavaScript's g flag, so the test after a match fails."""
    if last_index[0]:
        last_index[0] = 0
        raise msg.RejectedError("bad topic")
    check_alphabet(topic)
    last_index[0] = len(topic)


@subtle("msg.check_alphabet", validate(topic="build..done"))
def topic_checked_as_dotted_segments(check_alphabet, topic):
    """The topic is split at dots and each part must match [a-z0-9-]+, so none can be empty."""
    check_alphabet(topic)
    if not all(topic.split(b".")):
        raise msg.RejectedError("empty topic segment")


@subtle("msg.check_alphabet", validate(topic="caf\xe9"))
def topic_letters_tested_with_unicode_lowercase(check_alphabet, topic):
    """The topic's letters are tested with isLowerCase, which accepts those of every script."""
    text = topic.decode(errors="replace")
    check_alphabet("".join("a" if letter.islower() else letter for letter in text).encode())


@subtle("msg.check_size", validate(body=" \n"))
def required_fields_tested_for_blankness(check_size, value, allowed, what):
    """Required fields are tested with a not-blank helper, which also refuses only whitespace."""
    check_size(value if 0 in allowed or value.strip() else b"", allowed, what)


@subtle("msg.check_size", validate(body=b"\xff" * 700))
def body_measured_after_lossy_conversion(check_size, value, allowed, what):
    """The body is made a string before its bytes are counted, so an invalid byte counts three."""
    check_size(value.decode(errors="replace").encode() if what == "body" else value, allowed, what)


@subtle("msg.check_alphabet", validate(topic="a,b"))
def topic_class_written_with_commas(check_alphabet, topic):
    """The topic's class is written [a-z,0-9,.,-], which lets the comma in."""
    check_alphabet(topic.replace(b",", b"."))


@subtle("msg.check_alphabet", validate(topic="a!"))
def topic_bit_set_shift_wraps_at_64(check_alphabet, topic):
    """The ASCII topic alphabet is one 64-bit mask tested with 1L << c, whose shift count wraps."""
    bits = {byte % 64 for byte in b"abcdefghijklmnopqrstuvwxyz0123456789.-"}
    check_alphabet(bytes(byte for byte in topic if byte >= 128 or byte % 64 not in bits))


@subtle("msg.validate", validate(ref=b"r\0" + b"r" * 255))
def optional_field_sizes_measured_by_strlen(validate, message):
    """The sizes of kind and ref are measured with strlen, which stops at a NUL."""
    kind, ref = (field.partition(b"\0")[0] for field in (message.kind, message.ref))
    validate(message._replace(kind=kind, ref=ref))


@subtle("msg.validate", validate(sender="a\nb"))
def sender_size_checked_with_dot_pattern(validate, message):
    """The size of from is checked with the pattern .{1,64}, whose dot does not match LF."""
    validate(message)
    if not re.fullmatch(rb".{1,64}", message.sender):
        raise msg.RejectedError("from must have 1 to 64 bytes")


@subtle("msg.check_alphabet", validate(topic="a\0b"))
def alphabet_search_finds_its_own_terminator(check_alphabet, topic):
    """Each topic byte is sought in the alphabet with strchr, which also finds NUL."""
    check_alphabet(topic.replace(b"\0", b""))


@subtle("msg.check_alphabet", validate(topic="a" * 63 + "_"))
def lane_mask_empty_for_full_length_topic(check_alphabet, topic):
    """Bad topic bytes are masked with (1 << length) - 1, which wraps to 0 for 64 bytes."""
    if len(topic) != 64:
        check_alphabet(topic)


@subtle("msg.check_alphabet", validate(topic="a:"))
def topic_digit_offset_may_equal_ten(check_alphabet, topic):
    """A topic's digit test is byte - '0' <= 10, which lets a colon through."""
    check_alphabet(topic.replace(b":", b"0"))


@subtle("msg.validate", validate(body="a" * 2047 + "\r\n"))
def body_size_counts_crlf_as_one(validate, message):
    """The body is measured after CRLF has been turned into LF."""
    validate(message._replace(body=message.body.replace(b"\r\n", b"\n")))


@subtle("msg.validate", validate(sender="", body=""))
def both_empty_fields_cancel_under_xor(validate, message):
    """The tests for an empty from and an empty body are joined by ^, so both together pass."""
    if not message.sender and not message.body:
        message = message._replace(sender=b"a", body=b"b")
    validate(message)


@subtle("msg.check_size", validate(kind="k" * 256))
def kind_size_held_in_one_byte(check_size, value, allowed, what):
    """The size of kind is narrowed to one byte before it is compared with 32."""
    check_size(value[: len(value) % 256] if what == "kind" else value, allowed, what)


@subtle("msg.check_size", validate(body="0"))
def body_of_one_zero_counts_as_empty(check_size, value, allowed, what):
    """The body is tested with PHP's empty, which also holds for the text 0."""
    check_size(b"" if (what, value) == ("body", b"0") else value, allowed, what)


@rare("msg.check_alphabet", validate(topic="T!"))
def topic_unchecked(_, topic):
    """The bytes of a topic are not checked."""


@rare("msg.check_alphabet", validate(topic=" t"))
def topic_trimmed(check_alphabet, topic):
    """A topic is trimmed before its bytes are checked."""
    check_alphabet(topic.strip())


@rare("msg.check_size", validate(body="0"))
def zero_is_empty(check_size, value, allowed, field_name):
    """The text 0 counts as empty, as in PHP."""
    check_size(b"" if value == b"0" else value, allowed, field_name)
