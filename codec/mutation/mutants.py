"""Has universalmutator make the mutants, and names them."""

import contextlib
import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from universalmutator.mutator import mutants_regexp

RULES = Path(__file__).with_name("cpp.rules")

CARRIERS = ("checksum", "pipe_line", "source", "stream_", "timestamp")
# A helper for AddressSanitizer, and the table of error phrases.
NOT_MUTATED = ("addressable.h", "result.cc")


class Mutant(NamedTuple):
    file: Path
    line: int
    # The unmutated line without its indent, and "#2" behind it if it is the second like that.
    place: str
    mutated_line: str

    @property
    def name(self) -> tuple[str, str, str]:
        """Has no line number, so it outlasts edits to other lines."""
        return self.file.name, self.place, self.mutated_line.strip()

    def apply(self, source: str) -> str:
        lines = source.splitlines(keepends=True)
        lines[self.line - 1] = self.mutated_line
        return "".join(lines)


def codec_files(root: Path) -> list[Path]:
    """The codec's headers and sources, without the carriers, relative to `root`."""
    files = [*root.glob("codec/include/wirecheck/*"), *root.glob("codec/src/*")]
    return sorted(file.relative_to(root) for file in files if not file.name.startswith(CARRIERS))


def mutants_of(root: Path, file: Path) -> Iterator[Mutant]:
    lines = (root / file).read_text().splitlines(keepends=True)
    seen: Counter[str] = Counter()
    places = []
    for text in map(str.strip, lines):
        seen[text] += 1
        places.append(text if seen[text] == 1 else f"{text} #{seen[text]}")
    with contextlib.redirect_stdout(io.StringIO()):
        made = mutants_regexp(lines, ruleFiles=[str(RULES)], ignorePatterns=[])
    for line, mutated_line, *_ in made:
        yield Mutant(file, line, places[line - 1], mutated_line)
