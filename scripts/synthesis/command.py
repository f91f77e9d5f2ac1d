"""Runs the steps that the options ask for, and reports."""

import dataclasses
import fcntl
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from . import design, export, nextpnr, tools, yosys
from .options import Options, parse

Figures = dict[str, object]

FIGURES = {
    "luts": "{:,} LUTs",
    "ffs": "{:,} flip-flops",
    "carries": "{:,} carry cells",
    "lut_rams": "{:,} LUT RAMs",
    "block_rams": "{:,} block RAMs",
    "depth": "depth {}",
    "fmax_mhz": "{} MHz",
    "not_placed": "not placed, as {}",
    "bitstream": "bitstream in {}",
}


def chosen_design(options: Options, folder: Path) -> design.Design:
    if options.design == "router":
        return design.router(options.network, options.node)
    if options.design in ("node", "axi-node"):
        return design.router_with_endpoint(options.network, options.node)
    if options.design in ("torus", "axi-torus"):
        return export.torus(options.network, options.module)
    return design.board(options.network)


def measure_ulx3s(options: Options, folder: Path) -> Figures:
    figures: Figures = {}
    if options.steps != ["depth"]:
        figures |= yosys.area(design.ulx3s(options.network), "ecp5", folder)
    if "depth" in options.steps:
        figures["depth"] = yosys.depth(design.board(options.network), folder)
    if "place" in options.steps:
        figures["fmax_mhz"] = nextpnr.place_ulx3s(options.seed, folder)
        figures["bitstream"] = os.path.relpath(folder / "ulx3s.bit")
    return figures


def measure(options: Options, folder: Path) -> Figures:
    if (options.design, options.family) == ("board", "ecp5"):
        return measure_ulx3s(options, folder)
    chosen = chosen_design(options, folder)
    figures: Figures = {}
    if options.steps != ["depth"]:
        figures |= yosys.area(chosen, options.family, folder)
    if "depth" in options.steps:
        figures["depth"] = yosys.depth(chosen, folder)
    if "place" in options.steps:
        try:
            figures["fmax_mhz"] = nextpnr.place_in_harness(chosen, options.family, options.seed, folder)
        except (nextpnr.DoesNotFit, tools.BadInput) as reason:
            if options.steps == ["place"]:
                raise
            figures["not_placed"] = str(reason)
    return figures


def write(destination: str, text: str) -> None:
    """Replaces a file in one step; streams to anything else."""
    path = Path(destination).resolve()
    if destination == "-":
        sys.stdout.write(text)
    elif Path(destination).exists() and not path.is_file():
        Path(destination).write_text(text)
    else:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            Path(folder, "new").write_text(text)
            Path(folder, "new").replace(path)


def report(options: Options, figures: Figures) -> None:
    configuration = {"design": options.design, "family": options.family, "torus": options.network.name}
    sizes = {
        name: size for name, size in dataclasses.asdict(options.network).items() if name != "sides" and size is not None
    }
    version = re.findall(r"name: ouro:noc:torus:(\S+)", (design.RTL / "ouro.core").read_text())[0]
    settings = {**configuration, **sizes, "node": options.node, "seed": options.seed}
    if options.json:
        result = {"format": 1, "version": version, "configuration": settings, **figures}
        write(options.json, json.dumps(result, indent=2) + "\n")
    if options.json != "-":
        summary = ", ".join(FIGURES[name].format(value) for name, value in figures.items())
        print(f"{options.design}, {options.network.name}, {options.family}: {summary}")


def run(options: Options) -> None:
    if options.design == "board" and options.family == "ecp5" and "place" in options.steps:
        nextpnr.program("ecp5", "nextpnr-ecp5")  # If it cannot be had, say so before the long steps.
    tools.yosys()
    purpose = (
        f"export-{options.module}" if options.export else f"{options.design}-{options.network.name}-{options.family}"
    )
    folder = tools.WORK / purpose
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two runs in one folder would read each other's files.
        if options.export:
            write(str(options.export), export.verilog(options.network, options.module, folder))
        else:
            report(options, measure(options, folder))


def main() -> int:
    try:
        run(parse())
    except (tools.BadInput, tools.ToolFailure, OSError) as error:
        print(f"synth: {error}", file=sys.stderr)
        return 2 if isinstance(error, tools.BadInput) else 1
    except KeyboardInterrupt:
        return 130
    return 0
