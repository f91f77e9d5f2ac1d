"""Plants faults in the default router with Yosys's `mutate`, and counts those that the benches catch.

All mutants share one netlist, behind the input `mutant_i`, so it is compiled once.
"""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from . import rtl
from .benches import Run, run_model
from .checks import Check, Failed
from .options import Options
from .rtl import DEFAULT
from .yosys import READ_SLANG, abc, yosys

OBSERVER = "ouro_observed.sv"
LEAST_KILLED = 0.95
SELECT_BITS = 16
SECONDS_TO_DECIDE = 2
CONFLICTS_TO_DECIDE = 20_000

# Neither Verilator nor ABC takes a second clock, and the other ports named here are unused in our memories.
UNMUTATED_PORTS = re.compile(r"-port (CLK|WR_CLK|RD_CLK|RD_EN|RD_ARST|RD_SRST) ")


def generate(sources: rtl.Sources, mutants: int, folder: Path) -> None:
    rtl.write(sources, folder)
    router = " ".join(name for name in sources if name != OBSERVER)
    script = [f"{READ_SLANG} --ignore-assertions --top ouro_router {DEFAULT.for_slang()} {router}"]
    script += ["bmuxmap", "demuxmap", "bwmuxmap", "opt -mux_undef"]
    script += ["wreduce", "peepopt", "memory -nomap -nordff", "opt -purge", "setundef -zero -undriven"]
    yosys(folder, "generate", [*script, "write_rtlil router.il", f"mutate -list {mutants + mutants // 4} -o all.txt"])

    usable = [line for line in (folder / "all.txt").read_text().splitlines() if not UNMUTATED_PORTS.search(line)]
    numbered = [f"{line} -ctrl mutant_i {SELECT_BITS} {number}" for number, line in enumerate(usable[:mutants], 1)]
    (folder / "mutants.ys").write_text("\n".join(numbered) + "\n")
    script = ["read_rtlil router.il", "script mutants.ys", "opt_clean -purge", "write_verilog -noattr mutants.v"]
    script += [f"{READ_SLANG} --top ouro_observed ouro_pkg.sv {OBSERVER}", "hierarchy -top ouro_observed", "flatten"]
    script += ["memory_map", "techmap", "opt_expr -mux_undef", "setundef -zero -undriven", "dffunmap", "aigmap"]
    yosys(folder, "netlists", [*script, "setundef -init -zero", "opt_clean", "write_aiger -symbols mutants.aig"])


def select(folder: Path, mutant: int) -> str:
    ties = "".join(f"cof mutant_i[{bit}] {mutant >> bit & 1}; " for bit in range(SELECT_BITS))
    abc(folder, f"read_aiger mutants.aig; logic; {ties}strash; write_aiger {mutant}.aig")
    return f"{mutant}.aig"


def has_the_same_logic(folder: Path, mutant: int) -> bool:
    """From every state, reachable or not. That is much quicker to decide than `compare`."""
    script = f"miter -c -n 0.aig {select(folder, mutant)}; &get; &fraig -x; &put; dsat -C {CONFLICTS_TO_DECIDE}"
    return "UNSATISFIABLE" in abc(folder, script)


def compare(folder: Path, mutant: int, merging: str) -> str:
    if has_the_same_logic(folder, mutant):
        return "equivalent"
    # `dsat` decides only if no register is left, and `pdr` only if one is.
    script = f"miter -n 0.aig {mutant}.aig; scleanup; {merging}; scleanup; pdr -T {SECONDS_TO_DECIDE}; dsat"
    try:
        log = abc(folder, script, 120)
    except Failed:
        return "undecided"
    if "Property proved" in log or "UNSATISFIABLE" in log:
        return "equivalent"
    return "different" if "was asserted" in log else "undecided"


def first_failure(options: Options, model: Path, mutant: int) -> str | None:
    for seed in options.seeds:
        try:
            run_model(options, Run("router", DEFAULT, seed), model, mutant)
        except Failed as failure:
            return f"seed {seed}: {failure}"
    return None


def judge(folder: Path, first_failure_of: Callable[[int], str | None], merging: str, mutant: int) -> tuple[str, str]:
    """Its fate, and the evidence."""
    if failure := first_failure_of(mutant):
        return "killed", failure
    behaviour = compare(folder, mutant, merging)
    return ("equivalent", "proved by ABC") if behaviour == "equivalent" else ("survived", behaviour)


def tally(options: Options, folder: Path, first_failure_of: Callable[[int], str | None], merging: str) -> str:
    """Judges each mutant of the folder's mutants.ys and mutants.aig. `merging` is ABC's way to find equal signals."""
    select(folder, 0)
    mutations = (folder / "mutants.ys").read_text().splitlines()
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(partial(judge, folder, first_failure_of, merging), range(1, len(mutations) + 1)))
    report = folder / "report.txt"
    report.write_text(
        "".join(f"{fate}: {why}\n  {line}\n" for (fate, why), line in zip(verdicts, mutations, strict=True))
    )

    killed = [number for number, (fate, _) in enumerate(verdicts, 1) if fate == "killed"]
    if any(compare(folder, mutant, merging) == "equivalent" for mutant in killed[:2]):
        raise Failed("ABC calls a mutant equivalent that a bench has killed")

    fates = Counter(fate for fate, _ in verdicts)
    share = fates["killed"] / max(1, fates["killed"] + fates["survived"])
    summary = (
        f"{len(mutations)} mutants: {fates['equivalent']} equivalent, {fates['killed']} killed, {fates['survived']} "
        f"survived; {share:.1%} of those not proved equivalent are killed (see {report})"
    )
    if share < LEAST_KILLED:
        raise Failed(summary)
    return summary


def mutate(options: Options) -> str:
    shop = options.workshop
    sources = rtl.router_sources() | rtl.read(f"tb/formal/{OBSERVER}")
    recipe = (sources, options.mutants, inspect.getsource(generate))
    folder = shop.cached("mutants", recipe, partial(generate, sources, options.mutants))
    netlist = {"mutants.v": (folder / "mutants.v").read_text()}
    model = shop.router_from("mutants-model", netlist, DEFAULT, ["--x-initial", "unique"], "-Og")
    if failure := first_failure(options, model, 0):
        raise Failed(f"the netlist fails without a mutant: {failure}")

    return tally(options, folder, partial(first_failure, options, model), "lcorr; fraig; scorr")


def suite(options: Options) -> Iterator[Check]:
    yield Check(str(DEFAULT), partial(mutate, options))
