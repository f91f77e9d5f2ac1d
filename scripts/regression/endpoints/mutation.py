"""Plants faults in node 0's endpoint with Yosys's `mutate`, and counts those that the benches catch.

All mutants share one netlist, behind the input `mutant_i`, so it is compiled once. The rest of the torus stays RTL.
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from synthesis import tools

from .. import rtl
from ..checks import Check, Failed, must_fail, output_of
from ..options import Options
from ..rtl import Edit, Sources
from . import tops
from .benches import TIMING, Run, run_model
from .tops import Top

LEAST_KILLED = 0.95
UNMUTATED_PORTS = re.compile(r"-port (\w*CLK|\w*ARST) ")
ENDPOINTS = {"ouro_torus": "ouro_strapped_endpoint", "ouro_axi_torus": "ouro_axi_endpoint"}
MUTATED = [
    Top("stream-mutants", "ouro_torus", (4, 1, 1), {"MaxBeats": 17, "FlushCycles": 100}),
    Top("axi-mutants", "ouro_axi_torus", (3, 1, 1), {"AddressBits": 24}),
]
# Faults that once passed every test.
PLANTED = {
    "inverted data": Edit("ouro_outlet.sv", "<= flit_i;", "<= ~flit_i;"),
    "an address too narrow": Edit("ouro_endpoint_pkg.sv", "$clog2(count)", "$clog2(count - 1)"),
}


def with_node_zero_replaced(sources: Sources, endpoint: str, instance: str) -> Sources:
    """Puts a module of the endpoint's name and header in its place, which holds `instance` at node 0."""
    text = sources[f"{endpoint}.sv"]
    header = text[text.index(f"module {endpoint}") : text.index("\n);\n")]
    parameters = ", ".join(f".{name}({name})" for name in re.findall(r"\bparameter\b.*?(\w+) +=", header))
    original = f"{endpoint}_rtl #({parameters}) original (.*);"
    chooser = f"{header}\n);\nif (Node == 0) begin {instance} end else {original}\nendmodule\n"
    return sources | {f"{endpoint}.sv": text.replace(f"module {endpoint}", f"module {endpoint}_rtl") + chooser}


def generate(top: Top, sources: Sources, mutants: int, folder: Path) -> None:
    if top.module == "ouro_torus":
        literals = top.literals()
    else:
        literals = dataclasses.replace(top, by_node=top.address_map()).literals()
    values = " ".join(f"-G {name}={literal}" for name, literal in literals.items())
    script = [
        f"read_slang -j 1 --ignore-assertions --top {ENDPOINTS[top.module]} {values} {' '.join(sources)}",
        "rename -top mutants; opt -mux_undef; wreduce; peepopt; memory -nomap -nordff; opt -full -purge; wreduce",
        "setundef -zero -undriven; bwmuxmap; opt -purge",
        f"mutate -list {mutants + mutants // 4} -o all.txt; write_rtlil endpoint.il",
    ]
    rtl.write(sources | {"generate.ys": "\n".join(script)}, folder)
    output_of([tools.yosys(), "-qq", "-l", "generate.log", "-s", "generate.ys"], folder)

    usable = [line for line in (folder / "all.txt").read_text().splitlines() if not UNMUTATED_PORTS.search(line)]
    numbered = [f"{line} -ctrl mutant_i 16 {number}\n" for number, line in enumerate(usable[:mutants], 1)]
    (folder / "mutants.ys").write_text("".join(numbered))
    steps = "read_rtlil endpoint.il; script mutants.ys; opt_clean -purge; splitnets -driver; rename -hide"
    output_of([tools.yosys(), "-qq", "-p", f"{steps}; write_verilog -noattr -noparallelcase mutants.v"], folder)


def first_failure(options: Options, top: Top, model: Path, mutant: int) -> str | None:
    for seed in [*options.seeds[:1], TIMING, *options.seeds[1:]]:
        try:
            run_model(options, Run(top, seed), model, mutant)
        except Failed as failure:
            return f"{Run(top, seed)}: {failure}"
    return None


def mutate(options: Options, top: Top) -> str:
    shop = options.workshop
    sources = tops.sources()
    recipe = (top, sources, options.mutants, inspect.getsource(generate))
    folder = shop.cached(top.name, recipe, partial(generate, top, sources, options.mutants))
    instance = 'logic [15:0] mutant_i; initial if (!$value$plusargs("mutant=%d", mutant_i)) $stop; mutants m (.*);'
    sources = with_node_zero_replaced(sources, ENDPOINTS[top.module], instance)
    model = tops.model(
        shop, top, f"{top.name}-model", sources | {"mutants.v": (folder / "mutants.v").read_text()}, [], "-Og"
    )
    if failure := first_failure(options, top, model, 0):
        raise Failed(f"the netlist fails without a mutant: {failure}")

    mutations = (folder / "mutants.ys").read_text().splitlines()
    with ThreadPoolExecutor(options.jobs) as pool:
        failures = list(pool.map(partial(first_failure, options, top, model), range(1, len(mutations) + 1)))
    report = folder / "report.txt"
    fates = [f"killed: {failure}" if failure else "survived" for failure in failures]
    report.write_text("".join(f"{fate}\n  {line}\n" for fate, line in zip(fates, mutations, strict=True)))
    killed = len(mutations) - failures.count(None)
    summary = f"{killed} of {len(mutations)} mutants are killed, {killed / len(mutations):.1%} (see {report})"
    if killed < LEAST_KILLED * len(mutations):
        raise Failed(summary)
    return summary


def run_with_fault(options: Options, name: str) -> str:
    top = tops.ODD_STREAM
    model = tops.model(options.workshop, top, name.replace(" ", "-"), tops.sources(PLANTED[name]), [], "-O0")
    return run_model(options, Run(top, options.seeds[0]), model)


def suite(options: Options) -> Iterator[Check]:
    for name in PLANTED:
        yield Check(name, partial(must_fail, partial(run_with_fault, options, name), "cycle "))
    for top in MUTATED:
        yield Check(top.name, partial(mutate, options, top))
