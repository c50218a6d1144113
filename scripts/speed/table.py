"""What a section of scripts/bench gives back."""

from dataclasses import dataclass

Row = list[str]


@dataclass
class Table:
    title: str
    columns: Row
    rows: list[Row]
    note: str = ""

    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        grid = "\n".join("| " + " | ".join(cells) + " |" for cells in lines)
        return "\n\n".join(filter(None, [f"## {self.title}", self.note, grid]))


def duration(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{nanoseconds / size:.1f} {unit}"
    return f"{nanoseconds:.0f} ns"


def row(work: str, nanoseconds: float, value: float | None = None, unit: str = "") -> Row:
    """For runner_table. `unit` follows the value, as "x the crate" does."""
    figure = "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return [work, duration(nanoseconds), figure + unit]


def runner_table(rows: list[Row]) -> Table:
    return Table("The runner", ["Work", "Time", "That is"], rows)
