"""Plants faults in one node's endpoint with Yosys's `mutate`, and counts those that the benches catch.

All mutants share one netlist, behind the input `mutant_i`, so it is compiled once. The rest of the torus stays RTL.
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .. import rtl
from ..checks import Check, Failed, must_fail
from ..mutation import SELECT_BITS, tally
from ..options import Options
from ..rtl import Edit, Sources
from ..yosys import READ_SLANG, yosys
from . import observed, tops
from .benches import TIMING, Run, run_model
from .tops import Top

UNMUTATED_PORTS = re.compile(r"-port (\w*CLK|\w*ARST) ")
ENDPOINTS = {"ouro_lone_endpoint": "ouro_strapped_endpoint", "ouro_axi_torus": "ouro_axi_endpoint"}
MUTATED = [
    dataclasses.replace(tops.LONE, name="stream-mutants"),
    # Two sources share each link into node 0. Its commands fill their flits, and its offsets use nearly every bit.
    Top(
        "axi-mutants",
        "ouro_axi_torus",
        (5, 1, 1),
        {"AddressBits": 38, "Vcs": 4},
        {"Bases": [0, 4 << 35, 6 << 35, 14 << 34, 15 << 34], "Sizes": [4 << 35, 2 << 35, 1 << 35, 1 << 34, 1 << 34]},
    ),
]
# Faults that once passed every test.
PLANTED = {
    "inverted data": Edit("ouro_outlet.sv", "<= flit_i;", "<= ~flit_i;"),
    "an address too narrow": Edit("ouro_endpoint_pkg.sv", "$clog2(count)", "$clog2(count - 1)"),
}


def with_one_node_replaced(sources: Sources, top: Top, instance: str) -> Sources:
    """Puts a module of the endpoint's name and header in its place, which holds `instance` at one node."""
    endpoint = ENDPOINTS[top.module]
    text = sources[f"{endpoint}.sv"]
    header = text[text.index(f"module {endpoint}") : text.index("\n);\n")]
    parameters = ", ".join(f".{name}({name})" for name in re.findall(r"\bparameter\b.*?(\w+) +=", header))
    original = f"{endpoint}_rtl #({parameters}) original (.*);"
    node = top.parameters.get("Node", 0)
    chooser = f"{header}\n);\nif (Node == {node}) begin {instance} end else {original}\nendmodule\n"
    return sources | {f"{endpoint}.sv": text.replace(f"module {endpoint}", f"module {endpoint}_rtl") + chooser}


def generate(top: Top, sources: Sources, mutants: int, folder: Path) -> None:
    if top.module == "ouro_axi_torus":
        top = dataclasses.replace(top, by_node=top.address_map())
    values = " ".join(f"-G {name}={literal}" for name, literal in top.literals().items())
    rtl.write(sources, folder)
    script = [
        f"{READ_SLANG} --ignore-assertions --top {ENDPOINTS[top.module]} {values} {' '.join(sources)}",
        "rename -top mutants; bmuxmap; demuxmap; opt -mux_undef; wreduce; peepopt; memory -nomap -nordff",
        "opt -full -purge; wreduce; setundef -zero -undriven; bwmuxmap; opt -purge",
        f"mutate -list {mutants + mutants // 4} -o all.txt; write_rtlil endpoint.il",
    ]
    yosys(folder, "generate", script)

    usable = [line for line in (folder / "all.txt").read_text().splitlines() if not UNMUTATED_PORTS.search(line)]
    numbered = [f"{line} -ctrl mutant_i {SELECT_BITS} {number}\n" for number, line in enumerate(usable[:mutants], 1)]
    (folder / "mutants.ys").write_text("".join(numbered))
    script = ["read_rtlil endpoint.il; script mutants.ys; opt_clean -purge; write_rtlil mutants.il"]
    script += ["splitnets -driver; rename -hide"]
    yosys(folder, "netlist", [*script, "write_verilog -noattr -noparallelcase mutants.v"])
    observed.write_aiger(folder)


def first_failure(options: Options, top: Top, model: Path, mutant: int) -> str | None:
    timing = [TIMING] if top.module == "ouro_axi_torus" else []
    for seed in [*options.seeds[:1], *timing, *options.seeds[1:]]:
        try:
            run_model(options, Run(top, seed), model, mutant)
        except Failed as failure:
            return f"{Run(top, seed)}: {failure}"
    return None


def mutate(options: Options, top: Top) -> str:
    shop = options.workshop
    sources = tops.sources()
    recipe = (top, sources, options.mutants, inspect.getsource(generate), inspect.getsource(observed))
    folder = shop.cached(top.name, recipe, partial(generate, top, sources, options.mutants))
    instance = 'logic [15:0] mutant_i; initial if (!$value$plusargs("mutant=%d", mutant_i)) $stop; mutants m (.*);'
    sources = with_one_node_replaced(sources, top, instance) | {"mutants.v": (folder / "mutants.v").read_text()}
    model = tops.model(shop, top, f"{top.name}-model", sources, [], "-Og")
    if failure := first_failure(options, top, model, 0):
        raise Failed(f"the netlist fails without a mutant: {failure}")
    return tally(options, folder, partial(first_failure, options, top, model), "&get; &lcorr; &scorr -C 200; &put")


def run_with_fault(options: Options, name: str) -> str:
    top = tops.ODD_STREAM
    model = tops.model(options.workshop, top, name.replace(" ", "-"), tops.sources(PLANTED[name]), [], "-O0")
    return run_model(options, Run(top, options.seeds[0]), model)


def suite(options: Options) -> Iterator[Check]:
    for name in PLANTED:
        yield Check(name, partial(must_fail, partial(run_with_fault, options, name), "cycle "))
    for top in MUTATED:
        yield Check(top.name, partial(mutate, options, top))
