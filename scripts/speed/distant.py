"""Stands between the runner and an adapter, and makes that distant or slow.

distant.py delay SECONDS COMMAND...    every reply comes that much later
distant.py batch SECONDS COMMAND...    each batch of waiting requests takes that long
"""

import os
import queue
import subprocess
import sys
import threading
import time

Chunks = queue.SimpleQueue[tuple[float, bytes]]


def collect(descriptor: int, chunks: Chunks) -> None:
    while chunk := os.read(descriptor, 1 << 20):
        chunks.put((time.monotonic(), chunk))
        # Lets more gather, so that this costs little beside the adapter.
        time.sleep(0.0005)
    chunks.put((0, b""))


def delay(seconds: float, command: list[str]) -> None:
    adapter = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert adapter.stdout is not None
    chunks = Chunks()
    threading.Thread(target=collect, args=(adapter.stdout.fileno(), chunks)).start()
    for came, chunk in iter(chunks.get, (0, b"")):
        time.sleep(max(0, came + seconds - time.monotonic()))
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()
    sys.exit(adapter.wait())


def batch(seconds: float, command: list[str]) -> None:
    adapter = subprocess.Popen(command, stdin=subprocess.PIPE)
    assert adapter.stdin is not None
    chunks = Chunks()
    threading.Thread(target=collect, args=(0, chunks)).start()
    waiting = [b"start"]
    while waiting[-1]:
        waiting = [chunks.get()[1]]
        while not chunks.empty():
            waiting.append(chunks.get()[1])
        time.sleep(seconds)
        adapter.stdin.write(b"".join(waiting))
        adapter.stdin.flush()
    adapter.stdin.close()
    sys.exit(adapter.wait())


if __name__ == "__main__":
    {"delay": delay, "batch": batch}[sys.argv[1]](float(sys.argv[2]), sys.argv[3:])
