"""A Wirecheck adapter that runs a Gno package in the Gno VM. It needs `gno` on the PATH.

Check a package with: wirecheck run -- python3 adapter.py PACKAGE_FOLDER

The calls to the package are in calls.gno. Here, only NAME and OPERATIONS should need a change.

A Gno program cannot read its input, and takes half a second to start. So all the requests that are
waiting become the data of one program, and `gno run` runs that.
"""

import os
import re
import secrets
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import IO, NamedTuple

NAME = "my-gno-port"
OPERATIONS = (
    "msg.frame msg.unframe msg.encode msg.decode msg.validate relay.encode relay.decode"
)

RUNS_AT_ONCE = 2
# These keep a run to a few seconds, and far below the 500 MB that the VM allows it.
BATCH_REQUESTS = 5000
BATCH_BYTES = 24 << 20
QUIET_SECONDS = 0.02  # A pause in the input that is this long ends a batch.


class Shape(NamedTuple):
    """The arguments and the results of an operation: `b` for bytes, and `n` for a number."""

    arguments: str
    results: str


# In the order of the cases in DRIVER.
SHAPES = {
    b"msg.frame": Shape("b", "b"),
    b"msg.unframe": Shape("b", "bb"),
    b"msg.encode": Shape("nnbbbbb", "b"),
    b"msg.decode": Shape("b", "nnbbbbb"),
    b"msg.validate": Shape("bbbbb", ""),
    b"relay.encode": Shape("bbnnbbbbb", "b"),
    b"relay.decode": Shape("b", "bbnnbbbbb"),
}
CODES = {operation: code for code, operation in enumerate(SHAPES)}

# The VM is slow at each token of a program and at each step of a loop, but quick at a long string.
# So a batch is two literals: `numbers` has the operations, integers and offsets; `texts` the rest.
# Results are printed raw, between random marks, which also set them apart from the package's logs.
DRIVER = b"""package main

const opening, comma, closing = "%(opening)b", "%(comma)b", "%(closing)b"

var numbersRead, textsRead int

func nextSmall() int {
	i := numbersRead
	numbersRead += 4
	return int(numbers[i])<<24 | int(numbers[i+1])<<16 | int(numbers[i+2])<<8 | int(numbers[i+3])
}

func nextLarge() uint64 {
	return uint64(nextSmall())<<32 | uint64(nextSmall())
}

func nextText() string {
	start := textsRead
	textsRead = nextSmall()
	return texts[start:textsRead]
}

func nextMessage(seq, height uint64) message {
	return message{seq, int64(height), nextText(), nextText(), nextText(), nextText(), nextText()}
}

func answerNext() {
	defer func() {
		if cause := recover(); cause != nil {
			println(opening, "error", comma, cause, closing)
		}
	}()
	switch nextSmall() {
	case 0:
		println(opening, "ok", comma, msgFrame(nextText()), closing)
		return
	case 1:
		if value, rest, ok := msgUnframe(nextText()); ok {
			println(opening, "ok", comma, value, comma, rest, closing)
			return
		}
	case 2:
		println(opening, "ok", comma, msgEncode(nextMessage(nextLarge(), nextLarge())), closing)
		return
	case 3:
		if m, ok := msgDecode(nextText()); ok {
			println(opening, "ok", comma, m.seq, comma, m.height, comma, m.from, comma, m.topic,
				comma, m.kind, comma, m.ref, comma, m.body, closing)
			return
		}
	case 4:
		if msgValidate(nextMessage(0, 0)) {
			println(opening, "ok", closing)
			return
		}
	case 5:
		entry := relayEncode(nextText(), nextText(), nextMessage(nextLarge(), nextLarge()))
		println(opening, "ok", comma, entry, closing)
		return
	case 6:
		if author, session, m, ok := relayDecode(nextText()); ok {
			println(opening, "ok", comma, author, comma, session, comma, m.seq, comma, m.height,
				comma, m.from, comma, m.topic, comma, m.kind, comma, m.ref, comma, m.body, closing)
			return
		}
	}
	println(opening, "reject", closing)
}

func main() {
	println(opening, "started", closing)
	for numbersRead < len(numbers) {
		answerNext()
	}
}

var numbers, texts = "%(numbers)b", "%(texts)b"
"""
OPENING, COMMA, CLOSING = (secrets.token_urlsafe(9).encode() for _ in range(3))


class Request(NamedTuple):
    id: bytes
    operation: bytes
    arguments: list[bytes]


class GnoError(Exception):
    """The package cannot be run, or the VM gave up on it."""


def literal(data: bytes) -> bytes:
    return data.decode("latin-1").encode("unicode_escape").replace(b'"', b'\\"')


