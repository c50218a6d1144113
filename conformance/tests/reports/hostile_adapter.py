"""An adapter that gets everything wrong, and says hostile things wherever the protocol lets it."""

import sys

# Without a space or an LF, so that it fits in a name or a number. Its word is "evil".
HOSTILE = (
    b"\"'></title></script></pre><evil><img/src=x/onerror=window.evil=1>]]>&lt;`|@evil"
    b"![evil](x)\x1b[31m\xff\r##[error]"
)
# For the places that take more.
WORDY = HOSTILE + b" @evil #12 GH-12 www.evil.example [evil](x) **evil** `a` ``` | ::error::evil"


def main():
    out = sys.stdout.buffer
    for line in sys.stdin.buffer:
        number, operation = line.split()[:2]
        if operation == b"msg.frame":
            sys.stderr.buffer.write(WORDY + b"\n```\n# evil\n::error::evil\n</details><evil>\n")
            return 3
        replies = {
            b"hello": b"ok " + HOSTILE + b" rs.seal rs.open msg.frame msg.unframe msg.decode",
            b"rs.seal": b"ok " + WORDY.hex().encode(),
            b"rs.open": b"reject " + WORDY,
            b"msg.unframe": b"error " + WORDY,
            b"msg.decode": b"ok " + HOSTILE + b" 0 - - - - -",
        }
        out.write(WORDY + b"\n" + number + b" " + replies[operation] + b"\n")
        out.flush()
    sys.stderr.buffer.write(WORDY)
    return 4


if __name__ == "__main__":
    sys.exit(main())
