"""inspect --repair on files of realistic size. WIRECHECK names the program."""

import os
import random
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from test_inspect import MIB, STREAM, WIRECHECK, inspect, patched, run


def write_stream(payloads, interval=MIB, end="open"):
    messages = " ".join(f"6b - 0 - {payload.hex()}" for payload in payloads)
    reply = run("adapter", stdin=f"1 file.write {interval} {end} {messages}\n".encode()).stdout
    return bytes.fromhex(reply.split()[2].decode())


def make_payloads(count, size=100, seed=0):
    rng = random.Random(seed)
    return [rng.randbytes(rng.randint(size // 2, size * 3 // 2)) for _ in range(count)]


def get_ranges(data):
    """Returns the start and the end of each record of a valid file."""
    offsets = [record["offset"] for record in inspect("stream", data)[1]]
    return list(zip(offsets, [*offsets[1:], len(data)], strict=True))


class RepairTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.input, self.output = self.directory / "in.ss", self.directory / "out.ss"

    def repair(self, data):
        """Returns the payloads in the repaired file, and sets `self.summary`."""
        self.input.write_bytes(data)
        self.output.unlink(missing_ok=True)
        result = run("inspect", "--repair", self.output, self.input)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.summary = result.stdout.decode()
        status, records, _ = inspect("stream", self.output.read_bytes())
        self.assertEqual(status, 0)
        self.assertFalse(any("hidden" in record for record in records))
        return [bytes.fromhex(record["payload"]) for record in records]


class Recovery(RepairTest):
    def test_bytes_overwritten_across_a_size_and_its_payload(self):
        payloads = make_payloads(1000)
        data = write_stream(payloads)
        start, end = get_ranges(data)[20]
        for size in (b"\x00\x20\x00\x00", b"\x00\x00\x10\x00", b"\xde\xad\xbe\xef"):
            recovered = self.repair(patched(data, start + 26, size + b"junk"))
            self.assertEqual(recovered, payloads[:20] + payloads[21:])
            self.assertIn(f"\n{end - start} bytes could not be recovered", self.summary)

    def test_each_flipped_bit_of_the_interval(self):
        payloads = make_payloads(600, 400)
        data = write_stream(payloads, 1024)
        offset = data.index((1024).to_bytes(4))
        for bit in range(32):
            corrupt = patched(data, offset, (1024 ^ 1 << bit).to_bytes(4))
            self.assertEqual(self.repair(corrupt), payloads, bit)

    def test_bytes_duplicated_inserted_or_deleted(self):
        payloads = make_payloads(200, 1400)
        data = write_stream(payloads, 1024)
        ranges = get_ranges(data)
        rng = random.Random(1)
        for _ in range(10):
            offset, size = rng.randrange(len(data) // 2), rng.randint(1, 512)
            edits = (data[offset : offset + 512], 0), (rng.randbytes(size), 0), (b"", size)
            for inserted, deleted_count in edits:
                recovered = self.repair(data[:offset] + inserted + data[offset + deleted_count :])
                intact = {
                    payload
                    for payload, (start, end) in zip(payloads, ranges, strict=True)
                    if end <= offset or start >= offset + deleted_count
                }
                self.assertLessEqual(intact, set(recovered))
                self.assertLessEqual(set(recovered), set(payloads))

    def test_concatenated_files(self):
        first, second = make_payloads(200), make_payloads(200, seed=1)
        for interval in (1024, 4096, MIB):
            data = write_stream(first, 1024) + write_stream(second, interval)
            self.assertEqual(self.repair(data), first + second)
            self.assertNotIn("could not be recovered", self.summary)

    def test_a_corrupt_head_before_many_false_heads(self):
        payloads = make_payloads(101)
        for byte_order in ("big", "little"):
            data = write_stream([(13).to_bytes(4, byte_order) * 40_000, *payloads])
            self.assertEqual(self.repair(patched(data, 128, b"\xff" * 30)), payloads)

    def test_a_zeroed_sector_at_the_end_of_a_nested_file(self):
        payloads = make_payloads(50)
        nested = write_stream(make_payloads(100, seed=1))
        for interval in (1024, MIB):
            data = write_stream([nested, *payloads], interval)
            end = get_ranges(data)[0][1]
            self.assertEqual(self.repair(patched(data, end - 512, bytes(512))), payloads)
            self.assertIn("may not be the file's own", self.summary)
            self.assertEqual(self.repair(patched(data, end - 502, bytes(512))), payloads[1:])

    def test_a_corrupt_end_marker_hides_nothing(self):
        data = write_stream([b"before"], end="ended") + write_stream([b"after"])[128:]
        for key in (b"SEA\xffSTREAMER_INTERNAL", b"SEA_STREAMER_INTERNA\xff"):
            recovered = self.repair(data.replace(b"SEA_STREAMER_INTERNAL", key))
            self.assertEqual(recovered, [b"before", b"after"])


class OutputFile(RepairTest):
    def test_a_signal_leaves_no_file(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            command = [WIRECHECK, "inspect", "--repair", self.output, "-"]
            pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, **pipes) as process:
                process.stdin.write(write_stream(make_payloads(10, 100_000)))
                process.stdin.flush()
                while not any(path.stat().st_size for path in self.directory.iterdir()):
                    time.sleep(0.01)
                self.assertFalse(self.output.exists())
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
                self.assertIn(b"out.ss was not written", process.stderr.read())
            self.assertEqual(list(self.directory.iterdir()), [])

    def test_a_failed_write_leaves_no_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        arguments = ["inspect", "--repair", self.output, "-"]
        result = run(*arguments, stdin=STREAM, preexec_fn=limit_file_size)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"out.ss: File too large", result.stderr)
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_it_is_no_more_readable_than_the_input(self):
        self.addCleanup(os.umask, os.umask(0o022))
        self.input.touch()
        for mode, expected in (0o600, 0o600), (0o640, 0o640), (0o400, 0o600), (0o777, 0o644):
            self.input.chmod(0o600)
            self.input.write_bytes(STREAM)
            self.input.chmod(mode)
            self.output.unlink(missing_ok=True)
            run("inspect", "--repair", self.output, self.input, check=True)
            self.assertEqual(self.output.stat().st_mode & 0o777, expected)


if __name__ == "__main__":
    unittest.main()
