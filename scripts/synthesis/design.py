"""What there is to synthesize."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .tools import ROOT

RTL = ROOT / "rtl"
NETWORK_LISTS = ["router/sources.f", "torus/sources.f", "endpoint/sources.f", "torus/axis.f", "axi/sources.f"]

Parameters = dict[str, int | str]


@dataclass(frozen=True)
class Axi:
    """What only ouro_axi_torus has."""

    address_bits: int = 32
    id_bits: int = 4
    outstanding: int = 8
    ranges: dict[int, tuple[int, int]] = field(default_factory=dict)  # base and size by node; none for the default map
    lite_managers: list[int] = field(default_factory=list)
    lite_subordinates: list[int] = field(default_factory=list)

    def node_parameters(self, nodes: int) -> Parameters:
        """Those that have an element for each node."""

        def vector(bits: int, values: dict[int, int]) -> str:
            return f"{nodes * bits}'h{sum(value << node * bits for node, value in values.items()):x}"

        parameters: Parameters = {
            "LiteManagers": vector(1, dict.fromkeys(self.lite_managers, 1)),
            "LiteSubordinates": vector(1, dict.fromkeys(self.lite_subordinates, 1)),
        }
        if self.ranges:
            parameters["Bases"] = vector(self.address_bits, {node: base for node, (base, _) in self.ranges.items()})
            parameters["Sizes"] = vector(self.address_bits, {node: size for node, (_, size) in self.ranges.items()})
        return parameters


@dataclass(frozen=True)
class Network:
    sides: list[int]
    flit_bits: int = 32
    vc_depth: int = 8
    vcs: int = 6
    routing: str = "two-order"
    mesh: bool = False
    hop_cycles: int = 2
    link_cycles: int = 0
    max_beats: int = 64
    flush_cycles: int = 1024
    node_clocks: bool = False
    axi: Axi | None = None

    @property
    def name(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def kind(self) -> str:
        return "mesh" if self.mesh else "torus"

    @property
    def nodes(self) -> int:
        return math.prod(self.sides)

    def parameters(self) -> Parameters:
        """Those that every top module has."""
        sizes = dict(zip(["SizeX", "SizeY", "SizeZ"], [*self.sides, 1, 1], strict=False))
        router = {"Depth": self.vc_depth, "Vcs": self.vcs, "HopCycles": self.hop_cycles}
        return {**sizes, **router, "TwoOrders": int(self.routing == "two-order")}

    def endpoint_parameters(self) -> Parameters:
        """Those, and what either kind of endpoint adds."""
        shared = self.parameters() | {
            "Mesh": int(self.mesh),
            "MaxBeats": self.max_beats,
            "NodeClocks": int(self.node_clocks),
        }
        if not (axi := self.axi):
            return {**shared, "FlushCycles": self.flush_cycles}
        return {**shared, "AddressBits": axi.address_bits, "IdBits": axi.id_bits, "Outstanding": axi.outstanding}


def listed_sources() -> list[Path]:
    lists = [RTL / name for name in [*NETWORK_LISTS, "fpga/sources.f"]]
    return [path.with_name(name) for path in lists for name in path.read_text().split()]


@dataclass(frozen=True)
class Design:
    top: str
    clocks: list[str]
    parameters: Parameters = field(default_factory=dict)
    wrapper: str = ""  # the source of a top that no list holds
    has_many_routers: bool = False

    def elaboration(self, folder: Path, left_out: Sequence[str] = ()) -> list[str]:
        """The Yosys commands that read it, from copies that this puts in `folder`."""
        sources = {path.name: path.read_text() for path in listed_sources()} | {"top.sv": self.wrapper}
        (folder / "rtl").mkdir(exist_ok=True)
        for name, text in sources.items():
            (folder / "rtl" / name).write_text(text)
        values = " ".join(f"-G {name}={value}" for name, value in self.parameters.items())
        limits = "--unroll-limit 1000000 --max-constexpr-steps 100000000"
        files = " ".join(f"rtl/{name}" for name in sources)
        boxes = " ".join(f"--blackboxed-module {name}" for name in left_out)
        return [f"read_slang -j 1 --ignore-assertions {limits} {boxes} --top {self.top} {values} {files}"]

    def preparation(self, folder: Path) -> list[str]:
        """The Yosys commands that come before synthesis."""
        # Yosys's `share` pass puts every pair of shifters to a SAT solver, which takes hours on a torus.
        shifters_to_gates = ["opt_expr", "opt_clean", "wreduce", "techmap t:$shl t:$shr", "opt -fast"]
        return self.elaboration(folder) + (shifters_to_gates if self.has_many_routers else [])


def router(network: Network, node: int) -> Design:
    parameters = {**network.parameters(), "Mesh": int(network.mesh), "FlitBits": network.flit_bits, "Node": node}
    return Design("ouro_strapped_router", ["clk_i"], parameters)


def router_with_endpoint(network: Network, node: int) -> Design:
    top, width = ("ouro_strapped_axi_node", "DataBits") if network.axi else ("ouro_strapped_node", "FlitBits")
    return Design(
        top, ["clk_i", "node_clk_i"], {**network.endpoint_parameters(), width: network.flit_bits, "Node": node}
    )


def board(network: Network) -> Design:
    parameters = {**network.parameters(), "DataBits": network.flit_bits}
    return Design("ouro_board", ["clk_i"], parameters, has_many_routers=True)


def ulx3s(network: Network) -> Design:
    wrapper = "".join((RTL / "fpga" / name).read_text() for name in ("ecp5_pll.sv", "ouro_ulx3s.sv"))
    return Design("ouro_ulx3s", ["clk_25mhz"], board(network).parameters, wrapper, has_many_routers=True)
