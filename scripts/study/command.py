"""The command line."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from . import locality, model, multicast
from .docs import Docs
from .sweeps import Sweeps

ROOT = Path(__file__).resolve().parents[2]
STUDIES = {"multicast": multicast.study, "locality": locality.study, "model": model.study}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/studies",
        description="Runs the studies' sweeps, and rewrites their tables and plots in the docs.",
        epilog="Example: scripts/studies --only locality -j 2",
    )
    parser.add_argument("--only", choices=STUDIES, action="append", help="leave out the other studies")
    parser.add_argument("--ouro", default=str(ROOT / "build/bin/ouro"), help="the program (default: build/bin/ouro)")
    parser.add_argument("--out", type=Path, default=ROOT / "build/studies", help="where the sweeps are kept and resume")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder whose pages are rewritten")
    parser.add_argument("-j", "--jobs", help="as for ouro sweep")
    parser.add_argument("--launcher", help="as for ouro sweep")
    arguments = parser.parse_args()
    if not shutil.which(arguments.ouro):
        parser.error(f"there is no program {arguments.ouro}; build it first")
    if not shutil.which("gnuplot"):
        parser.error("the plots need gnuplot: install the Debian package gnuplot-nox")
    if not (arguments.docs / "studies.md").is_file():
        parser.error(f"{arguments.docs} has no studies.md")
    return arguments


def main() -> int:
    arguments = parse()
    shared = [f"--{name}={value}" for name in ("jobs", "launcher") if (value := getattr(arguments, name))]
    sweeps = Sweeps([arguments.ouro, "sweep", *shared], arguments.out)
    try:
        held = [STUDIES[name](sweeps, Docs(arguments.docs)) for name in arguments.only or STUDIES]
    except subprocess.CalledProcessError as error:
        print(f"studies: {Path(error.cmd[0]).name} failed", file=sys.stderr)
        return max(int(error.returncode), 1)
    except KeyboardInterrupt:
        return 130
    return 0 if all(held) else 1
