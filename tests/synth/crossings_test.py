"""Every path between two clocks, in an export as Yosys reads it back, is one that the constraints name."""

import fnmatch
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def paths_between_clocks(design):
    """Pairs of a register or memory, and a register on another clock that it reaches."""
    with tempfile.TemporaryDirectory() as folder:
        export = [design, "--torus", "1", "--node-clocks", "--export", "top.v"]
        subprocess.run([sys.executable, ROOT / "scripts/synth", *export], cwd=folder, check=True)
        # `rename -wire` gives each register's cell the name that it has in the export.
        steps = "read_verilog top.v; hierarchy -auto-top; proc; rename -wire t:$*dff*; flatten; opt_clean"
        subprocess.run(["yosys", "-q", "-p", steps, "-o", "top.json"], cwd=folder, check=True)
        [cells] = [top["cells"] for top in json.loads(Path(folder, "top.json").read_text())["modules"].values()]

    def bits(cell, direction):
        ports = [port for port, way in cell["port_directions"].items() if way == direction and port != "CLK"]
        return [bit for port in ports for bit in cell["connections"][port]]

    drivers = {bit: name for name, cell in cells.items() for bit in bits(cell, "output")}
    writers = {name: cell for name, cell in cells.items() if cell["type"].startswith("$memwr")}
    clocks = {cell["parameters"]["MEMID"]: cell["connections"]["CLK"] for cell in writers.values()}
    clocks |= {name: cell["connections"]["CLK"] for name, cell in cells.items() if "dff" in cell["type"]}

    def sources(cell):
        found, pending, seen = set(), bits(cell, "input"), set()
        while pending:
            name = drivers.get(pending.pop())
            if name in clocks:
                found.add(name)
            elif name and name not in seen:
                seen.add(name)
                found |= {cells[name]["parameters"].get("MEMID")} & clocks.keys()
                pending += bits(cells[name], "input")
        return found

    ends = {name: cell for name, cell in cells.items() if name in clocks or name in writers}
    return {
        (source, name)
        for name, cell in ends.items()
        for source in sources(cell)
        if clocks[source] != cell["connections"]["CLK"]
    }


def constrained(file):
    """The patterns of each exception's two ends."""
    lines = (ROOT / "rtl/constraints" / file).read_text().replace("[all_clocks]", "[get_clocks *]").splitlines()
    ends = [re.findall(r"\[get_\w+ (?:-hier\w* )?(\*[\w*]*)(?:/D)?\]", line) for line in lines]
    return [pair for pair in ends if len(pair) == 2]


class Crossings(unittest.TestCase):
    def test_the_constraints_name_every_path_between_clocks_and_nothing_that_is_absent(self):
        self.assertEqual(constrained("ouro_crossings.xdc"), constrained("ouro_crossings.sdc"))
        for design in ("torus", "axi-torus"):
            unnamed = paths_between_clocks(design)
            for patterns in constrained("ouro_crossings.sdc"):
                named = {path for path in unnamed if all(map(fnmatch.fnmatch, path, patterns))}
                self.assertTrue(named, patterns)
                unnamed -= named
            self.assertEqual(unnamed, set())


if __name__ == "__main__":
    unittest.main()
