"""Runs Yosys and ABC on files in one folder."""

from pathlib import Path

from synthesis import tools

from .checks import output_of


def yosys(folder: Path, name: str, script: list[str]) -> None:
    """Leaves the script in NAME.ys, and what it printed in NAME.log."""
    (folder / f"{name}.ys").write_text("\n".join(script))
    output_of([tools.yosys(), "-qq", "-l", f"{name}.log", "-s", f"{name}.ys"], folder)


def abc(folder: Path, script: str, seconds: float | None = None) -> str:
    """What it printed. Its exit status says nothing of a proof."""
    return output_of([tools.abc(), "-c", script], folder, seconds)
