"""Wirecheck's carriers against the real crate. The test crate.carriers runs this."""

import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

WIRECHECK = os.environ["WIRECHECK"]
CRATE = os.environ["CRATE"]
VECTORS = Path(__file__).resolve().parents[5] / "vectors/carriers"
TIMEOUT = 60
HEADER_SIZE = 128


def message(payload, headers=None, key="orders"):
    headers = {name: value.hex() for name, value in (headers or {}).items()}
    return {"key": key, "headers": headers, "payload": payload.hex()}


AWKWARD = [
    message(b"plain"),
    message(b'{"id": 1}', {"content-type": b"application/json", "x-tenant": b"acme"}),
    message(b"", {"only": b"a header"}),
    message(b"rs1:AAAAAA=="),
    message(b"rs2: not base64"),
    message(b"two\nlines\r\n"),
    message(b"cr\rinside \x1b[2J \x00"),
    message(" \u00e9\u2028\U0001f600\u3000".encode()),
    message(b"[k | 7] like metadata", key="A.b_c-9"),
    message(b"EOS", key="A.b_c-9"),
    message(bytes(range(256)) * 4),
    message(b"x", {"binary": b"\xff\x00\n", "a:b": b" padded ", "": b"", "\u00e9": b"\r"}),
    message(b"x", {"stream-sequence": b"999"}),
    message(b"\r" * 700, key="k" * 249),
]


def run(*command, stdin=b"", status=0):
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=TIMEOUT)
    assert done.returncode == status, (command, done.returncode, done.stderr)
    return done.stdout


def parse(output):
    return [json.loads(line) for line in output.splitlines()]


def publish(messages, *arguments):
    return run(CRATE, *arguments, stdin="".join(json.dumps(m) + "\n" for m in messages).encode())


def inspect(data, kind, status=0):
    return parse(run(WIRECHECK, "inspect", "--json", "--as", kind, "-", stdin=data, status=status))


def content(records):
    return [{"headers": r["headers"], "payload": r["payload"]} for r in records]


def numbered(messages, first):
    """The messages as they are delivered, when each key counts from `first`."""
    counts = {}
    for sent in messages:
        counts[sent["key"]] = sequence = counts.get(sent["key"], first - 1) + 1
        headers = sent["headers"] | {"stream-sequence": str(sequence).encode().hex()}
        yield sent | {"sequence": sequence, "headers": headers}


