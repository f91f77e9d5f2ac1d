"""What every suite is made of, and how its results are told."""

import subprocess
import time
import xml.etree.ElementTree as xml
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


class BadInput(Exception):
    """The options or the machine are at fault."""


class Failed(Exception):
    """The RTL is at fault, or does not compile."""


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], str]  # says what it showed, or raises Failed
    routine: bool = False  # one of many, and not worth a line when it passes


@dataclass(frozen=True)
class Result:
    suite: str
    check: Check
    passed: bool
    text: str
    seconds: float


def perform(suite: str, check: Check) -> Result:
    start = time.monotonic()
    try:
        passed, text = True, check.run()
    except Failed as failure:
        passed, text = False, str(failure)
    return Result(suite, check, passed, text, time.monotonic() - start)


def must_fail(run: Callable[[], str], expected: str) -> str:
    """Shows that a check can fail, and for the right reason."""
    try:
        passed = run()
    except Failed as failure:
        if expected not in str(failure):
            raise
        return f"caught: {failure}"
    raise Failed(f"the planted fault went unnoticed: {passed}")


def execute(
    command: Sequence[str | Path], folder: Path, seconds: float | None = None, text: str = ""
) -> subprocess.CompletedProcess[str]:
    """Runs a program with `text` as its input. Its errors come mixed with its output."""
    try:
        return subprocess.run(
            command,
            cwd=folder,
            input=text,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=seconds,
            check=False,
        )
    except (FileNotFoundError, PermissionError) as error:
        raise BadInput(f"cannot run {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise Failed(f"{Path(command[0]).name} did not end within {seconds:g} s") from None


def output_of(command: Sequence[str | Path], folder: Path, seconds: float | None = None, text: str = "") -> str:
    """As `execute`, for a program that must succeed."""
    run = execute(command, folder, seconds, text)
    if run.returncode != 0:
        raise Failed(run.stdout.strip()[:4000] or f"{Path(command[0]).name} ended with status {run.returncode}")
    return run.stdout.strip()


def junit(results: Sequence[Result]) -> bytes:
    root = xml.Element("testsuites")
    for name in dict.fromkeys(result.suite for result in results):
        own = [result for result in results if result.suite == name]
        failures = sum(not result.passed for result in own)
        suite = xml.SubElement(root, "testsuite", name=name, tests=str(len(own)), failures=str(failures))
        for result in own:
            case = xml.SubElement(
                suite, "testcase", classname=name, name=result.check.name, time=f"{result.seconds:.3f}"
            )
            text = "".join(letter for letter in result.text if letter.isprintable() or letter == "\n")
            if result.passed:
                xml.SubElement(case, "system-out").text = text
            else:
                xml.SubElement(case, "failure", message=text.partition("\n")[0]).text = text
    xml.indent(root)
    return bytes(xml.tostring(root, encoding="utf-8", xml_declaration=True))
