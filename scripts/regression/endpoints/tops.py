"""The top modules that the benches of tb/tops run on, and their models."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from .. import rtl
from ..checks import Failed
from ..rtl import Edit, Sources
from ..workshop import PLUGINS, Workshop

LISTS = ["router/sources.f", "torus/sources.f", "endpoint/sources.f", "torus/axis.f", "axi/sources.f"]
PAGE = 4096
FLAGS = {"TwoOrders", "Mesh", "NodeClocks", "LiteManagers", "LiteSubordinates"}

# The manual's. A model gets only what its Top names, so the benches fail if the RTL has other defaults.
DEFAULTS = {
    "ouro_torus": {"DataBits": 32, "MaxBeats": 64, "FlushCycles": 1024},
    "ouro_axi_torus": {"DataBits": 32, "AddressBits": 32, "IdBits": 4, "MaxBeats": 64},
    "ouro_lone_endpoint": {"DataBits": 32},
}


@dataclass(frozen=True)
class Top:
    name: str
    module: str
    sides: tuple[int, int, int]
    parameters: dict[str, int] = field(default_factory=dict)
    by_node: dict[str, list[int]] = field(default_factory=dict)

    @property
    def sizes(self) -> dict[str, int]:
        return dict(zip(["SizeX", "SizeY", "SizeZ"], self.sides, strict=True))

    @property
    def values(self) -> dict[str, int]:
        return DEFAULTS[self.module] | self.sizes | self.parameters

    def literals(self) -> dict[str, str]:
        """Each parameter that it names, as SystemVerilog."""
        literals = {
            name: f"1'b{value}" if name in FLAGS else str(value)
            for name, value in (self.sizes | self.parameters).items()
        }
        for name, values in self.by_node.items():
            bits = 1 if name in FLAGS else self.values["AddressBits"]
            literals[name] = f"{bits * len(values)}'h{sum(value << bits * node for node, value in enumerate(values)):x}"
        return literals

    def address_map(self) -> dict[str, list[int]]:
        nodes = math.prod(self.sides)
        stride = 1 << self.values.get("AddressBits", 32) - 8
        default = {"Bases": [node * stride for node in range(nodes)], "Sizes": [stride] * nodes}
        return {name: self.by_node.get(name, values) for name, values in default.items()}

    def bench_arguments(self) -> list[str]:
        nobody = [0] * math.prod(self.sides)
        lists = {"LiteManagers": nobody, "LiteSubordinates": nobody} | self.address_map() | self.by_node
        settings = {"top": self.module, **self.values}
        settings |= {name: " ".join(map(str, values)) for name, values in lists.items()}
        return [f"{name}={value}" for name, value in settings.items()]


def sources(edit: Edit | None = None) -> Sources:
    texts = {name: text for path in LISTS for name, text in rtl.listed(f"rtl/{path}").items()}
    texts |= rtl.read("tb/models/plugins/ouro_lone_endpoint.sv")
    if edit:
        if texts.get(edit.file, "").count(edit.old) != 1:
            raise Failed(f"{edit.file} does not hold `{edit.old}` once: update that edit in scripts/regression")
        texts[edit.file] = texts[edit.file].replace(edit.old, edit.new)
    return texts


def model(shop: Workshop, top: Top, name: str, texts: Sources, flags: list[str], optimize: str) -> Path:
    """Every X and the state at power-up are random, and the assertions run."""
    flags = ["--top-module", top.module, "--assert", "--x-assign", "unique", "--x-initial", "unique", *flags]
    flags += [f"-G{parameter}={literal}" for parameter, literal in top.literals().items()]

    def make(folder: Path) -> None:
        rtl.write(texts, folder)
        common = ["--cc", "--prefix", "Model", "--Mdir", ".", "--output-split", "0", "-Wno-fatal", "-fno-dfg"]
        shop.verilator([*common, "-fno-split", *flags, *texts], folder)
        ports = re.findall(r"VL_(IN|OUT)\w*\(&(\w+),(\d+),0", (folder / "Model.h").read_text())
        rows = [f"OURO_PORT({port}, {int(msb) + 1}, {str(way == 'OUT').lower()})\n" for way, port, msb in ports]
        (folder / "ports.inc").write_text("".join(rows))
        macros = [f"-DVM_TRACE={int('--trace-fst' in flags)}", f"-DVM_COVERAGE={int('--coverage-line' in flags)}"]
        shop.compile(folder, "top.cpp", [optimize, *macros])

    glue = [path.read_text() for path in (PLUGINS / "top.cpp", PLUGINS.parent / "top_plugin.hpp")]
    return shop.cached(name, (texts, flags, optimize, glue), make) / "model.so"


# Verilator compiles each router anew, so these are small.
STREAM = Top("stream", "ouro_torus", (2, 2, 1))
ODD_STREAM = Top(
    "stream-odd",
    "ouro_torus",
    (3, 1, 1),
    {"DataBits": 96, "MaxBeats": 17, "FlushCycles": 100, "Depth": 3, "Vcs": 4, "NodeClocks": 1}
    | {"Mesh": 1, "HopCycles": 3, "LinkCycles": 1},
)
AXI = Top("axi", "ouro_axi_torus", (2, 1, 1))
ODD_AXI = Top(
    "axi-odd",
    "ouro_axi_torus",
    (5, 1, 1),
    {"DataBits": 64, "AddressBits": 23, "IdBits": 3, "Outstanding": 3, "MaxBeats": 17, "Vcs": 4, "NodeClocks": 1},
    {
        "Bases": [3 * PAGE, 16 * PAGE, 0, 2**23 - 7 * PAGE, 24 * PAGE],
        "Sizes": [11 * PAGE, 8 * PAGE, 0, 7 * PAGE, 999 * PAGE],
        "LiteManagers": [0, 0, 1, 1, 0],
        "LiteSubordinates": [0, 1, 0, 1, 0],
    },
)
# Its sets span two windows of labels.
LONE = Top("lone", "ouro_lone_endpoint", (8, 4, 1), {"Node": 13, "Vcs": 4, "MaxBeats": 5, "FlushCycles": 40})
QUICK = [LONE, STREAM, ODD_STREAM, AXI, ODD_AXI]
AXI_3X3 = Top("axi-3x3", "ouro_axi_torus", (3, 3, 1))
# The ends of each parameter's range, and other shapes.
OTHERS = [
    Top("stream-least", "ouro_torus", (1, 1, 1), {"MaxBeats": 1, "FlushCycles": 0, "Depth": 2}),
    Top("stream-3d", "ouro_torus", (2, 1, 2), {"DataBits": 256, "MaxBeats": 3, "FlushCycles": 30, "TwoOrders": 0}),
    Top("stream-18", "ouro_torus", (18, 1, 1), {"MaxBeats": 5, "FlushCycles": 0}),
    Top("stream-mesh", "ouro_torus", (3, 3, 1), {"Mesh": 1, "Vcs": 4, "MaxBeats": 9}),
    Top("stream-long", "ouro_torus", (2, 1, 1), {"DataBits": 64, "MaxBeats": 300, "Depth": 16}),
    Top("lone-3d", "ouro_lone_endpoint", (7, 6, 6), {"Node": 200, "Vcs": 6, "MaxBeats": 17, "FlushCycles": 1024}),
    Top("axi-least", "ouro_axi_torus", (1, 1, 1), {"AddressBits": 20, "IdBits": 1, "Outstanding": 1, "MaxBeats": 16}),
    Top(
        "axi-most",
        "ouro_axi_torus",
        (2, 1, 1),
        {"DataBits": 128, "AddressBits": 64, "IdBits": 32, "Outstanding": 32, "MaxBeats": 256},
    ),
    Top("axi-mesh", "ouro_axi_torus", (3, 1, 1), {"Mesh": 1, "HopCycles": 3, "LinkCycles": 2}),
    AXI_3X3,
]
