"""The random benches of tb/bench."""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from .checks import BadInput, Check, Failed, output_of
from .options import Options
from .rtl import DEEP, DEFAULT, ROOT, Parameters

EPISODES = {"router": 30, "torus": 3, "soak": 4}

QUICK_PARAMETERS = [DEFAULT, Parameters(1, 96, 2), Parameters(3, 64, 5, 4), DEEP]
# Every legal value of each parameter, though not every combination.
ALL_PARAMETERS = [
    Parameters(1 + depth % 3, 32 * (1 + depth % 8), depth, 4 + 2 * (depth % 2), 2 + depth // 2 % 2)
    for depth in range(2, 17)
]


@dataclass(frozen=True)
class Run:
    """Its name says all that decides it."""

    kind: str
    parameters: Parameters
    seed: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.parameters}-seed{self.seed}"

    @staticmethod
    def named(name: str) -> "Run":
        sizes = r"([1-3])d-(\d+)x(\d+)(?:-(\d)vcs)?(?:-(\d)cycles)?"
        match = re.fullmatch(rf"(router|torus|soak)-{sizes}-seed([1-9]\d{{0,8}})", name)
        if not match:
            raise BadInput(f"--replay takes a run's name, such as {Run('torus', DEFAULT, 7)}, not {name!r}")
        vcs, hop_cycles = int(match[5] or DEFAULT.vcs), int(match[6] or DEFAULT.hop_cycles)
        return Run(match[1], Parameters(int(match[2]), int(match[3]), int(match[4]), vcs, hop_cycles), int(match[7]))


def run_model(options: Options, run: Run, router: Path, mutant: int = 0, wave: Path | None = None) -> str:
    shop = options.workshop
    command: list[str | Path] = [*options.launcher, shop.program("ouro_bench"), router, shop.routes(options.variant)]
    command += [run.kind, str(run.seed), str(EPISODES[run.kind]), str(mutant), str(int(options.has_referee))]
    command += [wave] if wave else []
    # A launcher may keep it in a queue for any time.
    return output_of(command, router.parent, None if options.launcher else 900)


def simulate(options: Options, run: Run, wave: Path | None = None) -> str:
    optimize = "-O2" if run.kind == "soak" else "-Og" if run.parameters in QUICK_PARAMETERS else "-O0"
    router = options.workshop.router(run.parameters, options.variant, optimize)
    options.workshop.routes(options.variant)
    try:
        return run_model(options, run, router, wave=wave)
    except Failed as failure:
        if wave:
            raise
        raise Failed(f"{failure}\nrerun: {replay_command(options, run)}") from None


def replay_command(options: Options, run: Run) -> str:
    words = [os.path.relpath(ROOT / "scripts/regress"), "--replay", str(run), "--wave", f"{run}.fst"]
    if "/" not in words[0]:
        words[0] = f"./{words[0]}"
    if options.variant:
        words += ["--variant", options.variant]
    if not options.has_referee:
        words += ["--no-referee"]
    if options.workshop.build != ROOT / "build":
        words += ["--build", os.path.relpath(options.workshop.build)]
    return shlex.join(words)


def seeded(options: Options, parameter_sets: list[Parameters], seeds: range) -> Iterator[Check]:
    for seed in seeds:
        for kind in ("router", "torus"):
            for parameters in parameter_sets:
                run = Run(kind, parameters, seed)
                yield Check(str(run), partial(simulate, options, run), routine=True)


def quick(options: Options) -> Iterator[Check]:
    return seeded(options, QUICK_PARAMETERS, options.seeds)


def all_parameters(options: Options) -> Iterator[Check]:
    return seeded(options, ALL_PARAMETERS, options.seeds[: max(1, len(options.seeds) // 10)])


def soak(options: Options) -> Iterator[Check]:
    def share(first_seed: int) -> str:
        hops = runs = 0
        for seed in count(first_seed, options.jobs):
            parameters = Parameters(3, 32, 4) if seed % 5 == 0 else DEFAULT
            verdict = simulate(options, Run("soak", parameters, seed))
            hops += int(re.findall(r"(\d+) flit-hops", verdict)[-1])
            runs += 1
            if hops * options.jobs >= options.flit_hops:
                break
        return f"{hops:,} flit-hops in {runs} runs, with nothing lost, duplicated or stuck"

    for job in range(options.jobs):
        yield Check(f"part {job + 1} of {options.jobs}", partial(share, options.seeds[0] + job))
