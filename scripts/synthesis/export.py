"""A torus as one Verilog-2005 file, with a port group for each node."""

import re
from dataclasses import dataclass
from pathlib import Path

from . import yosys
from .design import Axi, Design, Network, listed_sources

# `read_slang` flattens what it reads. These modules are the same at every node, so each is read once, on its own.
SHARED = [
    "ouro_router",
    "ouro_endpoint",
    "ouro_sender",
    "ouro_receiver",
    "ouro_response_sender",
    "ouro_response_receiver",
]


@dataclass(frozen=True)
class Port:
    """One node's share of a port. Its number goes into the braces of `name`."""

    name: str
    bits: int
    is_input: bool
    is_brought_out: bool = True

    def declaration(self, node: int) -> str:
        return f"{'input' if self.is_input else 'output'} wire [{self.bits - 1}:0] {self.name.format(node)}"


def channel(prefix: str, is_input: bool, signals: dict[str, int]) -> list[Port]:
    ports = [Port(prefix + name, bits, is_input) for name, bits in {"valid": 1, **signals}.items()]
    return [*ports, Port(prefix + "ready", 1, not is_input)]


def stream_ports(network: Network) -> list[Port]:
    beat = {"data": network.flit_bits, "keep": network.flit_bits // 8, "last": 1}
    return [
        *channel("s{}_axis_t", True, {**beat, "dest": 12, "user": network.nodes + 1}),
        *channel("m{}_axis_t", False, {**beat, "id": 12, "user": 1}),
        Port("dropped{}", 3, False),
    ]


def axi_ports(network: Network, axi: Axi, node: int) -> list[Port]:
    """An AXI4-Lite port has only the signals of that protocol, and a node without a range has no subordinate's."""
    address = {"id": axi.id_bits, "addr": axi.address_bits, "len": 8, "size": 3, "burst": 2, "cache": 4, "prot": 3}
    ports = []
    for side, lite in (("s", axi.lite_managers), ("m", axi.lite_subordinates)):
        asks = side == "s"
        prefix = side + "{}_axi_"
        for port in [
            *channel(prefix + "aw", asks, address | ({"user": network.nodes + 1} if asks else {})),
            *channel(prefix + "w", asks, {"data": network.flit_bits, "strb": network.flit_bits // 8, "last": 1}),
            *channel(prefix + "b", not asks, {"id": axi.id_bits, "resp": 2}),
            *channel(prefix + "ar", asks, address),
            *channel(prefix + "r", not asks, {"id": axi.id_bits, "data": network.flit_bits, "resp": 2, "last": 1}),
        ]:
            is_used = asks or not axi.ranges or node in axi.ranges
            is_lite = port.name.endswith(("valid", "ready", "addr", "prot", "data", "strb", "resp"))
            ports.append(Port(port.name, port.bits, port.is_input, is_used and (is_lite or node not in lite)))
    return ports


def torus(network: Network, top: str) -> Design:
    """Wraps either torus in a module whose ports have the names from which vendor tools infer interfaces."""
    nodes = range(network.nodes)
    ports = [axi_ports(network, network.axi, node) if network.axi else stream_ports(network) for node in nodes]
    clocks = ["aclk", *(f"aclk{node}" for node in nodes if network.node_clocks)]
    declarations = [f"input wire {name}" for name in [*clocks, "aresetn"]]
    wires = []
    for node in nodes:
        for port in ports[node]:
            if port.is_brought_out:
                declarations.append(port.declaration(node))
            else:
                wires.append(f"wire [{port.bits - 1}:0] {port.name.format(node)}{' = 0' if port.is_input else ''};")
    connections = [f".aclk({{{', '.join(reversed(clocks))}}})", ".aresetn(aresetn)"] + [
        f".{port.name.format('')}({{{', '.join(port.name.format(node) for node in reversed(nodes))}}})"
        for port in ports[0]
    ]
    parameters = {**network.endpoint_parameters(), "DataBits": network.flit_bits, "LinkCycles": network.link_cycles}
    if network.axi:
        parameters |= network.axi.node_parameters(network.nodes)
    values = ", ".join(f".{name}({value})" for name, value in parameters.items())
    instance = f"{'ouro_axi_torus' if network.axi else 'ouro_torus'} #({values}) torus ({', '.join(connections)});"
    lines = [f"// {instance.partition(' torus (')[0]}", f"module {top} ({', '.join(declarations)});", *wires, instance]
    return Design(top, clocks, wrapper="\n".join([*lines, "endmodule\n"]), has_many_routers=True)


def module_text(design: Design, folder: Path, step: str, left_out: list[str], edits: list[str]) -> str:
    steps = [
        *design.elaboration(folder, left_out),
        *edits,
        # The constraints find registers by name, so no other name of theirs may be chosen.
        "rename -hide w:* w:*_q i:* o:* %u %u %d",
        "opt_expr -mux_undef; opt_clean; memory -nomap; opt -fast -purge; bwmuxmap; opt_clean -purge",
        f"write_verilog -noattr -noparallelcase {step}.v",
    ]
    yosys.run(step, steps, folder)
    return (folder / f"{step}.v").read_text()


def verilog(network: Network, top: str, folder: Path) -> str:
    """Every module's name starts with `top`, so that several exports can stand in one design."""
    design = torus(network, top)
    sources = {path.stem: path.read_text() for path in listed_sources()}
    names: dict[str, str] = {}
    modules: dict[str, str] = {}

    def share(instance: re.Match[str]) -> str:
        kind = instance[1]
        values = dict(re.findall(r"\.(\w+)\((.*)\)", instance[2]))
        parameters = {name: values[name] for name in re.findall(r"\bparameter +\w+ +(\w+)", sources[kind])}
        name = names.setdefault(repr((kind, parameters)), f"{top}_{kind.removeprefix('ouro_')}_{len(names)}")
        if name not in modules:
            edits = [f"rename -top {name}; delete -port w:probe_?; setundef -undriven -zero"]
            modules[name] = module_text(Design(kind, [], parameters), folder, kind, [], edits)
        return f"  {name} "

    text = module_text(design, folder, "export", SHARED, [])
    text = re.sub(rf"^  ({'|'.join(SHARED)}) #\((.*?)^  \) ", share, text, flags=re.MULTILINE | re.DOTALL)
    text = re.sub(r"^    \.probe_[io]\(.*\n", "", text, flags=re.MULTILINE)
    return "".join([design.wrapper.splitlines(keepends=True)[0], text, *modules.values()])
