"""Holds the codec's coverage against the list of exclusions. scripts/coverage calls it.

Arguments: llvm-cov's lcov export (for lines), its JSON export (for branches), the exclusions.
"""

import json
import sys
from collections import Counter
from pathlib import Path

# A file, a line, and what on that line can be reached.
Goal = tuple[str, int, str]


def relative(path: str) -> str:
    return path[path.rindex("/codec/") + 1 :]


def line_counts(lcov: str) -> Counter[Goal]:
    counts: Counter[Goal] = Counter()
    for record in lcov.split("SF:")[1:]:
        path, *rows = record.splitlines()
        for row in rows:
            if row.startswith("DA:"):
                line, count = map(int, row.removeprefix("DA:").split(","))
                counts[relative(path), line, "the line"] += count
    return counts


def branch_counts(export: str) -> Counter[Goal]:
    """Adds up the instantiations of a template, which share their place in the source."""
    counts: Counter[Goal] = Counter()
    for file in json.loads(export)["data"][0]["files"]:
        for line, column, _, _, true, false, *_ in file["branches"]:
            for side, count in (("true", true), ("false", false)):
                what = f"the {side} side of column {column}"
                counts[relative(file["filename"]), line, what] += count
    return counts


def exclusion_for(goal: Goal) -> str:
    path, line, _ = goal
    return f"{path}: {Path(path).read_text().splitlines()[line - 1].strip()}"


def main() -> int:
    lcov, export, listed = (Path(name).read_text() for name in sys.argv[1:])
    exclusions = {line for line in listed.splitlines() if line and not line.startswith("#")}
    unused = set(exclusions)
    problems = []
    for kind, counts in (("lines", line_counts(lcov)), ("branches", branch_counts(export))):
        missed = [goal for goal, count in sorted(counts.items()) if count == 0]
        open_goals = [goal for goal in missed if exclusion_for(goal) not in exclusions]
        unused -= set(map(exclusion_for, missed))
        problems += [f"{path}:{line}: {what} is never reached" for path, line, what in open_goals]
        if not counts:
            problems.append(f"no {kind} were measured")
        print(
            f"{kind}: {len(counts) - len(missed)} of {len(counts)} reached, "
            f"{len(missed) - len(open_goals)} excluded, {len(open_goals)} missed"
        )
    problems += [f"this exclusion is not needed: {entry}" for entry in sorted(unused)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
