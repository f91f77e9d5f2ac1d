"""What there is to synthesize."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from .tools import ROOT

RTL = ROOT / "rtl"
SOURCE_LISTS = ["router/sources.f", "torus/sources.f", "endpoint/sources.f", "torus/axis.f", "fpga/sources.f"]

Parameters = dict[str, int | str]


@dataclass(frozen=True)
class Network:
    sides: list[int]
    flit_bits: int = 32
    vc_depth: int = 8
    vcs: int = 6
    routing: str = "two-order"
    max_beats: int = 64
    flush_cycles: int = 1024
    node_clocks: bool = False

    @property
    def name(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def nodes(self) -> int:
        return math.prod(self.sides)

    def parameters(self) -> Parameters:
        """Those that every top module has."""
        sizes = dict(zip(["SizeX", "SizeY", "SizeZ"], [*self.sides, 1, 1], strict=False))
        return {**sizes, "Depth": self.vc_depth, "Vcs": self.vcs, "TwoOrders": int(self.routing == "two-order")}

    def stream_parameters(self) -> Parameters:
        own = {"MaxBeats": self.max_beats, "FlushCycles": self.flush_cycles, "NodeClocks": int(self.node_clocks)}
        return {**self.parameters(), **own}


def listed_sources() -> list[Path]:
    lists = [RTL / name for name in SOURCE_LISTS]
    return [path.with_name(name) for path in lists for name in path.read_text().split()]


@dataclass(frozen=True)
class Design:
    top: str
    clocks: list[str]
    parameters: Parameters = field(default_factory=dict)
    wrapper: str = ""  # the source of a top that no list holds
    has_many_routers: bool = False

    def elaboration(self, folder: Path) -> list[str]:
        """The Yosys commands that read it, from copies that this puts in `folder`."""
        sources = {path.name: path.read_text() for path in listed_sources()} | {"top.sv": self.wrapper}
        (folder / "rtl").mkdir(exist_ok=True)
        for name, text in sources.items():
            (folder / "rtl" / name).write_text(text)
        values = " ".join(f"-G {name}={value}" for name, value in self.parameters.items())
        limits = "--unroll-limit 1000000 --max-constexpr-steps 100000000"
        files = " ".join(f"rtl/{name}" for name in sources)
        return [f"read_slang -j 1 --ignore-assertions {limits} --top {self.top} {values} {files}"]

    def preparation(self, folder: Path) -> list[str]:
        """The Yosys commands that come before synthesis."""
        # Yosys's `share` pass puts every pair of shifters to a SAT solver, which takes hours on a torus.
        shifters_to_gates = ["opt_expr", "opt_clean", "wreduce", "techmap t:$shl t:$shr", "opt -fast"]
        return self.elaboration(folder) + (shifters_to_gates if self.has_many_routers else [])


def router(network: Network, node: int) -> Design:
    parameters = {**network.parameters(), "FlitBits": network.flit_bits, "Node": node}
    return Design("ouro_strapped_router", ["clk_i"], parameters)


def router_with_endpoint(network: Network, node: int) -> Design:
    parameters = {**network.stream_parameters(), "FlitBits": network.flit_bits, "Node": node}
    return Design("ouro_strapped_node", ["clk_i", "node_clk_i"], parameters)


def board(network: Network) -> Design:
    parameters = {**network.parameters(), "DataBits": network.flit_bits}
    return Design("ouro_board", ["clk_i"], parameters, has_many_routers=True)


def ulx3s(network: Network) -> Design:
    wrapper = (RTL / "fpga" / "ouro_ulx3s.sv").read_text()
    return Design("ouro_ulx3s", ["clk_25mhz"], board(network).parameters, wrapper, has_many_routers=True)
