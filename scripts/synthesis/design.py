"""What there is to synthesize."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from .tools import ROOT

RTL = ROOT / "rtl"
SOURCE_LISTS = ["router/sources.f", "torus/sources.f", "endpoint/sources.f", "torus/axis.f", "fpga/sources.f"]


@dataclass(frozen=True)
class Network:
    sides: list[int]
    flit_bits: int = 32
    vc_depth: int = 4
    max_beats: int = 64

    @property
    def name(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def nodes(self) -> int:
        return math.prod(self.sides)

    def parameters(self) -> dict[str, int]:
        """Those that every top module has."""
        return {**dict(zip(["SizeX", "SizeY", "SizeZ"], [*self.sides, 1, 1], strict=False)), "Depth": self.vc_depth}


@dataclass(frozen=True)
class Design:
    top: str
    clock: str
    parameters: dict[str, int] = field(default_factory=dict)
    wrappers: list[Path] = field(default_factory=list)
    has_many_routers: bool = False

    def elaboration(self) -> list[str]:
        """The Yosys commands that read it."""
        lists = [RTL / name for name in SOURCE_LISTS]
        listed = [path.with_name(name) for path in lists for name in path.read_text().split()]
        files = " ".join(f'"{path}"' for path in [*listed, *self.wrappers])
        values = " ".join(f"-chparam {name} {value}" for name, value in self.parameters.items())
        return [f"read_verilog -sv -noautowire -defer {files}", f"hierarchy -top {self.top} {values}"]

    def preparation(self) -> list[str]:
        """The Yosys commands that come before synthesis."""
        # Yosys's `share` pass puts every pair of shifters to a SAT solver, which takes hours on a torus.
        shifters_to_gates = ["proc", "opt_expr", "opt_clean", "wreduce", "techmap t:$shl t:$shr", "opt -fast"]
        return self.elaboration() + (shifters_to_gates if self.has_many_routers else [])


def router(network: Network, node: int) -> Design:
    parameters = {**network.parameters(), "FlitBits": network.flit_bits, "Node": node}
    return Design("ouro_strapped_router", "clk_i", parameters)


def router_with_endpoint(network: Network, node: int) -> Design:
    return Design("ouro_strapped_node", "clk_i", {**router(network, node).parameters, "MaxBeats": network.max_beats})


def board(network: Network) -> Design:
    return Design("ouro_board", "clk_i", {**network.parameters(), "DataBits": network.flit_bits}, has_many_routers=True)


def ulx3s(network: Network) -> Design:
    return Design(
        "ouro_ulx3s", "clk_25mhz", board(network).parameters, [RTL / "fpga" / "ouro_ulx3s.sv"], has_many_routers=True
    )
