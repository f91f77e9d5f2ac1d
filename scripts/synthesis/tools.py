"""Finds and runs the outside programs."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEBIAN_PACKAGES = {"yosys": "yosys"}


class BadInput(Exception):
    """The options or the machine are at fault."""


class ToolFailure(Exception):
    """A tool ran, and gave up."""


def find(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise BadInput(f"{program} is missing: install the Debian package {DEBIAN_PACKAGES[program]}")
    return path


def run(step: str, command: list[str], log: Path) -> str:
    """Runs `command` in the folder of `log`, and returns what it printed."""
    if sys.stderr.isatty():
        print(f"{step} ... ({log})", file=sys.stderr)
    with log.open("w") as output:
        status = subprocess.run(command, cwd=log.parent, stdout=output, stderr=output, check=False).returncode
    text = log.read_text(errors="replace")
    if status != 0:
        errors = [line for line in text.splitlines() if "ERROR" in line] or [f"exit status {status}"]
        raise ToolFailure(f"{step} failed: {errors[0].strip()} (see {log})")
    return text
