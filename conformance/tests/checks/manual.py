"""Runs the manual's examples, and checks its links and the names in it.

Usage: manual.py ARCHIVE WHEEL, which stand in for a release. A page's `sh` blocks run in one shell,
where a line that ends in "# fails" must. A `console` block must give its output, in which "..." is
any text. package.sh builds the C++ and CMake examples.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
ARCHIVE, WHEEL = (Path(sys.argv.pop(1)).resolve() for _ in range(2))
REPOSITORY = "https://github.com/OWNER/wirecheck"
# The reader's own code, with the mistake that the README shows.
PORT = """
class FormatError(Exception):
    pass

def unframe(data):
    length, colon, rest = data.partition(b":")
    digits = length.strip()
    canonical = digits == b"0" or (digits.isdigit() and not digits.startswith(b"0"))
    if not colon or not canonical or len(digits) > 19 or int(digits) > len(rest):
        raise FormatError("bad length")
    return rest[: int(digits)], rest[int(digits) :]
"""
CONNECT = "sed -i '/^# The rest speaks/r connection.py' wirecheck/adapter.py"
STARTER = "wirecheck init python wirecheck"
# What a page takes for granted.
GIVEN = {"commands.md": STARTER, "reports.md": STARTER}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.S | re.M)


def script_of(page):
    """It leaves the output of the Nth block in N.out."""
    lines = []
    for number, (language, text) in enumerate(blocks(page)):
        if language == "sh":
            lines.append(re.sub(r"^(.*?) *# fails$", r"if \1; then exit 1; fi", text, flags=re.M))
        elif language == "console":
            lines += [CONNECT] if page.name == "README.md" else []
            lines.append(f"{text.splitlines()[0][2:]} >{number}.out || true")
        elif language == "python":
            lines.append(CONNECT)
    return "\n".join([GIVEN.get(page.name, ""), *lines]) if lines else None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings}


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        release = self.folder / "releases/download/v0.3.0"
        release.mkdir(parents=True)
        shutil.copy(ARCHIVE, release)
        shutil.copy(WHEEL, release / "wirecheck-0.3.0-py3-none-manylinux_2_28_x86_64.whl")
        shutil.unpack_archive(ARCHIVE, self.folder)
        server = HTTPServer(
            ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=self.folder)
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def follow(self, page, script):
        project = self.folder / page.stem
        project.mkdir()
        (connection,) = (
            t for kind, t in blocks(ROOT / "docs/use/check-a-port.md") if kind == "python"
        )
        (project / "connection.py").write_text(connection)
        (project / "my_port.py").write_text(PORT)
        shutil.copy(ROOT / "docs/use/examples/validate.c", project)
        prefix = self.folder / ARCHIVE.name.removesuffix(".tar.gz")
        done = subprocess.run(
            ["bash", "-exc", 'clang() { clang-22 "$@"; }\n' + script.replace(REPOSITORY, self.url)],
            cwd=project,
            env={**os.environ, "PYTHONPATH": project, "PREFIX": prefix},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual("fuzzer" in script, "at its smallest" in done.stderr)
        for number, (language, text) in enumerate(blocks(page)):
            if language == "console":
                shown = re.escape(text.partition("\n")[2]).replace(r"\.\.\.", "(?s:.*)")
                self.assertRegex((project / f"{number}.out").read_text(), rf"\A{shown}\Z")

    def test_they_work(self):
        for page in PAGES:
            if script := script_of(page):
                with self.subTest(page.name):
                    self.follow(page, script)

    def test_dialogues_are_the_reference_s(self):
        pairs = [
            pair
            for page in PAGES
            for pair in re.findall(r"^    > ([1-9].*)\n      (.*)", page.read_text(), re.M)
        ]
        self.assertGreater(len(pairs), 4)
        for request, shown in pairs:
            reply = subprocess.check_output(["wirecheck", "adapter"], input=request, text=True)
            self.assertEqual(
                reply.partition("reject")[0].strip(), shown.partition("reject")[0].strip()
            )

    def test_the_sample_files_load(self):
        samples = {"known-failures.md": "--known-failures", "vectors.md": "--vectors"}
        for page in (page for page in PAGES if page.name in samples):
            sample = self.folder / "sample"
            sample.write_text(blocks(page)[0][1])
            words = ["run", "--strict", "--only", "msg.frame", samples[page.name], sample]
            subprocess.run(["wirecheck", *words, "--", "wirecheck", "adapter"], check=True)


class Names(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page}: {path}")

    def test_paths_exist(self):
        folders = "cmake|codec|conformance|corpus|docs|fuzz|scripts|vectors"
        for page in PAGES[:1] + PAGES[2:]:
            for path in re.findall(rf"[` ]((?:{folders})/[a-z0-9_./-]*)[` ]", page.read_text()):
                self.assertTrue((ROOT / path).exists(), f"{page}: {path}")

    def test_options_exist(self):
        commands = "run fuzz interop bench init oracle inspect seal encode"
        helps = [["wirecheck", command, "--help"] for command in commands.split()]
        known = set(
            re.findall(r"--[a-z-]+", "".join(map(subprocess.getoutput, map(" ".join, helps))))
        )
        for page in ROOT.glob("docs/use/*.md"):
            self.assertLessEqual(set(re.findall(r"`(--[a-z-]+)", page.read_text())), known, page)


class LossyUtf8(unittest.TestCase):
    def test_the_steps_give_what_python_does(self):
        table = (
            (ROOT / "docs/spec/rs.md").read_text().partition("| First byte |")[2].split("\n\n")[0]
        )
        rows = [
            [
                range(int(a, 16), int(b or a, 16) + 1)
                for a, b in re.findall(r"`(..)`(?:-`(..)`)?", line)
            ]
            for line in table.splitlines()[2:]
        ]

        def by_hand(data):
            if not data:
                return b""
            row = next((row for row in [[range(0x80)], *rows] if data[0] in row[0]), [None, ()])
            taken = 1
            while taken < min(len(row), len(data)) and data[taken] in row[taken]:
                taken += 1
            return (data[:taken] if taken == len(row) else "\ufffd".encode()) + by_hand(
                data[taken:]
            )

        for first in range(256):
            for second in range(0x70, 0xD0):
                for rest in (b"", b"\x80", b"\x80\xbf", b"\xbf\xffa", b"\xe2\x82"):
                    data = bytes([first, second]) + rest
                    self.assertEqual(by_hand(data), data.decode(errors="replace").encode())


if __name__ == "__main__":
    unittest.main()
