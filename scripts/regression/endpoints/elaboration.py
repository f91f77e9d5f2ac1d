"""Both tops elaborate without a warning in slang. An illegal parameter stops it and Verilator, by name."""

from collections.abc import Iterator
from functools import partial

from synthesis import tools

from .. import rtl
from ..checks import Check, must_fail, output_of
from ..options import Options
from . import tops
from .tops import PAGE, Top


def stream(**parameters: int) -> Top:
    return Top("", "ouro_torus", (2, 1, 1), parameters)


def axi(**parameters: int) -> Top:
    return Top("", "ouro_axi_torus", (2, 1, 1), parameters)


def mapped(bases: list[int], sizes: list[int]) -> Top:
    return Top("", "ouro_axi_torus", (2, 1, 1), by_node={"Bases": bases, "Sizes": sizes})


ILLEGAL = [
    (Top("", "ouro_torus", (17, 16, 1)), "at most 256"),
    (stream(DataBits=40), "DataBits must"),
    (stream(MaxBeats=0), "MaxBeats must"),
    (stream(Vcs=5), "Vcs must"),
    (stream(Depth=17), "Depth must"),
    (stream(FlushCycles=-1), "FlushCycles must"),
    (Top("", "ouro_axi_torus", (17, 16, 1)), "at most 256"),
    (axi(DataBits=96), "DataBits must"),
    (axi(AddressBits=19), "AddressBits must"),
    (axi(AddressBits=65), "AddressBits must"),
    (axi(IdBits=0), "IdBits must"),
    (axi(Outstanding=33), "Outstanding must"),
    (axi(MaxBeats=15), "MaxBeats must"),
    (axi(Vcs=2), "Vcs must"),
    (mapped([0, PAGE], [2 * PAGE, PAGE]), "overlap"),
    (mapped([PAGE, 0], [PAGE, 3 * PAGE]), "overlap"),
    (mapped([0, PAGE], [256, PAGE]), "multiples of 4096"),
    (mapped([0, 2**32 - PAGE], [PAGE, 2 * PAGE]), "beyond AddressBits"),
]


def elaborate(options: Options, tool: str, top: Top, name: str) -> str:
    folder = options.workshop.folder / "illegal" / name
    sources = tops.sources()
    rtl.write(sources, folder)
    settings = [f"-G{parameter}={literal}" for parameter, literal in top.literals().items()]
    if tool == "verilator":
        flags = ["--lint-only", "-Wno-lint", "-Wno-style", "--top-module", top.module]
        return options.workshop.verilator([*flags, *settings, *sources], folder)
    script = ["read_slang -j 1 --ast-compilation-only -Werror --top", top.module, *settings, *sources]
    log = output_of([tools.yosys(), "-QT", "-p", " ".join(script).replace("-G", "-G ")], folder)
    return next(line for line in log.splitlines() if line.startswith("Build"))


def suite(options: Options) -> Iterator[Check]:
    for top in tops.QUICK:
        yield Check(f"slang-{top.name}", partial(elaborate, options, "slang", top, top.name), routine=True)
    for number, (top, message) in enumerate(ILLEGAL):
        for tool in ("verilator", "slang"):
            name = f"{tool}-{top.module}-{number}"
            yield Check(name, partial(must_fail, partial(elaborate, options, tool, top, name), message), routine=True)
