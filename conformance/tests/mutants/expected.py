"""What the runner is expected to say about the mutants, and which of them a quick test takes."""

import os

FULL = os.environ.get("WIRECHECK_FULL") == "1"
# A run starts with the golden vectors, so a port that fails those needs no more of it.
VECTORS_ONLY = [f"--skip=*/{kind}-*" for kind in ("fixed", "generated", "cycle")]
HANGS = "utf8-hangs-on-cut-character"

# One of each kind of mistake, and of each kind of mutant.
SAMPLE = {
    "length-scanned-backwards",
    "trim-javascript",
    "at-most-128-headers",
    "pipe-lf-sniffed",
    "value-leaks-from-buffer",
    "plus-sign",
    "seal-reversed",
    "beacons-ignored",
    "blank-as-empty",
}

# The faulty mutants for which there is no hint. Every other one must get its own.
WITHOUT_HINT = """
    at-most-1000-headers at-most-128-headers at-most-2000-headers bar-throws
    bare-records-share-a-map base64-fixed-buffer base64-padded-chunks base64-padding-inside
    base64-regex-overflows base64-spread-overflow block-decoded-in-chunks body-keeps-256-kib
    colon-sought-by-graphemes control-z-is-eof data-as-format decoder-keeps-state
    fails-at-end-of-input first-64-headers-checked frame-digits-miscounted frame-keeps-128-kib
    frames-cached-by-text headers-leak-after-failure length-five-digits length-in-21-bits
    lengths-in-hex line-cut-by-snprintf lines-go-scanner logs-to-stdout name-overflows-stack
    names-compared-by-32-bytes names-compared-by-crc names-compared-by-prefix number-cut-to-buffer
    number-printed-into-20-bytes payload-inflated payload-keeps-a-million pipe-lf-sniffed
    request-too-long rs2-opens-into-132-kib seal-cuts-values size-read-from-pool
    template-filled-twice topic-last-byte-unchecked topic-table-entry underscore-becomes-hyphen
    unframe-cuts-value utf8-checked-in-chunks utf8-hangs-on-cut-character value-leaks-from-buffer
    verdict-cached-by-joined-fields
    beacons-ignored checksum-unchecked lines-up-to-64-kib metadata-needs-time payload-end-trimmed
    large-checksums-unchecked no-beacons-at-large-intervals shard-dropped time-written-with-z
"""

# The subtle mutants that `run` does not catch.
SURVIVORS = {"exact-fit-misses-heap-retry", "length-must-lie-in-one-window"}

# Those that need more content than `fuzz` puts in a case. `run` catches them.
PAST_MAX_SIZE = {"base64-regex-overflows", "length-in-21-bits"}

# Those that fail only after one earlier request.
ORDER_DEPENDENT = {
    "bare-records-share-a-map",
    "decoder-keeps-state",
    "frames-cached-by-text",
    "headers-leak-after-failure",
    "size-read-from-pool",
    "verdict-cached-by-joined-fields",
}

# The mutants whose hint has another name than they do.
HINT_BY_MUTANT = {
    "base64-atob": "base64-skips-spaces",
    "base64-csharp": "base64-skips-spaces",
    "base64-go": "base64-skips-line-breaks",
    "base64-java": "base64-padding-unchecked",
    "base64-mime": "base64-wrapped",
    "base64-node": "base64-skips-junk",
    "base64-python": "base64-skips-junk",
    "base64-table-masked": "base64-high-bit",
    "block-as-latin1": "bytes-as-latin1",
    "body-limit-one-over": "limit-too-high",
    "byte-ff-is-eof": "byte-ff-ends-input",
    "decode-validates": "codec-validates",
    "decoded-fields-are-strings": "bytes-in-string",
    "fields-lose-their-bom": "value-drops-bom",
    "frame-counts-code-points": "frame-counts-characters",
    "frame-counts-utf16": "frame-counts-characters",
    "height-32-bits": "numbers-32-bits",
    "height-minimum-negated": "height-minimum",
    "length-overflow-panic": "length-overflow",
    "limits-count-code-points": "limits-count-characters",
    "limits-count-utf16": "limits-count-characters",
    "limits-in-16-bits": "limits-narrow",
    "lines-java": "lines-cr",
    "lines-python": "lines-unicode",
    "lower-misses-z": "lower-wrong-range",
    "name-constructor": "name-inherited",
    "name-proto": "name-inherited",
    "name-whitespace-unchecked": "header-whitespace-unchecked",
    "number-bigint": "number-any-base",
    "number-parse-int": "number-stops-early",
    "number-python-int": "number-underscores",
    "number-wraps": "number-range-unchecked",
    "rs2-values-as-text": "bytes-in-string",
    "seq-saturates": "number-range-unchecked",
    "seq-weak-overflow-check": "number-weak-overflow-check",
    "sequence-double": "numbers-double",
    "sequence-matched-by-prefix": "sequence-matched-loosely",
    "size-allocated-first": "size-past-2p31",
    "size-in-utf16": "size-counts-characters",
    "size-signed": "size-past-2p31",
    "size-wraps-32": "size-overflow",
    "size-written-in-16-bits": "size-narrow",
    "topic-isalnum": "topic-capitals",
    "trim-c": "trim-ascii",
    "trim-java": "trim-controls",
    "trim-java-strip": "trim-separators",
    "trim-php": "trim-nul",
    "trim-python": "trim-separators",
    "trim-range-exclusive": "trim-misses-some",
}

# The first two are like first attempts in JavaScript and in Java.
COMBINATIONS = [
    "trim-javascript lower-unicode base64-node split-drops-tail name-proto sequence-double"
    " frame-counts-utf16 number-parse-int numbers-double limits-count-utf16",
    "trim-java lower-unicode base64-java size-signed lines-java sequence-signed number-throws"
    " seq-signed frame-counts-utf16 limits-count-utf16",
    "trim-python base64-python lines-python size-unchecked number-python-int length-negative"
    " topic-dollar",
    "base64-go size-wraps-32 utf8-rejects-replacement length-overflow-panic lines-go-scanner"
    " rs2-partial",
    "trim-c nul-terminated seq-saturates topic-isalnum height-32-bits lookalike-only-rs1",
    "bytes-in-string base64-atob colon-in-name-unchecked sequence-appended trailing-ignored"
    " limits-exclusive",
    "at-most-128-headers length-five-digits line-cut-by-snprintf topic-last-byte-unchecked"
    " base64-padded-chunks",
    "seal-cuts-values unframe-cuts-value",
    "fields-lose-their-bom decoded-fields-are-strings",
]

# A mutant, and all that its adapter offers.
PARTIAL = [
    ("trim-javascript", "rs.open"),
    ("number-parse-int", "msg.decode"),
    ("length-wraps-32", "msg.decode"),
    ("length-wraps-64", "relay.decode"),
    ("base64-url-safe", "rs.seal"),
    ("lower-unicode", "rs.seal"),
    ("lines-java", "rs.deliver"),
    ("frame-counts-utf16", "msg.encode"),
    ("bytes-in-string", "msg.validate"),
]


def get_hints(*names):
    """A mutant for which there is no hint must get none."""
    return {HINT_BY_MUTANT.get(name, name) for name in names if name not in WITHOUT_HINT.split()}
