"""A torus as one Verilog-2005 module, with a port group for each node."""

from pathlib import Path

from . import yosys
from .design import Design, Network


def node_ports(network: Network) -> list[tuple[str, str, int]]:
    """The direction, name and width of each port of a node; its number goes into the braces."""
    stream = [("tvalid", 1), ("tdata", network.flit_bits), ("tkeep", network.flit_bits // 8), ("tlast", 1)]
    sent = [*stream, ("tdest", 12), ("tuser", network.nodes + 1)]
    received = [*stream, ("tid", 12), ("tuser", 1)]
    return [
        *[("input", f"s{{}}_axis_{signal}", width) for signal, width in sent],
        ("output", "s{}_axis_tready", 1),
        *[("output", f"m{{}}_axis_{signal}", width) for signal, width in received],
        ("input", "m{}_axis_tready", 1),
        ("output", "dropped{}", 3),
    ]


def torus(network: Network, top: str) -> Design:
    """Wraps ouro_torus in a module whose ports have the names from which vendor tools infer interfaces."""
    ports = node_ports(network)
    nodes = range(network.nodes)
    clocks = ["aclk", *(f"aclk{node}" for node in nodes if network.node_clocks)]
    declarations = [f"input wire {name}" for name in [*clocks, "aresetn"]] + [
        f"{direction} wire [{width - 1}:0] {name.format(node)}" for node in nodes for direction, name, width in ports
    ]
    connections = [f".aclk({{{', '.join(reversed(clocks))}}})", ".aresetn(aresetn)"] + [
        f".{name.format('')}({{{', '.join(name.format(node) for node in reversed(nodes))}}})" for _, name, _ in ports
    ]
    parameters = {**network.stream_parameters(), "DataBits": network.flit_bits}
    values = ", ".join(f".{name}({value})" for name, value in parameters.items())
    wrapper = (
        f"module {top} ({', '.join(declarations)});\n"
        f"ouro_torus #({values}) torus ({', '.join(connections)});\nendmodule\n"
    )
    return Design(top, clocks, wrapper=wrapper, has_many_routers=True)


def verilog(network: Network, top: str, folder: Path) -> str:
    steps = ["opt_expr -mux_undef", "opt_clean", "memory -nomap", "opt -fast -purge", "bwmuxmap", "opt_clean -purge"]
    yosys.run("export", [*torus(network, top).elaboration(folder), *steps, "write_verilog -noattr export.v"], folder)
    text = (folder / "export.v").read_text()
    return f"// {top}: Ouro's {network.name} torus.\n{text}"
