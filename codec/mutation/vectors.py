"""Turns the golden vectors into the input of answer_vectors.cc."""

import json
from pathlib import Path
from typing import Any

FIELD_ORDER = (
    *("medium", "author", "session", "seq", "height", "from", "topic", "kind", "ref", "body"),
    *("record", "payload", "bytes", "value", "rest"),
)
NOT_HEX = ("medium", "seq", "height")
MUTATED_OPERATIONS = ("rs.", "msg.", "relay.")


def flatten(fields: dict[str, Any], *, sort_headers: bool) -> list[bytes]:
    names = sorted(fields.keys() - {"headers"}, key=FIELD_ORDER.index)
    values = [fields[n].encode() if n in NOT_HEX else bytes.fromhex(fields[n]) for n in names]
    headers = [[bytes.fromhex(half) for half in pair] for pair in fields.get("headers", [])]
    return values + [
        half for pair in (sorted(headers) if sort_headers else headers) for half in pair
    ]


def encode(vector: dict[str, Any]) -> bytes:
    expect = vector["expect"]
    lists = (
        [vector["id"].encode(), vector["operation"].encode()],
        flatten(vector["input"], sort_headers=False),
        [b"reject"] if expect == "reject" else [b"ok", *flatten(expect, sort_headers=True)],
    )
    return b"".join(
        b"%d " % len(items) + b"".join(b"%d %b" % (len(item), item) for item in items)
        for items in lists
    )


def encode_all(folder: Path) -> list[bytes]:
    """Smallest first, since most mutants fall to those."""
    files = [json.loads(file.read_bytes()) for file in sorted(folder.glob("*.json"))]
    vectors = (vector for file in files for vector in file["vectors"])
    return sorted(
        (encode(v) for v in vectors if v["operation"].startswith(MUTATED_OPERATIONS)), key=len
    )
