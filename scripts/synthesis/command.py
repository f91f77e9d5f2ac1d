"""The command line."""

import argparse
import json
import math
import re
import sys
from pathlib import Path

from . import yosys
from .design import Design
from .tools import ROOT, BadInput, ToolFailure


def torus_sides(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]+([xX][0-9]+){0,2}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a torus such as 16, 8x8 or 4x4x4")
    sides = [int(side) for side in text.lower().split("x")]
    if not all(1 <= side <= 64 for side in sides) or math.prod(sides) > 4096:
        raise argparse.ArgumentTypeError(f"a torus has sides of 1 to 64 and at most 4,096 nodes, not {text}")
    return [*sides, 1, 1][:3]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/synth", epilog="Example: scripts/synth router --family xc7")
    parser.add_argument("design", choices=["router"])
    parser.add_argument("--family", choices=yosys.FAMILIES, default="xc7")
    parser.add_argument("--torus", type=torus_sides, default="8x8")
    parser.add_argument("--node", type=int, default=27, help="whose straps the router has")
    parser.add_argument("--only", choices=["area", "depth"], help="leave out the other steps")
    parser.add_argument("--json", metavar="FILE", help="the result for programs; - prints it alone")
    return parser.parse_args()


def measure(options: argparse.Namespace) -> dict[str, int]:
    if not 0 <= options.node < math.prod(options.torus):
        raise BadInput(f"node {options.node} is not on the torus")
    sizes = dict(zip(["SizeX", "SizeY", "SizeZ"], options.torus, strict=True))
    design = Design("ouro_strapped_router", {**sizes, "Node": options.node})
    folder = ROOT / "build" / "synth" / f"router-{options.family}"
    folder.mkdir(parents=True, exist_ok=True)
    figures = {} if options.only == "depth" else yosys.area(design, options.family, folder)
    if options.only != "area":
        figures["depth"] = yosys.depth(design, folder)
    return figures


def main() -> int:
    options = parse()
    try:
        figures = measure(options)
    except (BadInput, ToolFailure) as error:
        print(f"synth: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    if options.json == "-":
        print(json.dumps(figures, indent=2))
        return 0
    if options.json:
        Path(options.json).write_text(json.dumps(figures, indent=2) + "\n")
    print(", ".join(f"{value} {name}" for name, value in figures.items()))
    return 0
