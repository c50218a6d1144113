"""inspect, seal and encode, as a user runs them. WIRECHECK names the program."""

import base64
import gzip
import json
import os
import pty
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

WIRECHECK = os.environ["WIRECHECK"]
VECTORS = Path(__file__).resolve().parents[3] / "vectors/carriers"
STREAM = (VECTORS / "awkward.ss").read_bytes()
LINES = (VECTORS / "awkward.lines").read_bytes()
MESSAGE = b"1:13:1001:a1:t0:0:2:hi"
ENTRY = b"2:me0:" + MESSAGE
MIB = 1 << 20


def run(*arguments, stdin=b"", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
    return subprocess.run([WIRECHECK, *arguments], input=stdin, **options)


def parse(output):
    return [json.loads(line) for line in output.splitlines()]


def inspect(kind, data):
    """The exit status, the records, and standard error."""
    done = run("inspect", "--json", "--as", kind, "-", stdin=data)
    return done.returncode, parse(done.stdout), done.stderr.decode()


def envelope(block, payload=b"", form=b"rs1:"):
    return form + base64.b64encode(len(block).to_bytes(4, "big") + block + payload)


def flags(record):
    return [(flag["level"], flag["rule"]) for flag in record["flags"]]


def payloads(records):
    return [record["payload"] for record in records]


def write_file(contents):
    messages = " ".join(f"6b - 0 - {payload.hex()}" for payload in contents)
    reply = run("adapter", stdin=f"1 file.write 1048576 open {messages}\n".encode()).stdout
    return bytes.fromhex(reply.split()[2].decode())


def patched(data, offset, patch):
    return data[:offset] + patch + data[offset + len(patch) :]


class StreamFiles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.records = inspect("stream", STREAM)[1]

    def test_the_sample_files_give_their_expected_contents(self):
        fields = ("key", "sequence", "headers", "payload", "internal", "hidden")
        samples = {"awkward.ss": "stream", "appended.ss": "stream", "awkward.lines": "lines"}
        for name, kind in samples.items():
            done = run("inspect", "--json", "--as", kind, VECTORS / name)
            found = [{f: r[f] for f in fields if f in r} for r in parse(done.stdout)]
            self.assertEqual(found, parse((VECTORS / f"{name}.jsonl").read_bytes()))
            self.assertEqual(done.returncode, 0)

    def test_a_cut_gives_the_whole_records_and_says_where(self):
        start = self.records[3]["offset"]
        cuts = {
            0: (0, "the file is empty"),
            2: (0, "ends inside its header"),
            start + 5: (
                3,
                f"byte {start} [file.torn-tail]: the file ends inside a record; 5 bytes",
            ),
        }
        for cut, (whole, text) in cuts.items():
            status, records, errors = inspect("stream", STREAM[:cut])
            self.assertEqual((status, records), (1, self.records[:whole]))
            self.assertIn(text, errors)
        self.assertEqual(inspect("stream", STREAM[:start])[:2], (0, self.records[:3]))

    def test_a_bad_checksum_is_flagged_on_its_record(self):
        status, records, errors = inspect("stream", STREAM.replace(b"plain", b"PLAIN"))
        self.assertEqual((status, records[2:]), (1, self.records[2:]))
        self.assertEqual(flags(records[1]), [("damage", "file.checksum")])
        self.assertIn("16 records, damage in 1 place, 1 warning", errors)

    def test_a_key_that_is_not_text_is_kept(self):
        _, records, _ = inspect("stream", STREAM.replace(b"orders", b"\xffrders", 1))
        self.assertEqual((records[1]["key"], records[1]["key_hex"]), (None, b"\xffrders".hex()))

    def test_a_wrong_size_loses_no_record(self):
        sound = write_file([b"payload number %d" % i for i in range(5000)])
        for place in range(1, 5):
            damaged = patched(sound, sound.index(b"payload number 9") - place, b"\x51")
            status, records, _ = inspect("stream", damaged)
            self.assertEqual((status, flags(records[9])), (1, [("damage", "file.record")]))
            self.assertEqual(payloads(records), payloads(inspect("stream", sound)[1]))

    def test_reading_resumes_at_the_next_sound_record(self):
        start, end = (self.records[i]["offset"] for i in (1, 2))
        status, records, errors = inspect("stream", patched(STREAM, start, b"\xff" * 20))
        self.assertEqual((status, records), (1, self.records[:1] + self.records[2:]))
        self.assertIn(f"resuming at byte {end}", errors)

    def test_an_overwritten_header_loses_no_record(self):
        done = run("inspect", "--json", "-", stdin=patched(STREAM, 0, b"\x15" * 60))
        self.assertEqual((done.returncode, parse(done.stdout)), (1, self.records))

    def test_only_a_tear_at_a_beacon_warns_against_appending(self):
        for cut, warns in ((1000, False), (1024, True), (1030, True), (len(STREAM) - 1, False)):
            self.assertEqual("[file.append]" in inspect("stream", STREAM[:cut])[2], warns, cut)

    def test_repair_keeps_all_but_corrupt_payloads_and_end_markers(self):
        damaged = STREAM.replace(b"plain", b"PLAIN").replace(b"A.b_c-9", b"\xff.b_c-9", 1)
        for data in (damaged, (VECTORS / "appended.ss").read_bytes()):
            with tempfile.TemporaryDirectory() as folder:
                out = Path(folder, "out.ss")
                run("inspect", "--repair", out, "-", stdin=data)
                status, records, _ = inspect("stream", out.read_bytes())
                before = [r for r in inspect("stream", data)[1] if r["payload"] != b"PLAIN".hex()]
                kept = [r for r in before if r["key"] != "SEA_STREAMER_INTERNAL"]
                self.assertEqual((status, payloads(records)), (0, payloads(kept)))
                self.assertFalse(any("hidden" in r for r in records))

    def test_repair_overwrites_nothing_and_leaves_no_half_file(self):
        with tempfile.TemporaryDirectory() as folder:
            path, out = Path(folder, "in.ss"), Path(folder, "out.ss")
            path.write_bytes(STREAM)
            done = run("inspect", "--repair", path, path)
            self.assertEqual((done.returncode, path.read_bytes()), (2, STREAM))
            self.assertEqual(run("inspect", "--repair", out, "-", stdin=b"[k] x\n").returncode, 2)
            self.assertFalse(out.exists())

    def test_hidden_records_warn(self):
        status, records, _ = inspect("stream", (VECTORS / "appended.ss").read_bytes())
        self.assertEqual((status, flags(records[-1])), (0, [("warning", "file.end-marker")]))


class Records(unittest.TestCase):
    def test_flags_name_the_rule_and_the_cause(self):
        cases = [
            (envelope(b"k: v\n") + b"\n", 1, "rs.open.base64", "an LF"),
            (envelope(b"k: v\n") + b"\r\n", 1, "rs.open.base64", "CRLF"),
            (b"rs1:AA!A", 1, "rs.open.base64", "byte 6 of the record"),
            (b"rs1:AAAAAQ==", 1, "rs.open.length", "past the end"),
            (envelope(b"x", form=b"rs2:"), 1, "rs.open.malformed", "inside a header"),
            (envelope(b"", form=b"rs2:"), 0, "rs.open.rs2-block", "0.6.0"),
            (envelope(b"k: 1\nK: 2\n"), 0, "rs.open.duplicate", "twice"),
            (envelope(b"k:v\n"), 0, "rs.open.trim", "spaced"),
            (envelope(b"k: \xff\n"), 0, "rs.open.lossy", "UTF-8"),
            (envelope(b"k\n"), 0, "rs.open.odd-lines", "colon"),
        ]
        for data, expected_status, rule, text in cases:
            status, [record], _ = inspect("rs", data)
            [flag] = record["flags"]
            self.assertEqual((status, flag["rule"]), (expected_status, rule))
            self.assertIn(text, flag["text"])

    def test_json_gives_the_record_back(self):
        data = envelope(b"K : \xff\nstream-sequence: 9\nodd", b"\x00\xff")
        _, [record], _ = inspect("lines", b"[k | 18446744073709551615] " + data)
        block, payload = bytes.fromhex(record["block"]), bytes.fromhex(record["payload"])
        self.assertEqual(envelope(block, payload), data)
        self.assertNotIn("payload_text", record)
        self.assertEqual((record["sequence"], record["sequence_text"]), (2**64 - 1, str(2**64 - 1)))

    def test_no_content_drives_the_terminal(self):
        for text in ("".join(map(chr, range(0x7F))), "\x7f", "\u00a0\x9b2J\U0001f600"):
            raw = text.encode()
            field = len(raw).to_bytes(4, "big") + raw
            data = envelope(field * 2, raw, b"rs2:")
            _, [record], _ = inspect("rs", data)
            self.assertEqual(record["payload_text"], text)
            self.assertEqual(list(record["headers_text"].values()), [text])
            inputs = {
                "rs": data,
                "lines": b"[!" + raw + b"]",
                "msg": MESSAGE[:-4] + b"1:\x1b" + raw,
            }
            for kind, data in inputs.items():
                for options in ([], ["--json"]):
                    done = run("inspect", "--as", kind, *options, "-", stdin=data)
                    shown = (done.stdout + done.stderr).decode()
                    self.assertNotRegex(shown, r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Lines(unittest.TestCase):
    def test_a_crlf_capture_is_named(self):
        status, records, _ = inspect("lines", LINES.replace(b"\n", b"\r\n"))
        self.assertEqual((status, len(records)), (1, LINES.count(b"\n")))
        for record in records:
            self.assertEqual(record["form"], "bare")
            self.assertIn("CRLF", record["flags"][0]["text"])

    def test_a_byte_order_mark_and_utf16_are_named(self):
        self.assertIn("byte order mark", inspect("lines", b"\xef\xbb\xbf" + LINES)[2])
        self.assertIn("UTF-16", inspect("lines", LINES.decode().encode("utf-16"))[2])

    def test_blank_lines_and_lone_crs_are_named(self):
        for data, text in ((b"[k] a\n \n", "blank line"), (b"[k] a\r[k] b", "CR alone")):
            status, records, _ = inspect("lines", data)
            self.assertEqual(status, 0)
            self.assertIn(text, records[-1]["flags"][0]["text"])

    def test_a_bad_line_loses_no_other(self):
        status, records, errors = inspect("lines", b"[k] a\n[k|x] b\n[k] c")
        self.assertEqual((status, [r["line"] for r in records]), (1, [1, 3]))
        self.assertIn("damage at byte 9 [line.fields]: line 2", errors)

    def test_a_live_pipe_is_shown_as_it_comes(self):
        command = [WIRECHECK, "inspect", "--json", "--as", "lines", "-"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as process:
            for word in ("one", "two"):
                process.stdin.write(f"[k] {word}\n".encode())
                self.assertEqual(json.loads(process.stdout.readline())["payload_text"], word)
            process.communicate()


class Messages(unittest.TestCase):
    def test_messages_and_entries_back_to_back(self):
        status, records, _ = inspect("msg", MESSAGE * 2)
        self.assertEqual((status, [r["offset"] for r in records]), (0, [0, len(MESSAGE)]))
        status, [record, _], _ = inspect("relay", ENTRY * 2)
        fields = [
            record[f] for f in ("author_text", "seq", "height", "body_text", "valid", "bytes")
        ]
        self.assertEqual((status, fields), (0, ["me", 1, 100, "hi", True, ENTRY.hex()]))

    def test_what_the_relay_returns_from_wire(self):
        frame = b"%d:%b" % (len(ENTRY), ENTRY)
        status, records, errors = inspect("relay-wire", frame + b"3:bad" + frame)
        self.assertEqual((status, [r["bytes"] for r in records]), (1, [ENTRY.hex()] * 2))
        self.assertIn(f"damage at byte {len(frame) + 2}", errors)
        self.assertEqual(inspect("relay-wire", b"")[:2], (0, []))
        for count in (1, 2, 9):
            self.assertEqual(inspect("relay-wire", frame * count)[0], 0)
            self.assertIn("use --as relay-wire", inspect("relay", frame * count)[2])

    def test_spelling_and_validation_warn(self):
        status, [_, record], _ = inspect("msg", MESSAGE + MESSAGE.replace(b"1:t", b"+01:T"))
        spelling, validation = record["flags"]
        self.assertEqual((status, spelling["offset"]), (0, len(MESSAGE) + 11))
        self.assertRegex(spelling["text"], "leading-zeros plus-sign$")
        self.assertEqual((record["valid"], validation["rule"]), (False, "msg.validate.alphabet"))

    def test_damage_is_named_and_spares_what_it_can(self):
        cases = [
            (MESSAGE + b"\r\n" + MESSAGE + b"\n", 2, "line ending (CRLF)"),
            (b"\xef\xbb\xbf" + MESSAGE, 1, "byte order mark"),
            (MESSAGE.replace(b"100", b"1x0") + MESSAGE, 1, "byte 5 [msg.number.digits]"),
            (MESSAGE + MESSAGE[:-1], 1, "byte 40 [msg.length.bounds]"),
            (MESSAGE + MESSAGE[:-4], 1, "byte 40 [msg.decode.count]"),
            (MESSAGE + b"9" * 30 + b":x", 1, "byte 22 [msg.length.bounds]"),
            (MESSAGE + b"x:", 1, "byte 22 [msg.length.digits]"),
        ]
        for data, count, text in cases:
            status, records, errors = inspect("msg", data)
            self.assertEqual((status, len(records)), (1, count))
            self.assertIn(text, errors)


class Usage(unittest.TestCase):
    def test_the_wrong_kind_names_the_right_one(self):
        inputs = {"stream": STREAM, "lines": LINES, "rs": envelope(b""), "msg": MESSAGE}
        inputs["relay"] = ENTRY
        for right, data in inputs.items():
            for wrong in inputs.keys() - {right}:
                status, _, errors = inspect(wrong, data)
                self.assertIn(f"use --as {right}", errors)
                readable = wrong in ("lines", "rs") and right != "stream"
                self.assertEqual(status == 2, not readable, (right, wrong))

    def test_unreadable_input_and_unwritable_output(self):
        for path, text in (("missing", b"No such file"), (".", b"directory"), (__file__, b"--as")):
            done = run("inspect", path)
            self.assertEqual(done.returncode, 2)
            self.assertIn(text, done.stderr)
        with open("/dev/full", "wb") as full:
            done = run("inspect", "-", stdin=STREAM, stdout=full)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"No space left", done.stderr)

    def test_closed_output_ends_quietly(self):
        reading, writing = os.pipe()
        os.close(reading)
        done = run("inspect", "-", stdin=STREAM, stdout=writing)
        os.close(writing)
        self.assertEqual((done.returncode, done.stderr), (141, b""))


# A child's peak memory starts from its parent's, so the parent has to be a fresh process.
MEASURE = """
import resource, subprocess, sys
print(subprocess.call(sys.argv[1:]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class LargeInput(unittest.TestCase):
    def test_records_larger_than_the_memory_for_a_pipe_come_through(self):
        bodies = [os.urandom(size) for size in (9 * MIB, 10, 5 * MIB)]
        data = b"".join(MESSAGE[:-4] + b"%d:" % len(body) + body for body in bodies)
        status, records, _ = inspect("msg", data)
        self.assertEqual(status, 0)
        self.assertTrue([bytes.fromhex(r["body"]) for r in records] == bodies)

    def test_a_claimed_length_costs_no_memory(self):
        size = 128 * MIB
        interval_at = 4 + STREAM[3] + 8
        no_beacons = patched(STREAM[:128], interval_at, b"\xff" * 4)
        claims = {
            "stream": no_beacons + b"\x01k" + bytes(24) + (size - MIB).to_bytes(4, "big"),
            "msg": b"%d:" % (size - MIB),
        }
        for kind, start in claims.items():
            with tempfile.NamedTemporaryFile() as file:
                file.write(start)
                file.truncate(size)
                for script in (
                    '"$0" inspect --as "$1" "$2"',
                    'cat "$2" | "$0" inspect --as "$1" -',
                ):
                    command = ["sh", "-c", script + " >/dev/null", WIRECHECK, kind, file.name]
                    output = subprocess.check_output([sys.executable, "-c", MEASURE, *command])
                    status, peak_kib = map(int, output.split())
                    self.assertEqual(status, 1)
                    self.assertLess(peak_kib * 1024, size // 2)


class Composing(unittest.TestCase):
    def test_exact_bytes(self):
        fields = ["--seq", "1", "--height", "100", "--from", "a", "--topic", "t"]
        cases = [
            (["seal", "-H", "K=v", "hi"], b"rs1:AAAABWs6IHYKaGk="),
            (["seal", "--hex", "-H", "6B=76", "6869"], b"rs1:AAAABWs6IHYKaGk="),
            (["seal", "-H", "a=[1,2]", "-H", "b==", "{}"], envelope(b"a: [1,2]\nb: =\n", b"{}")),
            (["seal", "[1,2]"], b"[1,2]"),
            (["seal", ""], b""),
            (["seal", "--", "-x"], b"-x"),
            (["seal"], b"input\n"),
            (["seal", "--pipe"], envelope(b"", b"input\n")),
            (["seal", "--key", "k", "hi"], b"[k] hi\n"),
            (
                ["seal", "--key", "k", "--sequence", "010", "--time", "2024-02-29T12:34:56Z", "hi"],
                b"[2024-02-29T12:34:56 | k | 10] hi\n",
            ),
            (["encode", *fields, "hi"], MESSAGE),
            (["encode", *fields, "--author", "me", "hi"], ENTRY),
            (["encode", *fields, "--author", "", "hi"], b"0:0:" + MESSAGE),
            (
                ["encode", "--height", "-5", "--from", "a", "--topic", "t"],
                b"1:02:-51:a1:t0:0:6:input\n",
            ),
        ]
        for arguments, expected in cases:
            done = run(*arguments, stdin=b"input\n")
            self.assertEqual((done.returncode, done.stdout, done.stderr), (0, expected, b""))

    def test_an_invalid_message_is_written_with_a_warning(self):
        done = run("encode", "hi")
        self.assertEqual((done.returncode, done.stdout), (0, b"1:01:00:0:0:0:2:hi"))
        self.assertIn(b"msg.validate.from", done.stderr)

    def test_refusals_name_the_cause(self):
        cases = [
            (["seal", "--key", "k", ""], b"empty record"),
            (["seal", "--key", "a b", "x"], b"the key is not"),
            (["seal", "--key", "k", "--time", "today", "x"], b"YYYY"),
            (["seal", "--sequence", "1", "x"], b"--key"),
            (["seal", "-H", "k: a=b", "x"], b"NAME=VALUE"),
            (["seal", "-H", "k=1", "-H", "K=2", "x"], b"twice"),
            (["seal", "--hex", "-H", "ff=00", "00"], b"not UTF-8"),
            (["seal", "--hex", "abc"], b"hex digits"),
            (["encode", "--seq", "-1", "x"], b"from 0 to 18446744073709551615"),
        ]
        for arguments, text in cases:
            done = run(*arguments)
            self.assertEqual((done.returncode, done.stdout), (2, b""))
            self.assertIn(text, done.stderr)

    def test_a_terminal_gets_escaped_text(self):
        terminal, side = pty.openpty()
        run("seal", stdin=b"\x1b[2J", stdout=side)
        self.assertEqual(os.read(terminal, 100).strip(), rb"\x1b[2J")
        os.close(side)
        os.close(terminal)


class Misplaced(unittest.TestCase):
    RECORD = b"rs1:AAAABWs6IHYKaGk="
    LINE = b"[2024-05-01T12:00:00 | orders | 7] " + RECORD

    def said(self, kind, data):
        done = run("inspect", "--as", kind, "-", stdin=data)
        return (done.stdout + done.stderr).decode()

    def test_what_was_done_to_a_capture_is_named(self):
        docker = json.dumps({"log": self.LINE.decode() + "\n", "stream": "stdout"}).encode()
        cases = [
            ("lines", b"2024-05-01T12:00:01.5Z " + self.LINE, "if a log added that prefix"),
            ("lines", b"app-1  | " + self.LINE, 'behind "app-1  | "'),
            ("lines", b"app-1  | [orders] " + self.RECORD, "an envelope stands behind"),
            ("lines", b"[app] " + self.LINE, "a second metadata follows"),
            ("lines", docker, "Docker's JSON log"),
            ("lines", gzip.compress(self.LINE), "compressed with gzip"),
            ("lines", b"[2023-11-14T22:13:20Z | orders] hi", "[line.time]: line 1 would abort"),
            ("lines", b"[2023-11-14T22:13:20Z | orders] hi", "drop the Z"),
            ("rs", self.RECORD.hex().encode(), "a hex dump of an envelope"),
            ("rs", b"00000000: " + self.RECORD.hex(" ", -2).encode(), "a hex dump"),
            ("rs", base64.b64encode(self.RECORD), "a base64 dump of an envelope"),
            ("rs", gzip.compress(self.RECORD), "compressed with gzip"),
            ("stream", gzip.compress(STREAM), "compressed with gzip"),
            ("stream", base64.b64encode(STREAM), "a base64 dump of a stream file"),
        ]
        for kind, data, text in cases:
            self.assertIn(text, self.said(kind, data))
        self.assertIn("0 warnings", self.said("lines", self.LINE + b"\n[k] see [a] and rs1:x\n"))

    def test_an_echoed_record_is_also_shown_without_its_lf_and_flagged_once(self):
        said = self.said("rs", self.RECORD + b"\n")
        self.assertIn('header   "k" = "v"', said)
        self.assertEqual(said.count("ends with an LF"), 1)

    def test_a_huge_payload_is_shortened_for_people(self):
        self.assertLess(len(self.said("rs", b"x" * 1_000_000)), 5000)


if __name__ == "__main__":
    unittest.main()
