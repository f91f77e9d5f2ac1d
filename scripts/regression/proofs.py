"""Proves the assertions in rtl/router by induction, with Yosys and ABC.

They hold after a reset from any state, and if they hold in one cycle they hold in the next. The two routing modules
are cut out, so this is so for any routing.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import rtl
from .checks import Check, Failed, must_fail, output_of
from .options import Options
from .rtl import DEFAULT, Edit, Parameters

SMALLEST = Parameters(1, 32, 2)
LONG_PARAMETERS = [SMALLEST, Parameters(1, 256, 3), Parameters(1, 32, 16), Parameters(3, 32, 4)]
SEARCH_CYCLES = 10

# By the first word of the assertions' labels: a fault that one of them must catch, in a run from reset.
FAULTS = {
    "overflow": Edit("ouro_output_port.sv", "has_credit_o[injected_q.vc] && ", ""),
    "credits": Edit("ouro_credits.sv", "if (return_i) above", "if (return_i && !spend_i) above"),
    "mixing": Edit("ouro_input_port.sv", "(holds_channel_o[vc] || !held_i[channel])", "1'b1"),
    "integrity": Edit("ouro_vc_buffers.sv", "<= front + 1'b1;", "<= front;"),
    "starvation": Edit("ouro_arbiter.sv", "if (taken_i) before_q", "if (1'b0) before_q"),
}


def write_aiger(folder: Path, sources: rtl.Sources, parameters: Parameters, from_reset: bool, claim: str = "") -> None:
    """A circuit with an output for each assertion, or for those of one claim."""
    script = [
        f"read_verilog -sv -formal -noautowire {' '.join(sources)}",
        parameters.for_yosys("ouro_router"),
        "hierarchy -top ouro_router",
        "rename -top ouro_router",
        "delete -output ouro_router",
        "delete t:*ouro_probe*",
        "cutpoint t:*ouro_unicast_route* t:*ouro_multicast_route*",
        "hierarchy -top ouro_router",
        "proc",
        *([f"chformal -assert -remove c:{claim}_* c:*.{claim}_* %u %n"] if claim else []),
        "opt_clean",
        "memory_collect",
        "memory_map",
        "flatten",
        "setundef -anyseq",  # an X is anything, anew in each cycle
        "check -assert",  # finds a `hierconn` wire that names nothing
        "setattr -unset keep w:*",
        f"read_verilog -sv -formal {'-DFROM_RESET' if from_reset else ''} ouro_obligation.sv",
        "proc ouro_obligation",
        "chtype -map $assert ouro_obligation",
        "add -global_input rst_i 1",
        "flatten",
        "hierarchy -top ouro_router",
        "expose a:violation",
        "opt_merge",
        "wreduce -keepdc",
        "opt_clean -purge",
        "techmap",
        "setundef -undriven -anyseq",
        "aigmap",
        "write_aiger -zinit -map proof.map proof.aig",
    ]
    rtl.write(sources | rtl.read("tb/formal/ouro_obligation.sv") | {"proof.ys": "\n".join(script)}, folder)
    output_of(["yosys", "-qq", "-l", "proof.log", "-s", "proof.ys"], folder)


def assertions(folder: Path) -> dict[int, str]:
    outputs = re.findall(r"^output (\d+) 0 (.*)\.violated$", (folder / "proof.map").read_text(), re.MULTILINE)
    return {int(index): label for index, label in outputs}


def first_violation(folder: Path, cycles: int, seconds: int) -> tuple[str, int] | None:
    """An assertion that can fail within so many cycles, and its cycle. ABC's exit status says nothing."""
    log = output_of(
        ["yosys-abc", "-c", f"read_aiger proof.aig; fold; strash; bmc3 -g -F {cycles} -T {seconds}"], folder
    )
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


def prove_with_fault(options: Options) -> str:
    return prove(options.workshop.folder / "fault-induction", rtl.router_sources(FAULTS["credits"]), SMALLEST)


def quick(options: Options) -> Iterator[Check]:
    yield proof_check(options, DEFAULT)
    for claim in FAULTS:
        faulty = partial(search_with_fault, options, claim)
        yield Check(f"planted {claim} fault", partial(must_fail, faulty, "of a run from reset"))


def long(options: Options) -> Iterator[Check]:
    for parameters in LONG_PARAMETERS:
        yield proof_check(options, parameters)
    yield Check(
        "planted fault in the induction", partial(must_fail, partial(prove_with_fault, options), "does not follow")
    )
