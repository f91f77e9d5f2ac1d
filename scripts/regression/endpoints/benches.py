"""The random benches of tb/tops, and the timing that the manual gives."""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import rtl
from ..checks import Check, Failed, output_of
from ..options import Options
from ..rtl import ROOT
from . import tops
from .tops import Top

EPISODES = 4
TIMING = 0  # in place of a seed


@dataclass(frozen=True)
class Run:
    top: Top
    seed: int

    def __str__(self) -> str:
        return f"{self.top.name}-" + ("timing" if self.seed == TIMING else f"seed{self.seed}")

    @staticmethod
    def named(name: str) -> "Run | None":
        for top in tops.QUICK + tops.OTHERS:
            if match := re.fullmatch(rf"{top.name}-(?:timing|seed([1-9]\d{{0,8}}))", name):
                return Run(top, int(match[1] or TIMING))
        return None


def run_model(
    options: Options, run: Run, model: Path, mutant: int = 0, wave: Path | None = None, folder: Path | None = None
) -> str:
    settings = {"model": model, "seed": run.seed or 1, "episodes": EPISODES if run.seed else 0, "mutant": mutant}
    arguments = [f"{name}={value}" for name, value in (settings | ({"wave": wave} if wave else {})).items()]
    command: list[str | Path] = [*options.launcher, options.workshop.program("ouro_top_bench")]
    command += [*arguments, *run.top.bench_arguments()]
    return output_of(command, folder or model.parent, None if options.launcher else 900)


def counting_model(options: Options, top: Top) -> Path:
    """It counts the endpoints' lines, so that coverage needs no model of its own."""
    # Elaboration runs the functions of these packages, so no simulation can cover them.
    spared = [*rtl.listed("rtl/router/sources.f"), *rtl.listed("rtl/torus/sources.f")]
    spared += ["ouro_endpoint_pkg.sv", "ouro_multipath_pkg.sv", "ouro_axi_pkg.sv"]
    waivers = "`verilator_config\n" + "".join(f'coverage_off -file "{name}"\n' for name in spared)
    # Else Verilator 5.006 moves counters away from the statements that they count.
    flags = ["--coverage-line", "-fno-reorder", "-fno-table"]
    return tops.model(options.workshop, top, top.name, {"spared.vlt": waivers} | tops.sources(), flags, "-O0")


def simulate(options: Options, run: Run, wave: Path | None = None) -> str:
    if wave:
        flags = ["--trace-fst", "--trace-structs"]
        model = tops.model(options.workshop, run.top, f"{run.top.name}-traced", tops.sources(), flags, "-O0")
    else:
        model = counting_model(options, run.top)
    try:
        return run_model(options, run, model, wave=wave)
    except Failed as failure:
        if wave:
            raise
        script = os.path.join(os.path.relpath(ROOT / "scripts"), "regress")
        rerun = [script, "--replay", str(run), "--wave", f"{run}.fst"]
        if options.workshop.build != ROOT / "build":
            rerun += ["--build", os.path.relpath(options.workshop.build)]
        raise Failed(f"{failure}\nrerun: {shlex.join(rerun)}") from None


def seeded(options: Options, chosen: list[Top]) -> Iterator[Check]:
    for seed in options.seeds[: (len(options.seeds) + 3) // 4]:
        for top in chosen:
            yield Check(str(Run(top, seed)), partial(simulate, options, Run(top, seed)), routine=True)


def timing(options: Options, top: Top) -> Check:
    return Check(str(Run(top, TIMING)), partial(simulate, options, Run(top, TIMING)))


def quick(options: Options) -> Iterator[Check]:
    yield from seeded(options, tops.QUICK)
    for top in (tops.STREAM, tops.AXI):
        yield timing(options, top)


def other_parameters(options: Options) -> Iterator[Check]:
    yield from seeded(options, tops.OTHERS)
    yield timing(options, tops.AXI_3X3)
