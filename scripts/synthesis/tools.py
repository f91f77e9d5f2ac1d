"""Finds and runs the outside programs."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BadInput(Exception):
    """The options or the machine are at fault."""


class ToolFailure(Exception):
    """A tool ran, and gave up."""


def find(program: str) -> str:
    """A program whose Debian package has its name."""
    path = shutil.which(program)
    if path is None:
        raise BadInput(f"{program} is missing: install the Debian package {program}")
    return path


def run(step: str, command: list[str], folder: Path) -> str:
    """Runs `command` in `folder`, and returns what it printed, which STEP.log keeps."""
    log = folder / f"{step}.log"
    if sys.stderr.isatty():
        print(f"{step} ... ({os.path.relpath(log)})", file=sys.stderr)
    with log.open("w") as output:
        status = subprocess.run(command, cwd=folder, stdout=output, stderr=output, check=False).returncode
    text = log.read_text(errors="replace")
    if status != 0:
        errors = [line for line in text.splitlines() if "ERROR" in line] or [f"exit status {status}"]
        raise ToolFailure(f"{step} failed: {errors[0].strip()} (see {os.path.relpath(log)})")
    return text


def python_environment(folder: Path, requirements: Path) -> Path:
    """Installs `requirements` from PyPI into a virtual environment, unless that is done. Returns its bin folder."""
    folder.mkdir(parents=True, exist_ok=True)
    installed = folder / "installed.txt"
    with installed.open("a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        if installed.read_text() != requirements.read_text():
            try:
                run("venv", [sys.executable, "-m", "venv", "."], folder)
            except ToolFailure as error:
                raise BadInput("Python's venv is missing: install the Debian package python3-venv") from error
            run("pip", [str(folder / "bin" / "python"), "-m", "pip", "install", "-r", str(requirements)], folder)
            installed.write_text(requirements.read_text())
    return folder / "bin"
