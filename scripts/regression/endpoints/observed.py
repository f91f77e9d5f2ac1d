"""Turns a mutated endpoint into what ABC compares: its ports from a reset on, with data only while it is valid."""

import json
import re
from pathlib import Path

from ..yosys import yosys

# The largest memories are cut out. Any data may be read from them, and their inputs count as outputs.
BLOCK_RAMS = "t:$mem_v2 r:SIZE>=16 %i r:WIDTH>=32 %i"
INJECT_BITS = 4  # of an inject_t, whose top bit is `valid`


def shown(name: str, bits: int, widths: dict[str, int]) -> str:
    """An expression for what an output tells its receiver."""
    if channel := re.fullmatch(r"([sm]_axis?_(?:aw|ar|[wbrt]))(?!valid|ready)\w+", name):
        return f"{channel[1]}valid ? {name} : 0"
    if ram := re.fullmatch(r"(ram\d+_WR_)(ADDR|DATA)", name):
        return f"{ram[1]}EN != 0 ? {name} : 0"
    if name.endswith("inject_data_o"):
        control = name.replace("_data", "")
        ports = range(widths[control] // INJECT_BITS)
        masks = [f"{{{bits // len(ports)}{{{control}[{INJECT_BITS * (port + 1) - 1}]}}}}" for port in reversed(ports)]
        return f"{name} & {{{', '.join(masks)}}}"
    return name


def wrapper(folder: Path) -> str:
    ports = json.loads((folder / "ports.json").read_text())["modules"]["mutants"]["ports"]
    widths = {name: len(port["bits"]) for name, port in ports.items()}
    declarations, body = [], ["reg started = 0;", "always @(posedge clk_i) started <= 1;"]
    for name, bits in widths.items():
        if ports[name]["direction"] == "input":
            declarations.append(f"input [{bits - 1}:0] {name}")
        else:
            declarations.append(f"output [{bits - 1}:0] seen_{name}")
            body += [f"wire [{bits - 1}:0] {name};", f"assign seen_{name} = started ? {shown(name, bits, widths)} : 0;"]
    connections = [f".{name}({'rst_i || !started' if name == 'rst_i' else name})" for name in widths]
    instance = f"mutants endpoint ({', '.join(connections)});"
    return "\n".join([f"module observed ({', '.join(declarations)});", *body, instance, "endmodule"])


def write_aiger(folder: Path) -> None:
    """From the folder's mutants.il, to mutants.aig."""
    script = [f"read_rtlil mutants.il; rename -hide {BLOCK_RAMS}; rename -enumerate -pattern ram% {BLOCK_RAMS}"]
    yosys(folder, "cut", [*script, f"expose -evert -sep _ {BLOCK_RAMS}; write_rtlil cut.il; write_json ports.json"])
    (folder / "observed.v").write_text(wrapper(folder))
    script = ["read_rtlil cut.il; read_verilog observed.v; hierarchy -top observed; proc; flatten; memory_map; techmap"]
    script += ["opt_expr -mux_undef; setundef -zero -undriven; dffunmap; aigmap; setundef -init -zero; opt_clean"]
    yosys(folder, "observed", [*script, "write_aiger -symbols mutants.aig"])
