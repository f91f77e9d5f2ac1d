"""An illegal parameter stops elaboration, with a message that names it, in both tools that read the RTL."""

from collections.abc import Iterator
from functools import partial

from synthesis import tools

from . import rtl
from .checks import Check, must_fail, output_of
from .options import Options
from .yosys import READ_SLANG

ILLEGAL = [
    ("ouro_router", {"Dimensions": 4}, "Dimensions must"),
    ("ouro_router", {"FlitBits": 48}, "FlitBits must"),
    ("ouro_router", {"FlitBits": 288}, "FlitBits must"),
    ("ouro_router", {"Depth": 1}, "Depth must"),
    ("ouro_router", {"Depth": 17}, "Depth must"),
    ("ouro_router", {"Vcs": 5}, "Vcs must"),
    ("ouro_router", {"HopCycles": 4}, "HopCycles must"),
    ("ouro_bare_torus", {"LinkCycles": 9}, "LinkCycles must"),
    ("ouro_bare_torus", {"SizeX": 65}, "must be 1 to 64"),
    ("ouro_bare_torus", {"SizeY": 0}, "must be 1 to 64"),
    ("ouro_bare_torus", {"SizeX": 64, "SizeY": 33, "SizeZ": 2}, "at most 4096 nodes"),
    ("ouro_bare_torus", {"Dimensions": 1}, "Dimensions must"),
]
LISTS_BESIDE_THE_ROUTER = {
    "ouro_router": [],
    "ouro_bare_torus": ["rtl/torus/sources.f"],
}


def elaborate(options: Options, tool: str, top: str, parameters: dict[str, int], name: str) -> str:
    folder = options.workshop.folder / "illegal" / name
    sources = rtl.router_sources()
    for source_list in LISTS_BESIDE_THE_ROUTER[top]:
        sources |= rtl.listed(source_list)
    rtl.write(sources, folder)
    if tool == "verilator":
        settings = [f"-G{parameter}={value}" for parameter, value in parameters.items()]
        flags = ["--lint-only", "-Wno-lint", "-Wno-style", "--top-module", top]
        return options.workshop.verilator([*flags, *settings, *sources], folder)
    change = " ".join(f"-G {parameter}={value}" for parameter, value in parameters.items())
    return output_of([tools.yosys(), "-p", f"{READ_SLANG} --top {top} {change} {' '.join(sources)}"], folder)


def suite(options: Options) -> Iterator[Check]:
    for top, parameters, message in ILLEGAL:
        for tool in ("verilator", "yosys"):
            name = "-".join([tool, top, *(f"{parameter}={value}" for parameter, value in parameters.items())])
            attempt = partial(elaborate, options, tool, top, parameters, name)
            yield Check(name, partial(must_fail, attempt, message), routine=True)
