"""Proves with ABC that no queue of an endpoint overflows, and that nothing is lost, repeated or reordered.

Each harness of tb/formal/endpoints leaves a part's inputs free, at small parameters. The proofs hold for any number of
cycles after the reset.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from synthesis import tools

from .. import rtl
from ..checks import Check, Failed, must_fail, output_of
from ..options import Options
from ..rtl import ROOT, Edit
from . import tops

SECONDS = 600
REACHABLE_STATES = "lcorr; scorr; dc2; orpos; trim; &get; &reachy -F 100000"
INDUCTION = "orpos; bmc3 -F 8; ind -F 6"
SEARCH = "bmc3 -F 40"


@dataclass(frozen=True)
class Proof:
    name: str
    harness: str
    fault: Edit  # that it must catch
    engine: str = REACHABLE_STATES
    parameters: str = ""


PROOFS = [
    Proof("stream", "ouro_stream_proof", Edit("ouro_sender.sv", "{!slot_d, write_beat_i}", "{!slot_q, write_beat_i}")),
    Proof(
        "tap", "ouro_tap_proof", Edit("ouro_tap_buffer.sv", "Turns - SpareTurns", "Turns - SpareTurns + 1"), INDUCTION
    ),
    Proof(
        "cutting-tap",
        "ouro_tap_proof",
        Edit("ouro_tap_buffer.sv", "!CutsThrough || fills_q[turn_q.ring] != '0", "1'b1"),
        INDUCTION,
        "-G CutsThrough=1",
    ),
    Proof(
        "response-receiver",
        "ouro_response_receiver_proof",
        Edit("ouro_response_receiver.sv", "Depth - TapReadyCycles", "Depth"),
    ),
    Proof(
        "response-sender",
        "ouro_response_sender_proof",
        Edit("ouro_response_sender.sv", "= !is_parked_q && !sends_write", "= !sends_write"),
    ),
    Proof("reads", "ouro_reads_proof", Edit("ouro_axi_reads.sv", " && room_q >= needed", "")),
    Proof("crossing", "ouro_crossing_proof", Edit("ouro_crossing.sv", "(settled_read_q ^ GrayLap)", "~settled_read_q")),
]


def prove(folder: Path, proof: Proof, fault: Edit | None = None) -> str:
    harnesses = {path.name: path.read_text() for path in sorted((ROOT / "tb/formal/endpoints").iterdir())}
    # The router's modules have proofs of their own.
    routers = {
        name: re.sub(r"(\w+ :\s+)?assert property .*?;", "", text, flags=re.DOTALL)
        for name, text in rtl.router_sources().items()
    }
    sources = tops.sources(fault) | routers | harnesses
    files = " ".join(name for name in sources if name.endswith(".sv"))
    script = [
        f"read_slang -j 1 -Wno-unconnected-port --top {proof.harness} {proof.parameters} {files}",
        "memory -nordff; setundef -anyseq; async2sync; chformal -lower; opt -keepdc -fast; techmap; dffunmap",
        "techmap -map ouro_clock_as_enable.v w:*_ticks_i %co1:+[C] t:$_DFF_P_ %i",
        "techmap; formalff -clk2ff; setundef -undriven -anyseq; setundef -init -zero; aigmap; opt_clean",
        "write_aiger -zinit proof.aig",
    ]
    rtl.write(sources | {"proof.ys": "\n".join(script)}, folder)
    output_of([tools.yosys(), "-qq", "-l", "proof.log", "-s", "proof.ys"], folder)
    steps = f"read_aiger proof.aig; strash; scleanup; {SEARCH if fault else proof.engine}"
    log = output_of([tools.abc(), "-c", steps], folder, SECONDS)
    if "was asserted" in log:
        raise Failed(f"an assertion can fail: {log.splitlines()[-1]}")
    if "proved unreachable" not in log and not re.search("No output asserted in 8.*are equivalent", log, re.DOTALL):
        raise Failed(f"ABC did not decide {folder / 'proof.aig'}")
    return "nothing overflows, and nothing is lost"


def suite(options: Options) -> Iterator[Check]:
    for proof in PROOFS:
        folder = options.workshop.folder / f"proof-{proof.name}"
        yield Check(proof.name, partial(prove, folder, proof))
        faulty = partial(prove, folder.with_suffix(".fault"), proof, proof.fault)
        yield Check(f"planted {proof.name} fault", partial(must_fail, faulty, "an assertion can fail"), routine=True)
