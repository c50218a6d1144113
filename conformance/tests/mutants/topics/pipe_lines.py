"""Mutants of the pipe line carrier."""

import re
from datetime import datetime, timedelta
from itertools import takewhile

from carrier_examples import (
    line,
    line_read,
    line_write,
)
from languages import signed
from port import pipe_line, rs
from registry import common, subtle

LINE_COUNTERS = {}


@subtle("pipe_line.split_lines", line_read("\ufeff[k] p\n"))
def reader_swallows_byte_order_mark(split_lines, data):
    """line.read drops a byte order mark at the start of the input, as StreamReader does."""
    return split_lines(data.removeprefix(b"\xef\xbb\xbf"))


@subtle("pipe_line.split_lines", line_read("a" * 65535 + "é\n"))
def input_decoded_chunk_by_chunk(split_lines, data):
    """line.read decodes 64 KiB at a time, so a character across two chunks becomes U+FFFDs."""
    parts, start = [], 0
    for edge in range(65536, len(data), 65536):
        for back, ahead in ((1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)):
            left, right = data[edge - back : edge], data[edge : edge + ahead]
            text = (left + right).decode(errors="surrogateescape")
            if len(text) == 1:
                broken = rs.decode_lossy(left) + rs.decode_lossy(right)
                parts += data[start : edge - back], broken.encode()
                start = edge + ahead
                break
    return split_lines(b"".join([*parts, data[start:]]))


@subtle("pipe_line.has_metadata", line_read("[k] a\u2028b\n"))
def payload_matched_with_javascript_dot(has_metadata, text):
    """line.read finds no metadata if CR, U+2028 or U+2029 follows the `]`, as with `(.*)$`."""
    return has_metadata(text) and not re.search("[\r\u2028\u2029]", text.partition("]")[2])


@subtle("pipe_line.split_fields", line_read("[k|7|] p\n"))
def split_drops_trailing_empty_fields(split_fields, metadata):
    """line.read drops empty fields from the end before it trims them, as Java's split does."""
    kept = metadata.rstrip("|")
    return split_fields(kept) if kept else []


@subtle("pipe_line.trim", line_read("[k\xa0| 7] p\n"))
def fields_trimmed_of_ascii_only(_, text):
    """line.read trims only ASCII whitespace from the fields of metadata, as isspace does."""
    return text.strip(" \t\n\v\f\r")


@subtle("pipe_line.parse_number", line_read("[k | 010] p\n"))
def leading_zero_means_octal(parse_number, field):
    """line.read takes a number that starts with 0 for octal, as strtoull does with base 0."""
    if re.fullmatch(r"\+?0[0-9]+", field):
        field = str(int(field, 8))
    return parse_number(field)


@subtle("pipe_line.parse_number", line_read(f"[k | {2**64}] p\n"))
def number_overflow_is_not_caught(parse_number, field):
    """line.read throws on a number past 2^64 - 1, since it catches only errors of format."""
    try:
        return parse_number(field)
    except ValueError:
        if re.fullmatch(r"\+?[0-9]+", field):
            raise OverflowError("too large for a u64") from None
        raise


@subtle("pipe_line.parse_fraction", line_read("[2024-05-01T12:00:00.000065 | k] p\n"))
def fraction_scaled_as_a_double(_, digits):
    """line.read parses the fraction's nine digits as a double, multiplies by 1e9 and truncates."""
    return int(float(f"0.{digits[:9]}") * 1e9)


@subtle("pipe_line.days_since_1970", line_read("[0050-05-01T12:00:00 | k] p\n"))
def small_years_land_in_1900s(days_since_1970, year, month, day):
    """line.read adds 1900 to the years 0 to 99, as Date.UTC does."""
    return days_since_1970(year + 1900 if 0 <= year <= 99 else year, month, day)


@subtle("pipe_line.check_date", line_read("[2023-04-31T12:00:00 | k] p\n"))
def spare_days_roll_into_next_month(check_date, year, month, day):
    """line.read takes the days 1 to 31 in any month, and rolls them over as timegm does."""
    check_date(year, month, 1 if 1 <= day <= 31 else day)


@subtle("pipe_line.parse_time", line_read("[2300-01-01T00:00:00 | k] p\n"))
def time_held_in_i64_nanoseconds(parse_time, text):
    """line.read passes a time through an i64 of nanoseconds, which wraps outside 1677 to 2262."""
    seconds, nanoseconds = parse_time(text)
    return pipe_line.Time(*divmod(signed(seconds * 10**9 + nanoseconds, 64), 10**9))


@subtle("pipe_line.stream_of", line_read("[k1] a\n[k | 5 | 10] b\n[k1] c\n"))
def counter_name_lacks_a_separator(stream_of, metadata):
    """line.read names a counter by key and shard run together, so `k1`, 0 and `k`, 10 share one."""
    return b"%b%d" % stream_of(metadata)