def subscribe(lines, key, count):
    """The crate's exit status, and what it delivers from these lines."""
    pipe = subprocess.PIPE
    command = [CRATE, "subscribe", key, str(count)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as crate:
        try:
            assert crate.stdout.readline() == b"ready\n"
            output, _ = crate.communicate(lines, timeout=TIMEOUT)
        finally:
            crate.kill()
    return crate.returncode, parse(output)


class CarrierTest(unittest.TestCase):
    maxDiff = None

    def assert_read_back(self, records, messages, first):
        fields = ("key", "sequence", "headers", "payload")
        found = [{name: r[name] for name in fields} for r in records if "internal" not in r]
        self.assertEqual(found, list(numbered(messages, first)))


class FileTest(CarrierTest):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "test.ss"

    def append(self, messages, interval=1024, end="no-eos"):
        publish(messages, "publish-file", self.path, str(interval), end)

    def assert_replays_as(self, records):
        visible = [r for r in records if "hidden" not in r and "internal" not in r]
        self.assertTrue(visible)
        for key in {r["key"] for r in visible}:
            delivered = parse(run(CRATE, "replay", self.path, key))
            self.assertEqual(delivered, content(r for r in visible if r["key"] == key))

    def records(self, status=0):
        return inspect(self.path.read_bytes(), "stream", status)


class StreamFiles(FileTest):
    def test_we_read_what_the_crate_published(self):
        # The run of equal records is out of step with the beacons, which so cut it in many places.
        messages = [*AWKWARD, message(b""), message(bytes(range(251)) * 9000)]
        messages += [message(b"12345", key="step")] * 1100
        self.append(messages, end="eos")
        records = self.records()
        self.assert_read_back(records, messages, first=1)
        internal = [r["key"] for r in records if "internal" in r]
        self.assertEqual(internal, ["ruststream-internal", "SEA_STREAMER_INTERNAL"])
        self.assert_replays_as(records)

    def test_appending_overwrites_an_end_marker_after_a_beacon(self):
        self.append(AWKWARD, end="eos")
        self.append(AWKWARD)
        records = self.records()
        self.assert_read_back(records, AWKWARD * 2, first=1)
        self.assertFalse(any("hidden" in r for r in records))
        self.assert_replays_as(records)

    def test_an_end_marker_before_any_beacon_hides_what_is_appended(self):
        self.append([message(b"seen")], end="eos")
        self.append([message(b"hidden")])
        records = self.records()
        self.assertEqual([r["payload_text"] for r in records if "hidden" in r], ["hidden"])
        self.assert_replays_as(records)

    def test_the_crate_replays_a_torn_file_without_a_word_and_we_do_not(self):
        self.append(AWKWARD)
        self.path.write_bytes(self.path.read_bytes()[:-1])
        records = self.records(status=1)
        self.assert_read_back(records, AWKWARD[:-1], first=1)
        self.assertEqual(run(CRATE, "replay", self.path, AWKWARD[-1]["key"]), b"")

    def test_appending_to_a_torn_file_leaves_stale_bytes(self):
        whole = [message(b"a" * 1200), message(b"b")]
        self.append([*whole, message(b"torn" * 50)])
        self.path.write_bytes(self.path.read_bytes()[:-10])
        self.append([message(b"short")])
        self.assert_read_back(self.records(status=1), [*whole, message(b"short")], first=1)

    def test_the_crate_replays_the_sample_files_as_they_are_described(self):
        for name in ("awkward", "appended"):
            self.path.write_bytes((VECTORS / f"{name}.ss").read_bytes())
            self.assert_replays_as(parse((VECTORS / f"{name}.ss.jsonl").read_bytes()))


class Record(NamedTuple):
    key: str
    sequence: int
    shard: int
    time: int
    payload: bytes

    def tokens(self):
        numbers = (self.sequence, self.shard, self.time)
        return [self.key.encode().hex(), *map(str, numbers), self.payload.hex() or "-"]


REFERENCE = (WIRECHECK, "adapter")
SEA_STREAMER = (CRATE, "adapter", "sea-streamer")
STREAMS = [("orders", 0), ("orders", 7), ("A.b_c-9", 0), ("k" * 249, 2**64 - 1), ("z", 3)]
# Sequences and times rise through the whole file, because a seek ends at the first record that is
# far enough, of whatever stream.
RECORDS = [
    Record(key, 10 * n, shard, 1_700_000_000_000 + 10 * n, b"<%d>" % n * (1 + n * 7 % 60))
    for n, (key, shard) in enumerate(STREAMS * 60, start=1)
]


def ask(adapter, *request):
    """The fields of an adapter's `ok` reply."""
    _, status, *fields = run(*adapter, stdin=" ".join(["1", *request, "\n"]).encode()).split()
    assert status == b"ok", (status, fields)
    return [field.decode() for field in fields]


def tokens(records):
    return [token for record in records for token in record.tokens()]


def write_file(adapter, interval, end="open"):
    return bytes.fromhex(*ask(adapter, "file.write", str(interval), end, *tokens(RECORDS)))


class FilesThatWeWrite(FileTest):
    INTERVALS = (1024, 2048)

    def assert_seeks(self, records, by, targets):
        """The seek for each target, all in the stream of these records, finds its record."""
        key, shard = records[0].key, records[0].shard
        found = parse(run(CRATE, "seek", self.path, key, str(shard), by, *map(str, targets)))
        self.assertEqual(
            found, [{"key": key, "sequence": r.sequence, "shard": shard} for r in records]
        )

    def assert_seeks_find(self, records):
        for stream in STREAMS:
            wanted = [r for r in records if (r.key, r.shard) == stream]
            # A sequence finds its own record, and a time the first one after it.
            self.assert_seeks(wanted, "sequence", [r.sequence for r in wanted])
            self.assert_seeks(wanted, "time", [r.time - 1 for r in wanted])

    def test_sea_streamer_reads_them(self):
        for interval in self.INTERVALS:
            for end in ("open", "ended"):
                with self.subTest(interval=interval, end=end):
                    data = write_file(REFERENCE, interval, end)
                    read = ask(SEA_STREAMER, "file.read", data.hex())
                    self.assertEqual(read, ["whole", *tokens(RECORDS)])

    def test_sea_streamer_writes_the_same_bytes(self):
        for interval in self.INTERVALS:
            with self.subTest(interval=interval):
                ours, theirs = write_file(REFERENCE, interval), write_file(SEA_STREAMER, interval)
                self.assertGreater(len(ours), 30 * interval)
                self.assertEqual(ours[HEADER_SIZE:], theirs[HEADER_SIZE:])

    def test_sea_streamer_seeks_by_their_markers(self):
        for interval in self.INTERVALS:
            with self.subTest(interval=interval):
                data = write_file(REFERENCE, interval)
                self.path.write_bytes(data)
                self.assert_seeks_find(RECORDS[:5] + RECORDS[5:-5:23] + RECORDS[-5:])
                # A seek that read from the start would stop at this wrong checksum.
                self.path.write_bytes(data.replace(b"<2>", b"<?>", 1))
                self.assert_seeks_find(RECORDS[-5:])


class Repairs(FileTest):
    SHORT = (message(b"a" * 10), message(b"b" * 10), message(b"c" * 10))

    def tear(self):
        """Leaves a torn record that crosses a beacon."""
        self.append([*self.SHORT, message(b"d" * 1500)])
        self.path.write_bytes(self.path.read_bytes()[:-10])

    def assert_publishing_fails(self):
        line = json.dumps(message(b"lost")).encode()
        run(CRATE, "publish-file", self.path, "1024", "no-eos", stdin=line, status=1)

    def assert_repairs_to(self, messages, status=1):
        damaged, self.path = self.path, self.path.with_name("repaired.ss")
        run(WIRECHECK, "inspect", "--repair", self.path, damaged, status=status)
        self.assert_holds(messages)
        more = [message(b"e" * 1500), message(b"f")]
        self.append(more, end="eos")
        self.assert_holds([*messages, *more])

    def assert_holds(self, messages):
        self.assert_read_back(self.records(), messages, first=1)
        delivered = parse(run(CRATE, "replay", self.path, "orders"))
        self.assertEqual(delivered, content(numbered(messages, first=1)))

    def test_we_warn_before_the_crate_overwrites_a_header_and_read_on_afterwards(self):
        self.tear()
        torn = self.path.read_bytes()
        self.assertIn(b"[file.append]", run(WIRECHECK, "inspect", self.path, status=1))

        self.assert_publishing_fails()
        self.assertEqual(self.path.read_bytes(), torn)

        self.append([], end="eos")
        overwritten = self.path.read_bytes()
        self.assertTrue(overwritten.startswith(b"\x15SEA_STREAMER_INTERNAL"))
        self.assertEqual(overwritten[HEADER_SIZE:], torn[HEADER_SIZE:])
        run(CRATE, "replay", self.path, "orders", status=1)
        self.assert_read_back(self.records(status=1), self.SHORT, first=1)

    def test_a_torn_file(self):
        self.tear()
        self.assert_repairs_to(self.SHORT)

    def test_an_overwritten_header(self):
        self.tear()
        self.append([], end="eos")
        self.assert_repairs_to(self.SHORT)

    def test_a_wrong_size(self):
        messages = [*self.SHORT, message(b"d" * 1500)]
        self.append(messages)
        self.path.write_bytes(self.path.read_bytes().replace(b"\x0abbbbb", b"\x4abbbbb"))
        self.assert_repairs_to(messages)

    def test_hidden_records(self):
        self.append(self.SHORT[:1], end="eos")
        self.append(self.SHORT[1:])
        self.assertEqual(sum("hidden" in r for r in self.records()), 2)
        self.assert_repairs_to(self.SHORT, status=0)


class EmptyReads(FileTest):
    """Sea-streamer panics when it asks for no bytes, and its read buffer happens to be empty."""

    def test_the_crate_cannot_reopen_its_file_if_that_ends_with_a_beacon(self):
        messages = [message(b"a" * 806)]
        self.append(messages)
        self.assert_read_back(self.records(), messages, first=1)
        run(CRATE, "replay", self.path, "orders", status=101)

    def test_a_replay_ends_early_at_an_empty_payload_after_10240_bytes(self):
        messages = [message(b"a" * 9987), message(b""), message(b"lost")]
        self.append(messages, interval=2**20)
        self.assert_read_back(self.records(), messages, first=1)
        self.assertEqual(run(CRATE, "count", self.path, "orders"), b"1\n")


ODD_LINES = [
    "[k] trailing space ",
    "[k]\u3000\t no separator needed\u00a0",
    "[k]x",
    "[k]",
    "[k] \t ",
    "[k] rs1:AAAAAGhp",
    "[k] rs1:AAAAAGhp\r",
    "[k|10] ten",
    "[k] ten again",
    "[k|5|1] another shard",
    "[k] eleven",
    "[\u2003k\t|+007|+0] spelled oddly",
    "[other] not ours",
    "[broadcast] not ours either",
    "",
    " untrimmed ",
    "[] x",
    "[k",
    " [k] x",
    "\ufeff[k] x",
    "[2024-02-29T12:34:56] a timestamp alone",
    "[+2024-02-29T12:34:56.1234567891 | k] x",
    "[-0001-01-01T00:00:00.0 | k] x",
    "[-0000-02-29T00:00:00 | k] x",
    "[9999-12-31T23:59:59.999999999 | k | 18446744073709551615] the last line has no LF",
]

BAD_LINES = [
    b"[k] \xff",
    b"[ ] x",
    b"[1,2]",
    b"[k|] x",
    b"[|k] x",
    b"[k|x] x",
    b"[k|-0] x",
    b"[k|++1] x",
    b"[k|18446744073709551616] x",
    b"[k|1|2|3] x",
    b"[" + b"k" * 250 + b"] x",
    b"[2024-01-01T00:00:00|2024-01-01T00:00:00] x",
    b"[2023-02-29T00:00:00|k] x",
    b"[2016-12-31T23:59:60|k] x",
    b"[2024-01-01T24:00:00|k] x",
    b"[2024-01-01T00:00:00Z|k] x",
    b"[2024-01-01T00:00:00.|k] x",
    b"[2024-01-01t00:00:00|k] x",
    b"[2024-1-01T00:00:00|k] x",
    b"[+12024-01-01T00:00:00|k] x",
]


class Pipes(CarrierTest):
    def test_we_read_what_the_crate_published(self):
        self.assert_read_back(inspect(publish(AWKWARD, "publish-pipe"), "lines"), AWKWARD, first=0)

    def test_the_crate_delivers_what_we_sealed(self):
        messages = [sent | {"key": "k"} for sent in AWKWARD]
        for first, time in ((0, []), (2**64 - len(messages), ["--time", "2024-02-29T12:34:56.5"])):
            expected = list(numbered(messages, first))
            lines = b""
            for sent, delivery in zip(messages, expected, strict=True):
                options = ["--sequence", str(delivery["sequence"])] if first else []
                for name, value in sent["headers"].items():
                    options += ["--header", f"{name.encode().hex()}={value}"]
                command = [WIRECHECK, "seal", "--hex", "--key", "k", *options, *time]
                lines += run(*command, stdin=sent["payload"].encode())
            self.assertEqual(subscribe(lines, "k", len(messages)), (0, content(expected)))

    def test_we_read_odd_lines_as_the_crate_does(self):
        lines = "\n".join(ODD_LINES).encode()
        records = inspect(lines, "lines", status=1)
        self.assertEqual(len(records), len(ODD_LINES))
        ours = [r for r in records if r["key"] == "k" or "broadcast" in r]
        self.assertEqual(subscribe(lines, "k", len(ours)), (0, content(ours)))

    def test_the_lines_that_we_skip_abort_the_crate(self):
        for line in BAD_LINES:
            with self.subTest(line):
                self.assertEqual(inspect(line + b"\n", "lines", status=1), [])
                self.assertEqual(subscribe(line + b"\nx\n", "k", 1), (-signal.SIGABRT, []))


if __name__ == "__main__":
    unittest.main()
