"""The command line, and what it refuses."""

import argparse
import dataclasses
import itertools
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from .design import Axi, Network
from .nextpnr import DEVICES
from .tools import BadInput
from .yosys import FAMILIES

STEPS = ["area", "depth", "place"]
# By design: its default torus, and the fewest and most nodes.
DESIGNS = {
    "router": ("8x8", 1, 4096),
    "node": ("8x8", 1, 256),
    "torus": ("3x3", 1, 256),
    "axi-node": ("8x8", 1, 256),
    "axi-torus": ("3x3", 1, 256),
    "board": ("3x3", 2, 16),
}
# The smallest router with the fastest clock, as a 3x3 board fills most of its device.
BOARD_ROUTER = {"vcs": 4, "vc_depth": 4, "hop_cycles": 3}
PAGE = 4096
EXAMPLES = """examples:
  scripts/synth router --family xc7
  scripts/synth torus --torus 4x4 --export ouro_torus_4x4.v
  scripts/synth axi-torus --torus 2 --range 0=0:64K --range 1=0x4000_0000:1M --export soc_bus.v
  scripts/synth board --torus 3x3 --only place"""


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


def address_range(text: str) -> tuple[int, tuple[int, int]]:
    number = r"\s*(0x[0-9a-f][0-9a-f_]*|[0-9][0-9_]*)\s*(?:([kmg])(?:i?b)?)?\s*"
    if not (match := re.fullmatch(rf"\s*([0-9]{{1,9}})\s*={number}:{number}", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not NODE=BASE:SIZE, such as 2=0x4000_0000:64K")
    base, size = (
        int(digits.replace("_", ""), 16 if "x" in digits else 10) << {"k": 10, "m": 20, "g": 30}.get(unit, 0)
        for digits, unit in (match.group(2, 3), match.group(4, 5))
    )
    if size == 0 or (base | size) % PAGE:
        raise argparse.ArgumentTypeError(f"{text!r} is not one or more whole pages of 4K")
    return int(match[1]), (base, size)


def node_list(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]{1,9}([,\s]+[0-9]{1,9})*\s*", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of nodes such as 0,3,4")
    return [int(node) for node in re.findall(r"[0-9]+", text)]


def parser() -> Parser:
    result = Parser(
        description="Area, logic depth and Fmax with open tools; a bitstream; a plain Verilog file. See docs/fpga.md.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = result.add_argument
    add("design", choices=DESIGNS, help="a node is a router with its endpoint; without axi-, of AXI4-Stream")
    add("--family", choices=FAMILIES, type=str.lower, help="default: ecp5 for the board, else xc7")
    add_shape = result.add_mutually_exclusive_group().add_argument
    add_shape("--torus", type=torus_sides, metavar="SHAPE", help="default: 8x8 for one node, else 3x3")
    add_shape("--mesh", type=torus_sides, metavar="SHAPE", help="a torus without the links that wrap round")
    add("--node", type=among(0, 4095), metavar="N", help="whose straps one router has (default: 27, or the last)")
    add("--flit-bits", type=among(32, 256, 32), metavar="N", help="width of a flit and of a beat (default: 32)")
    add("--vc-depth", type=among(2, 16), metavar="N", help="flits in each VC (default: 8; the board's 4)")
    add("--vcs", type=int, choices=[4, 6], help="virtual channels on a link (default: 6; the board's 4)")
    add("--routing", choices=["two-order", "dimension-order"], type=str.lower, help="default: two-order")
    add("--hop-cycles", type=int, choices=[2, 3], help="3 allows a faster clock (default: 2; the board's 3)")
    add("--link-cycles", type=among(0, 8), metavar="N", help="registers on each link (default: 0)")
    add("--max-beats", type=among(1, 4096), metavar="N", help="the longest segment (default: 64)")
    add("--flush-cycles", type=among(0, 10**9), metavar="N", help="the pause that cuts a packet (default: 1024)")
    add("--node-clocks", action="store_true", default=None, help="give each node's ports a clock of their own")
    add("--only", choices=STEPS, action="append", help="leave out the other steps; placing includes the area")
    add("--seed", type=among(1, 2**31 - 1), metavar="N", help="for the placer (default: 1)")
    add("--export", type=Path, metavar="FILE", help="write the torus as Verilog-2005, and measure nothing")
    add("--module", metavar="NAME", help="the export's top module (default: ouro_[axi_]torus_SHAPE)")
    add("--json", metavar="FILE", help="write the result for programs; - prints it alone")
    add = result.add_argument_group("AXI4").add_argument
    add("--address-bits", type=among(20, 64), metavar="N", help="default: 32")
    add("--id-bits", type=among(1, 32), metavar="N", help="default: 4")
    add("--outstanding", type=among(1, 32), metavar="N", help="reads of one manager, and writes (default: 8)")
    add("--range", type=address_range, action="append", metavar="NODE=BASE:SIZE", help="once for each subordinate")
    for role in ("managers", "subordinates"):
        add(f"--lite-{role}", type=node_list, action="extend", metavar="NODES", help="those that speak AXI4-Lite")
    return result


def refuse_idle_options(given: argparse.Namespace, places: bool) -> None:
    on_it = f"on {'an' if given.design.startswith('a') else 'a'} {given.design}"
    for names, idle, when in [
        (["node"], given.design in ("torus", "axi-torus", "board"), on_it),
        (["max_beats", "node_clocks"], given.design in ("router", "board"), on_it),
        (["mesh"], given.design == "board", on_it),
        (["link_cycles"], not given.design.endswith("torus"), on_it),
        (["flush_cycles"], given.design not in ("node", "torus"), on_it),
        (["address_bits", "id_bits", "outstanding"], not given.design.startswith("axi"), on_it),
        (["range", "lite_managers", "lite_subordinates"], given.design != "axi-torus", on_it),
        (["export"], not given.design.endswith("torus"), on_it),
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


def given_fields(given: argparse.Namespace, kind: type) -> dict[str, Any]:
    values = {field.name: getattr(given, field.name, None) for field in dataclasses.fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def check_node(node: int, network: Network) -> None:
    if node >= network.nodes:
        raise BadInput(f"node {node} is not on the {network.name} {network.kind} (0 to {network.nodes - 1})")


def axi_settings(given: argparse.Namespace, network: Network) -> Axi:
    if network.flit_bits not in (32, 64, 128):
        raise BadInput(f"--flit-bits: AXI4's data has 32, 64 or 128 bits, not {network.flit_bits}")
    if not 16 <= network.max_beats <= 256:
        raise BadInput(f"--max-beats: must be 16 to 256 for AXI4, not {network.max_beats}")
    axi = Axi(ranges=dict(given.range or []), **given_fields(given, Axi))
    for node in [*axi.ranges, *axi.lite_managers, *axi.lite_subordinates]:
        check_node(node, network)
    for node, span in given.range or []:
        if axi.ranges[node] != span:
            raise BadInput(f"--range: node {node} has two, and can have only one")
        if sum(span) > 1 << axi.address_bits or span[1] >> axi.address_bits:
            raise BadInput(f"--range: that of node {node} does not fit {axi.address_bits} address bits")
    for low, high in itertools.pairwise(sorted(axi.ranges, key=lambda node: axi.ranges[node])):
        if sum(axi.ranges[low]) > axi.ranges[high][0]:
            raise BadInput(f"--range: those of nodes {low} and {high} overlap at {axi.ranges[high][0]:#x}")
    return axi


def parse() -> Options:
    given = parser().parse_args()
    family = given.family or ("ecp5" if given.design == "board" else "xc7")
    can_place = family == "ecp5" if given.design == "board" else family in DEVICES
    steps = given.only or [step for step in STEPS if step != "place" or can_place]
    if "place" in steps and not can_place:
        raise BadInput(f"a {given.design} cannot be placed for {family}")
    refuse_idle_options(given, "place" in steps)

    default_torus, least, most = DESIGNS[given.design]
    sides = given.torus or given.mesh or torus_sides(default_torus)
    fields: dict[str, Any] = {**(BOARD_ROUTER if given.design == "board" else {}), **given_fields(given, Network)}
    fields["mesh"] = given.mesh is not None
    network = Network(sides, **fields)
    if not least <= math.prod(sides) <= most:
        raise BadInput(f"`synth {given.design}` takes {least} to {most:,} nodes; {network.name} has {network.nodes:,}")
    node = min(27, network.nodes - 1) if given.node is None else given.node
    check_node(node, network)
    if given.design.startswith("axi"):
        network = dataclasses.replace(network, axi=axi_settings(given, network))
    module = given.module or f"ouro_{'axi_' if network.axi else ''}{network.kind}_{network.name}"
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", module):
        raise BadInput(f"--module: {module!r} is not a plain Verilog name")
    for output in (given.export, given.json):
        if output is not None and str(output) != "-":
            check_writable(Path(output))
    return Options(given.design, network, node, family, steps, given.seed or 1, given.export, module, given.json)
