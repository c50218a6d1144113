"""An adapter for msg.frame and msg.unframe with the habits named on its command line.

A habit is NAME or NAME=HEX, where HEX is the argument that sets it off. A * after HEX matches
anywhere in the argument.
"""

import os
import subprocess
import sys
import time

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "../../adapters/python"))
import msg

HABITS = dict(word.partition("=")[::2] for word in sys.argv[1:])
HOSTILE = "\x1b[2J\x07\r::error::boom ##[error]x \u202e"
OUTPUT = open(1, "wb")  # noqa: SIM115 (buffered whatever PYTHONUNBUFFERED says)
answered = 0
longest = 0
previous = None


def set_off(habit, value):
    trigger = HABITS.get(habit)
    if trigger is None:
        return False
    if trigger.endswith("*"):
        return bytes.fromhex(trigger[:-1]) in value
    return value == bytes.fromhex(trigger)


def write(line):
    OUTPUT.write(line.encode() + b"\n")
    if "buffers" not in HABITS and "never-flushes" not in HABITS:
        OUTPUT.flush()


def leave_sign(name, text=""):
    with open(name, "a") as sign:
        sign.write(text)


def misbehave(value):
    too_large = len(value) > float(HABITS.get("dies-over", "inf"))
    if too_large or set_off("dies", value) or HABITS.get("exits-after") == str(answered):
        print("the last words" + HOSTILE, file=sys.stderr, flush=True)
        os._exit(3)
    if previous == b"" and set_off("aborts-after-empty", value):
        os.abort()
    if set_off("hangs", value) or (previous == b"" and set_off("hangs-after-empty", value)):
        leave_sign("hanging", f"{os.getpid()}\n")
        time.sleep(600)
    if set_off("pauses-once", value) and not os.path.exists("paused"):
        leave_sign("paused")
        time.sleep(600)
    while set_off("endless-line", value):
        OUTPUT.write(b"a" * 65536)
    while set_off("endless-log", value):
        write("log")
    if set_off("floods", value):
        sys.stderr.write("noise\n" * 5_000_000)
    if set_off("logs", value):
        write("debug " + HOSTILE)
    if "slow" in HABITS:
        time.sleep(0.02)
    if "quadratic" in HABITS:
        time.sleep(min(0.3 * (len(value) / 65536) ** 2, 5))


def answer(operation, value):
    global longest
    misbehave(value)
    if set_off("throws", value):
        return f"error {HOSTILE} in {os.getpid():#x}"
    if set_off("rejects", value):
        return f"reject in {os.getpid()}"
    wrong = set_off("wrong", value) or HABITS.get("wrong-at") == str(answered)
    if set_off("garbles", value):
        return "ok xyz" + "!" * wrong
    if set_off("wrong-once", value) and not os.path.exists("was-wrong"):
        leave_sign("was-wrong")
        wrong = True
    if "leaks" in HABITS:
        wrong = longest > 300 and len(value) < longest
        longest = max(longest, len(value))
    if operation == "msg.unframe" and "strips-from-length" in HABITS:
        length, colon, rest = value.partition(b":")
        for text in HABITS["strips-from-length"].split(","):
            length = length[:1] + length[1:].replace(bytes.fromhex(text), b"")
        value = length + colon + rest
    try:
        fields = [msg.frame(value)] if operation == "msg.frame" else list(msg.unframe(value))
    except msg.RejectedError:
        return "reject"
    if wrong:
        fields[0] += b"!"
    if set_off("empties", value):
        fields[0] = b""
    if set_off("zero-pads", value):
        fields[0] = b"0" + fields[0]
    fields[0] += b"p" * int(HABITS.get("pads", 0))
    return "ok " + " ".join(field.hex() or "-" for field in fields)


def lines():
    pending = b""
    while True:
        if "buffers" in HABITS:
            OUTPUT.flush()
        chunk = os.read(0, 1 << 20)
        if "distant" in HABITS:
            leave_sign("batches", "b")
            time.sleep(0.02)
        if not chunk:
            return
        *whole, pending = (pending + chunk).split(b"\n")
        yield from whole


if "counts-starts" in HABITS:
    leave_sign("starts", "s")
if "slow-start" in HABITS:
    time.sleep(0.6)
if "child" in HABITS:
    for detached in (False, True):
        child = subprocess.Popen(["sleep", "600"], start_new_session=detached)
        leave_sign("children", f"{child.pid}\n")

for line in lines():
    number, operation, argument = line.decode().split()
    if operation == "hello":
        operations = "msg.frame" if "frames-only" in HABITS else "msg.frame msg.unframe"
        write(f"0 ok unruly\x1b[31m {operations}")
        if "hello-flushes" in HABITS:
            OUTPUT.flush()
        continue
    value = bytes.fromhex(argument.strip("-"))
    if not set_off("skips", value):
        write(f"{number} {answer(operation, value)}")
    answered += 1
    previous = value
    if answered == 500:
        leave_sign("busy")
OUTPUT.flush()
sys.exit(4 if "fails-at-exit" in HABITS else 0)
