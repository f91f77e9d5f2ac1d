"""The channel-dependency graph of tb/deadlock, and the variants of the routing that show what it can tell."""

import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path

from . import benches
from .checks import Check, Failed, execute, must_fail, output_of
from .options import Options
from .rtl import DEFAULT, Parameters

SHAPES: dict[str, list[tuple[int, ...]]] = {
    "rings up to 64": list(product(range(1, 65))),
    "2-D up to 12x12, and 16x16": [*product(range(1, 13), repeat=2), (16, 16)],
    "3-D up to 5x5x5": list(product(range(1, 6), repeat=3)),
}


def check_graphs(options: Options, shapes: list[tuple[int, ...]]) -> str:
    shop = options.workshop
    # The smallest first, for the shortest cycle.
    lines = "".join(" ".join(map(str, sides)) + "\n" for sides in sorted(shapes, key=prod))
    return output_of([shop.program("ouro_channel_graph"), shop.routes(options.variant)], shop.folder, 900, lines)


def graphs(options: Options) -> Iterator[Check]:
    for name, shapes in SHAPES.items():
        yield Check(name, partial(check_graphs, options, shapes))


def run_tori(options: Options, parameters: Parameters, seeds: range) -> str:
    for seed in seeds:
        benches.simulate(options, benches.Run("torus", parameters, seed))
    return f"{len(seeds)} seeds pass"


def deadlocks_a_bench(options: Options) -> str:
    """Also runs the command that the failure prints."""
    caught = must_fail(partial(run_tori, options, Parameters(1, 96, 2), range(1, 1000)), "waits for the next")
    report, rerun = caught.removeprefix("caught: ").split("\nrerun: ")
    wave = options.workshop.folder / f"{options.variant}.fst"
    wave.unlink(missing_ok=True)
    command = [sys.executable, *shlex.split(rerun), "--no-build", "--wave", str(wave)]
    again = execute(command, Path.cwd())
    if again.returncode != 1 or report not in again.stdout or not wave.exists() or wave.stat().st_size < 1000:
        raise Failed(f"`{rerun}` does not bring back the deadlock with a waveform: {again.stdout}")
    return f"caught by {re.findall(r'--replay (.*?) ', rerun)[0]}: {report}"


def variants(options: Options) -> Iterator[Check]:
    every_shape = [sides for shapes in SHAPES.values() for sides in shapes]
    reverse = replace(options, variant="reverse-order")
    yield Check("reverse-order graph", partial(check_graphs, reverse, every_shape))
    yield Check("reverse-order bench", partial(run_tori, reverse, DEFAULT, range(1, 11)))
    for name in ("no-dateline", "no-q", "wide-u1"):
        broken = replace(options, variant=name)
        graph = partial(check_graphs, broken, every_shape)
        yield Check(f"{name} graph", partial(must_fail, graph, "a cycle of channels"))
    for name in ("no-dateline", "no-q"):
        yield Check(f"{name} bench", partial(deadlocks_a_bench, replace(options, variant=name)))