def program(requests: list[Request]) -> bytes:
    numbers, texts, end = [], [], 0
    for _, operation, arguments in requests:
        numbers.append(CODES[operation])
        for kind, token in zip(SHAPES[operation].arguments, arguments):
            if kind == "n":
                numbers += divmod(int(token) % 2**64, 2**32)
            else:
                texts.append(b"" if token == b"-" else bytes.fromhex(token.decode()))
                end += len(texts[-1])
                numbers.append(end)
    return DRIVER % {
        b"opening": OPENING,
        b"comma": COMMA,
        b"closing": CLOSING,
        b"numbers": literal(struct.pack(f">{len(numbers)}I", *numbers)),
        b"texts": literal(b"".join(texts)),
    }


def records(output: IO[bytes]) -> Iterator[list[bytes]]:
    """Gives the fields of each record as it is printed, and logs whatever else is printed."""
    pending = bytearray()
    closing = b" %b\n" % CLOSING  # println puts a space between its arguments.
    while chunk := os.read(output.fileno(), 1 << 20):
        searched = max(0, len(pending) - len(closing))
        pending += chunk
        if pending.find(closing, searched) >= 0:
            *whole, rest = bytes(pending).split(closing)
            pending = bytearray(rest)
            for text in whole:
                logged, _, record = text.rpartition(OPENING + b" ")
                log(logged)
                yield record.split(b" %b " % COMMA)
    log(bytes(pending))


def log(text: bytes) -> None:
    if text:
        os.write(2, text)


def reply(request: Request, status: bytes, *fields: bytes) -> bytes:
    if status == b"ok":
        kinds = SHAPES[request.operation].results
        words = [
            f if k == "n" else f.hex().encode() or b"-" for k, f in zip(kinds, fields)
        ]
    else:
        words = b" ".join(fields)[:500].split()
    return b" ".join([request.id, status, *words]) + b"\n"


def module_path(folder: Path) -> str | None:
    with suppress(OSError):
        manifest = (folder / "gnomod.toml").read_text("utf-8", "replace")
        if found := re.search(
            r"""^\s*module\s*=\s*["'](\w[\w.-]*(/\w[\w.-]*)*)["']""",
            manifest,
            re.MULTILINE,
        ):
            return found[1]
    return None


class Machine:
    """Runs requests against one package, and writes only below `scratch`."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.running: set[subprocess.Popen[bytes]] = set()
        if not shutil.which("gno"):
            raise GnoError(
                "there is no `gno` on the PATH. Install it with:\n"
                "  go install github.com/gnolang/gno/gnovm/cmd/gno@v1.10.0"
            )
        if not folder.is_dir():
            raise GnoError(
                f"{folder} is not a folder. Name the one that holds your package."
            )
        if not (path := module_path(folder)):
            raise GnoError(f"{folder} has no gnomod.toml that names a module.")
        calls = Path(__file__).with_name("calls.gno").read_bytes()
        (scratch / "calls.gno").write_bytes(
            calls.replace(b'"PACKAGE"', b'"%b"' % path.encode())
        )
        self.link_root(path, folder.resolve())
        try:
            list(self.run([]))
        except GnoError as error:
            raise GnoError(
                f"{folder} does not compile with calls.gno:\n{error}"
            ) from None

    def link_root(self, path: str, folder: Path) -> None:
        """Makes a GNOROOT of links, because `gno run` imports only from the examples in there."""
        asked = subprocess.run(
            ["gno", "env", "GNOROOT"],
            capture_output=True,
            cwd=self.scratch,
            check=False,
        )
        root = Path(os.fsdecode(asked.stdout.strip()))
        if asked.returncode or not (root / "gnovm/stdlibs").is_dir():
            raise GnoError(
                "`gno` cannot find its standard library. Set GNOROOT to its source."
            )
        (self.scratch / "gnovm").symlink_to(root.resolve() / "gnovm")

        known: dict[str | None, Path] = {}
        for parent in (folder, *folder.parents):
            if (parent / "gnowork.toml").exists():
                known = {
                    module_path(f.parent): f.parent for f in parent.rglob("gnomod.toml")
                }
                break
        known[path] = folder

        wanted = [self.scratch / "calls.gno"]
        linked: set[str] = set()
        while wanted:
            source = wanted.pop().read_text("utf-8", "replace")
            # Any string that names a package is taken for an import: a spare link does no harm.
            for name in (
                set(re.findall(r'"(\w[\w.-]*(?:/\w[\w.-]*)+)"', source)) - linked
            ):
                linked.add(name)
                original = known.get(name, root / "examples" / name)
                if module_path(original):
                    place = self.scratch / "examples" / name
                    place.mkdir(parents=True, exist_ok=True)
                    files = list(original.glob("*.gno"))
                    for file in (*files, original / "gnomod.toml"):
                        (place / file.name).symlink_to(file.resolve())
                    wanted += files

    def run(self, requests: list[Request]) -> Iterator[bytes]:
        """Gives the replies of one `gno run`. If the VM aborts, the last is that case's error."""
        with tempfile.NamedTemporaryFile(dir=self.scratch, suffix=".gno") as source:
            source.write(program(requests))
            source.flush()
            command = [
                "gno",
                "run",
                "-root-dir",
                str(self.scratch),
                "calls.gno",
                source.name,
            ]
            with (
                tempfile.TemporaryFile() as errors,
                subprocess.Popen(
                    command,
                    cwd=self.scratch,
                    # Spares Go's collector most of its work.
                    env={"GOGC": "400", **os.environ},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                ) as process,
            ):
                self.running.add(process)
                assert process.stdout
                printed = records(process.stdout)
                started = next(printed, None)
                answered = 0
                for fields in printed:
                    yield reply(requests[answered], *fields)
                    answered += 1
                status = process.wait()
                self.running.discard(process)
                errors.seek(0)
                complaint = errors.read(2000).partition(b"\ngoroutine ")[0].strip()
        complaint = complaint or b"gno ended with status %d" % status
        if not started:
            raise GnoError(complaint.decode(errors="replace"))
        if answered < len(requests):
            yield reply(
                requests[answered],
                b"error",
                b"the VM aborted:",
                complaint.split(b"\n")[0],
            )

    def answer(self, requests: list[Request]) -> Iterator[bytes]:
        answered = 0
        while answered < len(requests):
            for line in self.run(requests[answered:]):
                answered += 1
                yield line

    def stop(self) -> None:
        for process in list(self.running):
            process.kill()


