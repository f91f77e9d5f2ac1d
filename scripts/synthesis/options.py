"""The command line, and what it refuses."""

import argparse
import dataclasses
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from .design import Network
from .nextpnr import DEVICES
from .tools import BadInput
from .yosys import FAMILIES

STEPS = ["area", "depth", "place"]
DEFAULT_TORUS = {"router": "8x8", "node": "8x8", "torus": "3x3", "board": "3x3"}
NODE_LIMITS = {"router": (1, 4096), "node": (1, 256), "torus": (1, 256), "board": (2, 16)}
EXAMPLES = """examples:
  scripts/synth router --family xc7
  scripts/synth torus --torus 4x4 --export ouro_torus_4x4.v
  scripts/synth board --torus 4x3 --only place"""


@dataclass(frozen=True)
class Options:
    design: str
    network: Network
    node: int
    family: str
    steps: list[str]
    seed: int
    export: Path | None
    module: str
    json: str | None


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def torus_sides(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,9}([xX][0-9]{1,9}){0,2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a torus such as 16, 8x8 or 4x4x4")
    sides = [int(side) for side in text.lower().split("x")]
    if not all(1 <= side <= 64 for side in sides):
        raise argparse.ArgumentTypeError(f"the sides of a torus are 1 to 64, not {text}")
    return sides


def among(least: int, most: int, step: int = 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) not in range(least, most + 1, step):
            kind = f"a multiple of {step} from " if step > 1 else ""
            raise argparse.ArgumentTypeError(f"must be {kind}{least} to {most}, not {text}")
        return int(text)

    return number


def parser() -> Parser:
    result = Parser(
        prog="scripts/synth",
        description="Area, logic depth and Fmax with open tools; a bitstream; a plain Verilog file. See docs/fpga.md.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = result.add_argument
    add("design", choices=DEFAULT_TORUS, help="a node is a router with its endpoint")
    add("--family", choices=FAMILIES, type=str.lower, help="default: ecp5 for the board, else xc7")
    add("--torus", type=torus_sides, metavar="SHAPE", help="default: 8x8 for one node, else 3x3")
    add("--node", type=among(0, 4095), metavar="N", help="whose straps one router has (default: 27, or the last)")
    add("--flit-bits", type=among(32, 256, 32), metavar="N", help="width of a flit and of a beat (default: 32)")
    add("--vc-depth", type=among(2, 16), metavar="N", help="flits that a virtual channel buffers (default: 8)")
    add("--vcs", type=int, choices=[4, 6], help="virtual channels on a link (default: 6)")
    add("--routing", choices=["two-order", "dimension-order"], type=str.lower, help="default: two-order")
    add("--max-beats", type=among(1, 4096), metavar="N", help="the longest segment (default: 64)")
    add("--flush-cycles", type=among(0, 10**9), metavar="N", help="the pause that cuts a packet (default: 1024)")
    add("--node-clocks", action="store_true", default=None, help="give each node's ports a clock of their own")
    add("--only", choices=STEPS, action="append", help="leave out the other steps; placing includes the area")
    add("--seed", type=among(1, 2**31 - 1), metavar="N", help="for the placer (default: 1)")
    add("--export", type=Path, metavar="FILE", help="write the torus as Verilog-2005, and measure nothing")
    add("--module", metavar="NAME", help="the export's top module (default: ouro_torus_SHAPE)")
    add("--json", metavar="FILE", help="write the result for programs; - prints it alone")
    return result


def refuse_idle_options(given: argparse.Namespace, places: bool) -> None:
    for names, idle, when in [
        (["node"], given.design in ("torus", "board"), f"on a {given.design}"),
        (["max_beats", "flush_cycles", "node_clocks"], given.design in ("router", "board"), f"on a {given.design}"),
        (["export"], given.design != "torus", f"on a {given.design}"),
        (["family", "only", "seed", "json"], given.export is not None, "with --export"),
        (["module"], given.export is None, "without --export"),
        (["seed"], not places, "where nothing is placed"),
    ]:
        for name in names:
            if idle and getattr(given, name) is not None:
                raise BadInput(f"--{name.replace('_', '-')} has no effect {when}")


def check_writable(path: Path) -> None:
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise BadInput(f"cannot write {path}")


def parse() -> Options:
    given = parser().parse_args()
    family = given.family or ("ecp5" if given.design == "board" else "xc7")
    can_place = family == "ecp5" if given.design == "board" else family in DEVICES
    steps = given.only or [step for step in STEPS if step != "place" or can_place]
    if "place" in steps and not can_place:
        raise BadInput(f"a {given.design} cannot be placed for {family}")
    refuse_idle_options(given, "place" in steps)

    sides = given.torus or torus_sides(DEFAULT_TORUS[given.design])
    sizes = {field.name: getattr(given, field.name, None) for field in dataclasses.fields(Network)}
    network = Network(sides, **{name: size for name, size in sizes.items() if size is not None})
    least, most = NODE_LIMITS[given.design]
    if not least <= math.prod(sides) <= most:
        raise BadInput(f"`synth {given.design}` takes {least} to {most:,} nodes; {network.name} has {network.nodes:,}")
    node = min(27, network.nodes - 1) if given.node is None else given.node
    if node >= network.nodes:
        raise BadInput(f"node {node} is not on the {network.name} torus (0 to {network.nodes - 1})")
    module = given.module or f"ouro_torus_{network.name}"
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", module):
        raise BadInput(f"--module: {module!r} is not a plain Verilog name")
    for output in (given.export, given.json):
        if output is not None and str(output) != "-":
            check_writable(Path(output))
    return Options(given.design, network, node, family, steps, given.seed or 1, given.export, module, given.json)
