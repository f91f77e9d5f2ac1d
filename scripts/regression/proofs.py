"""Proves the claims of tb/formal and the assertions in rtl/router by induction, with Yosys and ABC.

They hold after a reset from any state, and if they hold in one cycle they hold in the next. The two routing modules
are cut out, so this is so for any routing.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import rtl
from .checks import Check, Failed, must_fail
from .options import Options
from .rtl import DEEP, DEFAULT, Edit, Parameters
from .yosys import READ_SLANG, abc, yosys

SMALLEST = Parameters(1, 32, 2, 4)
LONG_PARAMETERS = [SMALLEST, Parameters(1, 64, 3, 4), Parameters(2, 32, 8, 6, 3), Parameters(3, 32, 4, 4)]
SMALLEST_DEEP = Parameters(1, 32, 2, 4, 3)
LINK_CYCLES = 3  # beside a router with the deeper pipeline
SEARCH_CYCLES = 14  # a turn's first scan starts eight cycles after the first flit

# By the start of the claims' labels: a fault that one of them must catch, in a run from reset.
FAULTS = {
    "overflow": Edit("ouro_injection_port.sv", "output_i.has_credit[vc_q] && ", ""),
    "credits": Edit("ouro_credits.sv", "spends_i ^ (", "spends_i | ("),
    "mixing": Edit("ouro_credits.sv", "(free_q & ~takes_i)", "free_q"),
    "integrity": Edit("ouro_vc_buffers.sv", "left + 1'b1", "left"),
    "starvation_ends_each_stage": Edit("ouro_vc_allocator.sv", "has_vc ? ~inputs_q[0] : ", ""),
}
# By the claim whose induction must fail, as no short run shows them or a search costs too much.
INDUCTION_FAULTS = {
    "starvation_ends_each_stage": (SMALLEST, Edit("ouro_vc_allocator.sv", "(parks_i || ", "(1'b0 || ")),
    "starvation_ends_a_guard": (SMALLEST_DEEP, Edit("ouro_choice_stage.sv", "<= candidates_o;", "<= '1;")),
    "across_a_register": (SMALLEST_DEEP, Edit("ouro_link_registers.sv", "{links_q[Before], ", "{link_i, ")),
}


def write_aiger(folder: Path, router: rtl.Sources, parameters: Parameters, from_reset: bool, claim: str = "") -> None:
    """A circuit with an output for each assertion, or for those of one claim."""
    checkers = rtl.listed("tb/formal/sources.f")
    sources = {
        name: text.replace("$onehot(", "ouro_proof_pkg::is_one_hot(") for name, text in (router | checkers).items()
    }
    options = f"--single-unit --no-implicit-memories --top ouro_proof {parameters.for_slang()}"
    if parameters.hop_cycles > 2:
        options += f" -G LinkCycles={LINK_CYCLES}"
    script = [
        f"{READ_SLANG} {options} {' '.join(sources)}",
        "cutpoint w:*.routing.unicast.*_o w:*.routing.worm.*_o w:*.injector.routing.*_o",
        "setparam -set TRG_ENABLE 0 t:$check",  # check each cycle's values in that cycle
        "chformal -lower",
        *([f"chformal -assert -remove c:{claim}* c:*.{claim}* %u %n"] if claim else []),
        "opt_clean; opt_expr -keepdc -fine; wreduce -keepdc; opt_merge; opt_clean",
        "setundef -undriven -anyseq",  # an X is anything, anew in each cycle
        f"read_verilog -sv -formal {'-DFROM_RESET' if from_reset else ''} ouro_obligation.sv",
        "proc ouro_obligation; chformal -lower",
        "chtype -map $assert ouro_obligation",
        "flatten",
        "hierarchy -top ouro_proof",
        "expose a:violation",
        "opt_clean -purge; bmuxmap; demuxmap; bwmuxmap; aigmap; techmap t:$_* %n",
        "setundef -undriven -anyseq",
        "aigmap",
        "write_aiger -zinit -map proof.map proof.aig",
    ]
    rtl.write(sources | rtl.read("tb/formal/ouro_obligation.sv"), folder)
    yosys(folder, "proof", script)


def assertions(folder: Path) -> dict[int, str]:
    outputs = re.findall(r"^output (\d+) 0 (.*)\.violated$", (folder / "proof.map").read_text(), re.MULTILINE)
    return {int(index): label for index, label in outputs}


def first_violation(folder: Path, cycles: int, seconds: int) -> tuple[str, int] | None:
    """An assertion that can fail within so many cycles, and its cycle."""
    log = abc(folder, f"read_aiger proof.aig; fold; strash; bmc3 -g -F {cycles} -T {seconds}")
    if found := re.search(r"Output (\d+) of miter .* was asserted in frame (\d+)", log):
        return assertions(folder)[int(found[1])], int(found[2])
    if f"No output asserted in {cycles} frames" not in log or "timeout" in log:
        raise Failed(f"ABC did not decide {folder / 'proof.aig'} in {seconds} s")
    return None


def search(folder: Path, sources: rtl.Sources, claim: str = "") -> str:
    """Looks for a short run of the smallest router that breaks an assertion."""
    write_aiger(folder, sources, SMALLEST, from_reset=True, claim=claim)
    if violation := first_violation(folder, SEARCH_CYCLES, 120):
        raise Failed(f"{violation[0]} fails in cycle {violation[1]} of a run from reset")
    return f"no run of {SEARCH_CYCLES} cycles from reset breaks an assertion"


def prove(folder: Path, sources: rtl.Sources, parameters: Parameters) -> str:
    write_aiger(folder, sources, parameters, from_reset=False)
    unproved = first_violation(folder, 2, 3600)
    if not unproved:
        return f"{len(assertions(folder))} assertions hold for ever"
    try:
        finding = search(folder / "search", sources)
    except Failed as failure:
        finding = str(failure)
    raise Failed(f"{unproved[0]} does not follow by induction; {finding}")


def proof_check(options: Options, parameters: Parameters) -> Check:
    folder = options.workshop.folder / f"proof-{parameters}"
    return Check(str(parameters), partial(prove, folder, rtl.router_sources(), parameters))


def search_with_fault(options: Options, claim: str) -> str:
    return search(options.workshop.folder / f"fault-{claim}", rtl.router_sources(FAULTS[claim]), claim)


def prove_with_fault(options: Options, claim: str) -> str:
    folder = options.workshop.folder / f"fault-induction-{claim}"
    parameters, fault = INDUCTION_FAULTS[claim]
    write_aiger(folder, rtl.router_sources(fault), parameters, from_reset=False)
    if unproved := first_violation(folder, 2, 600):
        raise Failed(f"{unproved[0]} does not follow by induction")
    return "every assertion holds"


def quick(options: Options) -> Iterator[Check]:
    yield proof_check(options, DEFAULT)
    yield proof_check(options, DEEP)
    for claim in FAULTS:
        faulty = partial(search_with_fault, options, claim)
        yield Check(f"planted {claim.partition('_')[0]} fault", partial(must_fail, faulty, "of a run from reset"))
    for claim in INDUCTION_FAULTS:
        faulty = partial(prove_with_fault, options, claim)
        yield Check(f"planted fault in the induction of {claim}", partial(must_fail, faulty, claim))


def long(options: Options) -> Iterator[Check]:
    for parameters in LONG_PARAMETERS:
        yield proof_check(options, parameters)
