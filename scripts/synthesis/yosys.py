"""Area and logic depth."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from . import tools
from .design import Design


@dataclass(frozen=True)
class Family:
    """How to synthesize for a family, and the patterns of the cell types that each figure counts."""

    command: str
    cells: dict[str, str]


REWRITE, BALANCE, MAP = "&synch2;&if,{W}", "&sopb,-C,16,-R,1", "&dch,-f;&if,{W}"
ABC_PASSES = ";&st;".join([REWRITE, BALANCE, REWRITE, MAP, MAP])
# Yosys has no timing for a block RAM, whose data comes 5.3 ns later than a flip-flop's. A cell on each output says so.
DELAY_BLOCK_RAMS = [
    "read_verilog -lib -specify <<END",
    "(* abc9_box *) module ram_delay (input A, output Y); specify (A => Y) = 5300; endspecify endmodule",
    "END",
    "submod -name rams t:DP16KD",
    "iopadmap -bits -outpad ram_delay A:Y rams",
    "flatten",
    "setattr -unset keep t:ram_delay",
]
SYNTH_ECP5 = [
    "synth_ecp5 -abc9 -nodsp -run :map_gates",
    "techmap t:$alu r:Y_WIDTH<16 %i",  # Short sums are quicker in LUTs than in carry chains.
    "synth_ecp5 -abc9 -run map_gates:map_luts",
    # Or abc9 takes a synchronous reset for a path through the flip-flop, and cuts the logic where it sees loops.
    "blackbox =TRELLIS_FF",
    *DELAY_BLOCK_RAMS,
    # Rewriting the logic, and mapping it again and again for delay, shortens the longest path.
    f'scratchpad -set abc9.script "+&scorr;&sweep;{ABC_PASSES}"',
    "scratchpad -set abc9.verify false",  # ABC's check of its own work takes many minutes on an AXI4 node.
    "abc9 -maxlut 4 -W 900",  # What a wire takes after routing, in ps. The usual 300 lets paths grow deeper.
    "chtype -map ram_delay $_BUF_",
    "clean",
    "synth_ecp5 -abc9 -run map_cells:check",  # The step that is left out only renames cells, slowly.
    "blackbox =A:whitebox",
]
# `synth -flatten`, but a memory larger than any router's buffer stays whole, as it would in a block RAM.
SYNTH_GATES = [
    "synth -flatten -run :fine",
    "opt -fast -full; memory_map r:SIZE<=64; opt -full",
    "techmap; opt -fast",
]
FAMILIES = {
    "xc7": Family(
        "synth_xilinx -flatten -family xc7 -noiopad",
        {"luts": "LUT[1-6]", "ffs": "FD.E", "carries": "CARRY4", "lut_rams": r"RAM\d.*", "block_rams": "RAMB.*"},
    ),
    "ecp5": Family(
        "\n".join(SYNTH_ECP5),
        {"luts": "LUT4", "ffs": "TRELLIS_FF", "carries": "CCU2C", "lut_rams": ".*DPR16X4", "block_rams": ".*16KD"},
    ),
    "ice40": Family(
        "synth_ice40",
        {"luts": "SB_LUT4", "ffs": "SB_DFF.*", "carries": "SB_CARRY", "block_rams": "SB_RAM40.*"},
    ),
}


def run(step: str, commands: list[str], folder: Path) -> str:
    script = folder / f"{step}.ys"
    script.write_text("".join(f"{command}\n" for command in commands))
    return tools.run(step, [tools.yosys(), "-s", script.name], folder)


def area(design: Design, family: str, folder: Path) -> dict[str, int]:
    """Counts the family's cells, and leaves them in netlist.json and netlist.v."""
    outputs = ["tee -q -o cells.json stat -json", "write_json netlist.json", "write_verilog -noattr netlist.v"]
    run("synthesis", [*design.preparation(folder), FAMILIES[family].command, *outputs], folder)
    counts = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]
    return {
        figure: sum(count for cell, count in counts.items() if re.fullmatch(pattern, cell))
        for figure, pattern in FAMILIES[family].cells.items()
    }


def depth(design: Design, folder: Path) -> int:
    """The most six-input LUTs between two registers, whatever the family. path.txt shows the path."""
    # Through a file, as the WebAssembly Yosys prints nothing once it has run ABC.
    # Without the flip-flops, by whose enables Yosys 0.71 would map the logic in separate parts.
    mapping = ["abc -lut 6 t:$_*DFF* %n", "opt_clean", "tee -q -o path.txt ltp -noff"]
    run("depth", [*design.preparation(folder), *SYNTH_GATES, *mapping], folder)
    return int(re.findall(r"Longest topological path in .* \(length=(\d+)\)", (folder / "path.txt").read_text())[-1])
