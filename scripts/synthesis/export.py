"""A torus as one Verilog-2005 file, with a port group for each node."""

import re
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


def torus(network: Network, top: str, folder: Path) -> Design:
    """Wraps ouro_torus in a module whose ports have the names from which vendor tools infer interfaces."""
    ports = node_ports(network)
    nodes = range(network.nodes)
    declarations = ["input wire aclk", "input wire aresetn"] + [
        f"{direction} wire [{width - 1}:0] {name.format(node)}" for node in nodes for direction, name, width in ports
    ]
    connections = [".aclk(aclk)", ".aresetn(aresetn)"] + [
        f".{name.format('')}({{{', '.join(name.format(node) for node in reversed(nodes))}}})" for _, name, _ in ports
    ]
    parameters = {**network.parameters(), "DataBits": network.flit_bits, "MaxBeats": network.max_beats}
    values = ", ".join(f".{name}({value})" for name, value in parameters.items())
    wrapper = folder / "wrapper.v"
    wrapper.write_text(
        f"module {top} ({', '.join(declarations)});\n"
        f"ouro_torus #({values}) torus ({', '.join(connections)});\nendmodule\n"
    )
    return Design(top, "aclk", wrappers=[wrapper], has_many_routers=True)


def verilog(network: Network, top: str, folder: Path) -> str:
    """Every module's name starts with `top`, so that several exports can stand in one design."""
    steps = ["hierarchy -check", "proc", "opt_expr -mux_undef", "opt_clean", "memory -nomap", "opt -fast -purge"]
    yosys.run("export", [*torus(network, top, folder).elaboration(), *steps, "write_verilog -noattr export.v"], folder)
    text = (folder / "export.v").read_text()
    names = [name for name in re.findall(r"^module ([^\s(]+)", text, flags=re.MULTILINE) if name != top]
    plain = {name: f"{top}_{re.findall(r'ouro_([a-z_]+)', name)[0]}_{index}" for index, name in enumerate(names)}
    text = re.sub(r"^(module | +)([^\s(]+)", lambda m: m[1] + plain.get(m[2], m[2]), text, flags=re.MULTILINE)
    return (
        f"// {top}: Ouro's {network.name} torus. Beats of {network.flit_bits} bits, at most {network.max_beats} to a "
        f"packet; VCs of {network.vc_depth} flits.\n{text}"
    )