@subtle("pipe_line.take_sequence", line_read("[k | 9] a\n[k | 3] b\n[k] c\n"))
def given_sequence_never_lowers_counter(take_sequence, counters, stream, given):
    """line.read lets a line with a sequence raise its counter, but never lower it."""
    before = counters.get(stream, 0)
    sequence = take_sequence(counters, stream, given)
    if given is not None:
        counters[stream] = max(before, given)
    return sequence


@subtle("pipe_line.format_time", line_write(line(seconds=60)))
def zero_seconds_are_left_out(format_time, seconds):
    """line.write leaves out seconds of `:00`, as Java's LocalDateTime.toString does."""
    return format_time(seconds).removesuffix(b":00")


@subtle("pipe_line.format_time", line_write(line(seconds=1735560001)))
def year_of_the_week_written(format_time, seconds):
    """line.write gives the year that the ISO week belongs to, as the pattern YYYY does."""
    year = (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isocalendar()[0]
    return b"%d%b" % (year, format_time(seconds)[4:])


@subtle("pipe_line.format_time", line_write(line(seconds=2**31)))
def seconds_cast_to_signed_32_bits(format_time, seconds):
    """line.write holds the seconds in an i32, which wraps in 2038."""
    return format_time(signed(seconds, 32))


@subtle("pipe_line.choose_time", line_write(line(seconds=0)))
def second_zero_counts_as_absent(choose_time, seconds):
    """line.write takes a time of 0 for no time, and chooses its own."""
    return choose_time(seconds or None)


@subtle("pipe_line.format_line", line_write(line("a\0b")))
def payload_printed_as_c_string(format_line, seconds, key, sequence, payload):
    """line.write ends a payload at its first NUL, as printf's %s does."""
    return format_line(seconds, key, sequence, payload.partition(b"\0")[0])


@subtle("pipe_line.format_line", line_write(line("cost $$5")))
def payload_inserted_with_string_replace(format_line, seconds, key, sequence, payload):
    """line.write fills a template with JavaScript's replace, which expands `$$`, `$&` and such."""
    head = format_line(seconds, key, sequence, b"")[:-1]
    meanings = {b"$$": b"$", b"$&": b"{payload}", b"$`": head, b"$'": b""}
    return head + re.sub(rb"\$[$&`']", lambda match: meanings[match[0]], payload) + b"\n"


@subtle("pipe_line.is_fit_payload", line_write(line("a\ufffdb")))
def replacement_character_taken_for_invalid(is_fit_payload, payload):
    """line.write refuses a payload with U+FFFD, which it takes for the sign of invalid UTF-8."""
    return is_fit_payload(payload) and "\ufffd".encode() not in payload


@subtle("pipe_line.write", line_write(line(""), line()))
def refused_line_uses_a_number(_, drafts):
    """line.write numbers a message before it checks it, so a refused one leaves a gap."""
    counters, lines = {}, []
    for draft in drafts:
        sequence = pipe_line.take_sequence(counters, (draft.key, 0), None)
        if pipe_line.is_fit(draft):
            seconds = pipe_line.choose_time(draft.seconds)
            lines.append(pipe_line.format_line(seconds, draft.key, sequence, draft.payload))
    return b"".join(lines)


@subtle("pipe_line.format_line", line_write(line()), line_write(line()))
def writer_counters_outlive_the_request(format_line, seconds, key, _, payload):
    """line.write keeps its counters in a static map, so a key goes on from earlier requests."""
    sequence = pipe_line.take_sequence(LINE_COUNTERS, (key, 0), None)
    return format_line(seconds, key, sequence, payload)


@common("pipe_line.format_time", line_write(line()))
def time_written_with_z(format_time, seconds):
    """line.write adds Z to the timestamp."""
    return format_time(seconds) + b"Z"


@common("pipe_line.parse_metadata", line_read("[orders] hi\n"))
def metadata_needs_time(parse_metadata, text):
    """line.read passes over a line whose metadata has no timestamp."""
    metadata = parse_metadata(text)
    if metadata.time is None:
        raise ValueError("no timestamp")
    return metadata


@common("pipe_line.parse_line", line_read("[k] hi \n"))
def payload_end_trimmed(parse_line, data):
    """line.read trims whitespace from the end of every payload."""
    metadata, payload = parse_line(data)
    return metadata, payload.decode().rstrip(rs.WHITESPACE).encode()


@common("pipe_line.parse_metadata", line_read("[k | 1 | 2] hi\n"))
def shard_dropped(parse_metadata, text):
    """line.read always takes the shard for 0."""
    return parse_metadata(text)._replace(shard=0)


@common("pipe_line.split_lines", line_read("a\n" + "b" * 65537 + "\nc\n"))
def lines_up_to_64_kib(split_lines, data):
    """line.read stops reading at a line of over 65,536 bytes, as Go's Scanner does."""
    return list(takewhile(lambda one: len(one) <= 65536, split_lines(data)))
