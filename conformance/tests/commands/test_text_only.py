"""Ports with a string API."""

import json
import sys
import unittest

from support import HERE, REFERENCE, CommandTest, unruly

RUN = ["run", "--shard", "1/8"]
ALLOW = ["--allow", "text-only"]


def port(habit):
    return ["--", sys.executable, "-B", HERE / "text_port.py", habit]


class TextOnly(CommandTest):
    def test_refusing_passes_only_where_it_is_allowed_by_name(self):
        self.check([*RUN, "--strict", *ALLOW, *port("refuses")], 0, "for UTF-8 text only")
        self.check([*RUN, *port("refuses")], 1, "1 finding", "byte array", "--allow text-only")

    def test_altering_and_throwing_still_fail(self):
        for habit in ("alters", "throws"):
            with self.subTest(habit):
                self.check([*RUN, *ALLOW, *port(habit)], 1, "byte array", "--allow text-only")

    def test_refusing_text_still_fails(self):
        self.check(["run", *ALLOW, *self.frames("c3a9"), "--", *unruly("rejects=c3a9")], 1)

    def test_a_port_that_takes_bytes_gets_the_plain_verdict(self):
        self.assertNotIn("UTF-8", self.check([*RUN, *ALLOW, "--", *REFERENCE], 0))

    def test_only_tagged_vectors_need_it(self):
        self.check(["run", "--only", "*.*.*/*", *ALLOW, "--json", "r.json", *port("refuses")], 0)
        vectors = json.loads((self.folder / "r.json").read_text())["vectors"]
        refused = {vector["id"] for vector in vectors if "text-only" in vector["tolerances"]}
        tagged = {
            vector["id"]
            for path in (HERE / "../../../vectors").glob("*.json")
            for vector in json.loads(path.read_text())["vectors"]
            if vector.get("binary")
        }
        self.assertGreater(len(refused), 50)
        self.assertLessEqual(refused, tagged)

    def test_a_list_of_known_failures_remembers_it(self):
        gate = ["run", *self.frames("ff", "61"), "--known-failures", "k.txt"]
        adapter = ["--", *unruly("rejects=ff", "wrong=61")]
        self.check([*gate, *ALLOW, "--update-known-failures", *adapter], 0)
        self.check([*gate, *ALLOW, *adapter], 0, "1 known", "for UTF-8 text only")
        self.check([*gate, *adapter], 2, "written with --allow text-only")


if __name__ == "__main__":
    unittest.main()
