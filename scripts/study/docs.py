"""Writes tables into the pages of the docs, and plots beside them."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

COLOURS = ["#1d5fbf", "#d9780a", "#0b9488", "#c62839", "#6f42a8", "#8a4b1f", "#d05fa2", "#5b6472", "#2e8b1f"]
MARKERS = [7, 5, 9, 13, 11, 6, 4, 8, 15]


@dataclass(frozen=True)
class Line:
    label: str
    colour: int
    points: list[tuple[float, float]]
    dashed: bool = False

    def clause(self) -> str:
        style = "lines dashtype 2" if self.dashed else f"linespoints pointtype {MARKERS[self.colour]} pointsize 0.5"
        return f"'-' with {style} linewidth 1.5 linecolor '{COLOURS[self.colour]}' title '{self.label}'"


@dataclass(frozen=True)
class Panel:
    title: str
    x: str
    y: str
    lines: list[Line]
    settings: list[str] = field(default_factory=list)

    def commands(self) -> list[str]:
        return [
            "reset; set grid linecolor '#c8ccd4'; set border 3; set tics nomirror",
            "set key below Left reverse samplen 2",
            f"set title '{self.title}'; set xlabel '{self.x}'; set ylabel '{self.y}'",
            *self.settings,
            "plot " + ", ".join(line.clause() for line in self.lines),
            *("".join(f"{x} {y}\n" for x, y in line.points) + "e" for line in self.lines),
        ]


@dataclass(frozen=True)
class Docs:
    folder: Path

    def table(self, page: str, name: str, rows: Sequence[Sequence[object]]) -> None:
        """Replaces what stands between `<!-- name -->` and `<!-- end -->`. The first row names the columns."""
        lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
        lines.insert(1, "|---" + "|--:" * (len(rows[0]) - 1) + "|")
        path = self.folder / page
        start, end = f"<!-- {name} -->\n", "<!-- end -->\n"
        before, rest = path.read_text(encoding="utf-8").split(start)
        path.write_text(before + start + "\n".join(lines) + "\n" + end + rest.split(end, 1)[1], encoding="utf-8")

    def plot(self, name: str, panels: list[Panel]) -> None:
        commands = [
            f"set terminal svg size {460 * len(panels)},430 font 'sans-serif,12' background 'white' noenhanced",
            f"set multiplot layout 1,{len(panels)}",
            *(command for panel in panels for command in panel.commands()),
            "unset multiplot",
        ]
        picture = subprocess.run(["gnuplot"], input="\n".join(commands).encode(), check=True, stdout=subprocess.PIPE)
        (self.folder / "images" / name).write_bytes(picture.stdout)