def batches(chunks: Queue[bytes], is_idle: Callable[[], bool]) -> Iterator[list[bytes]]:
    """Cuts the input, which an empty chunk ends, into lists of lines.

    A batch ends when it is full, or at a pause in the input when no run is under way.
    """
    lines: list[bytes] = []
    unfinished = bytearray()
    size = 0
    chunk = None
    while chunk != b"":
        try:
            # Asked first, since the last replies of a run bring more requests.
            idle = is_idle()
            chunk = chunks.get(timeout=QUIET_SECONDS if lines else None)
        except Empty:
            if idle:
                yield lines
                lines, size = [], 0
            continue
        first, *others = (chunk or b"\n").split(b"\n")
        unfinished += first
        for other in others:
            if unfinished and not unfinished.isspace():
                lines.append(bytes(unfinished))
                size += len(unfinished)
            unfinished = bytearray(other)
            if len(lines) == BATCH_REQUESTS or size >= BATCH_BYTES:
                yield lines
                lines, size = [], 0
    if lines:
        yield lines


def replies(machine: Machine, lines: list[bytes]) -> Iterator[bytes]:
    requests = [
        Request(words[0], words[1], words[2:]) for words in map(bytes.split, lines)
    ]
    answers = machine.answer(
        [request for request in requests if request.operation in SHAPES]
    )
    for request in requests:
        if request.operation in SHAPES:
            yield next(answers)
        elif request.operation != b"hello":
            yield reply(request, b"error", b"unknown operation")
        elif request.arguments == [b"1"]:
            yield b"%b ok %b %b\n" % (request.id, NAME.encode(), OPERATIONS.encode())
        else:
            yield reply(request, b"reject", b"this adapter speaks version 1")
    next(answers, None)  # Lets the last run clean up.


def serve(machine: Machine) -> None:
    chunks: Queue[bytes] = Queue()
    # One queue for each batch, in order. Each of these queues ends with None.
    outboxes: Queue[Queue[bytes | Exception | None] | None] = Queue()
    # One entry for each batch that is under way.
    workers: Queue[None] = Queue(RUNS_AT_ONCE)

    def read() -> None:
        while chunk := os.read(0, 1 << 20):
            chunks.put(chunk)
        chunks.put(b"")

    def work(lines: list[bytes], outbox: Queue[bytes | Exception | None]) -> None:
        try:
            for line in replies(machine, lines):
                outbox.put(line)
        except Exception as error:  # noqa: BLE001 (the main thread raises it)
            outbox.put(error)
        outbox.put(None)
        workers.get()

    def dispatch() -> None:
        for lines in batches(chunks, workers.empty):
            workers.put(None)
            outbox: Queue[bytes | Exception | None] = Queue()
            outboxes.put(outbox)
            threading.Thread(target=work, args=(lines, outbox), daemon=True).start()
        outboxes.put(None)

    for task in (read, dispatch):
        threading.Thread(target=task, daemon=True).start()
    # No reply waits for the end of its run, so that a hang is blamed on the right case.
    while outbox := outboxes.get():
        while item := outbox.get():
            if isinstance(item, Exception):
                raise item
            sys.stdout.buffer.write(item)
            if outbox.empty():
                sys.stdout.buffer.flush()
        sys.stdout.buffer.flush()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python3 adapter.py PACKAGE_FOLDER")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with tempfile.TemporaryDirectory(prefix="wirecheck-gno-") as scratch:
        try:
            machine = Machine(Path(sys.argv[1]), Path(scratch).resolve())
            try:
                serve(machine)
            finally:
                machine.stop()
        except (GnoError, OSError) as error:
            sys.exit(f"adapter.py: {error}")


if __name__ == "__main__":
    main()
