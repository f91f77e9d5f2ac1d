"""The command line of scripts/regress."""

import argparse
import os
import shlex
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NoReturn

from synthesis import tools

from . import benches, coverage, deadlock, elaboration, mutation, proofs
from .checks import BadInput, Check, Failed, Result, junit, output_of, perform
from .endpoints import benches as endpoint_benches
from .endpoints import suites as endpoint_suites
from .options import Options
from .rtl import ROOT, VARIANTS
from .workshop import Workshop

SUITES: dict[str, tuple[Callable[[Options], Iterator[Check]], str]] = {
    "bench": (benches.quick, "random benches on four sets of parameters"),
    "graph": (deadlock.graphs, "the channel-dependency graphs have no cycle"),
    "proofs": (proofs.quick, "unbounded proofs on two routers, and the faults that each must catch"),
    "variants": (deadlock.variants, "another routing passes; three that deadlock are caught"),
    "elaboration": (elaboration.suite, "illegal parameters stop Verilator and Yosys"),
    "coverage": (coverage.suite, "line and toggle coverage of the router"),
    "parameters": (benches.all_parameters, "random benches on every legal value of each parameter"),
    "long-proofs": (proofs.long, "the proofs on four more routers"),
    "mutation": (mutation.suite, "how many generated faults the benches catch"),
    "soak": (benches.soak, "loaded tori, for --flit-hops in all"),
    **endpoint_suites.SUITES,
}
DEFAULT_SUITES = ["bench", "graph", "endpoint"]
MOST_FAILURES_SHOWN = 10


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def whole_number(text: str, most: int) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"takes a whole number from 1 to {most:,}, not {text!r}")
    return int(text)


def parse() -> argparse.Namespace:
    parser = Parser(
        prog="scripts/regress",
        description=f"Checks the RTL. Without a SUITE, runs {', '.join(DEFAULT_SUITES)}.",
        epilog="suites:\n" + "".join(f"  {name:<22}{purpose}\n" for name, (_, purpose) in SUITES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )

    def number(names: list[str], default: int, most: int, meaning: str) -> None:
        kind = partial(whole_number, most=most)
        parser.add_argument(*names, type=kind, default=default, metavar="N", help=f"{meaning} (default {default:,})")

    parser.add_argument("suites", nargs="*", metavar="SUITE")
    number(["--seeds"], 20, 100_000, "seeds for each bench and set of parameters")
    number(["--first-seed"], 1, 10**8, "where the seeds start")
    number(["-j", "--jobs"], len(os.sched_getaffinity(0)), 4096, "checks at a time")
    number(["--flit-hops"], 10**9, 10**15, "length of the soak")
    number(["--mutants"], 200, 5000, "mutants to generate")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    parser.add_argument("--variant", choices=VARIANTS, help="run benches and graphs on a copy with this routing")
    parser.add_argument("--no-referee", action="store_true", help="let the benches pass any arbitration")
    parser.add_argument("--replay", metavar="RUN", help="run only the bench of this name")
    parser.add_argument("--wave", type=Path, metavar="FILE", help="with --replay: an FST of the cycles before it fails")
    parser.add_argument("--launcher", type=shlex.split, default=[], metavar="WORDS", help="put before each bench")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="FOLDER", help="CMake's build folder")
    parser.add_argument("--no-build", action="store_true", help="trust the programs of tb/ to be up to date")
    arguments = parser.parse_intermixed_args()

    for suite in arguments.suites:
        if suite not in SUITES:
            raise BadInput(f"no suite is called {suite!r}; there are {', '.join(SUITES)}")
    if arguments.variant and (others := set(arguments.suites) - {"bench", "graph", "parameters", "soak"}):
        raise BadInput(f"--variant does not apply to {min(others)}")
    if arguments.replay and arguments.suites:
        raise BadInput("--replay runs one bench, and no suite")
    if arguments.wave and not arguments.replay:
        raise BadInput("--wave needs --replay")
    for file in filter(None, (arguments.junit, arguments.wave)):
        if file.is_dir() or not file.parent.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
            raise BadInput(f"cannot write {file}")
    return arguments


def show_progress(text: str) -> None:
    """On a terminal, in a line that the next replaces."""
    if sys.stderr.isatty():
        print(f"\033[K{text}", end="\r", file=sys.stderr, flush=True)


def build_programs(build: Path, jobs: int) -> None:
    show_progress("building the benches")
    if not (build / "CMakeCache.txt").exists():
        if build != ROOT / "build":
            raise BadInput(f"{build} is not a CMake build folder")
        output_of(["cmake", "--preset", "default"], ROOT)
    output_of(
        ["cmake", "--build", build, "-j", str(jobs), "--target", "ouro_bench", "ouro_top_bench", "ouro_channel_graph"],
        ROOT,
    )


def run_checks(checks: list[tuple[str, Check]], jobs: int) -> list[Result]:
    results: list[Result] = []
    failures = 0
    pool = ThreadPoolExecutor(jobs)
    try:
        for future in [pool.submit(perform, *check) for check in checks]:
            show_progress(f"check {len(results) + 1} of {len(checks)}")
            result = future.result()
            show_progress("")
            results.append(result)
            failures += not result.passed
            # Each failure of a bench has a command of its own; those of a model that did not build say the same.
            repeats = failures > MOST_FAILURES_SHOWN and "rerun: " not in result.text
            if result.check.routine if result.passed else repeats:
                continue
            first, _, rest = result.text.partition("\n")
            print(f"{'ok  ' if result.passed else 'FAIL'} {result.suite}: {result.check.name}: {first}", flush=True)
            if rest:
                print(textwrap.indent(rest, "     "), flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def replay_of(name: str) -> Callable[..., str]:
    if run := endpoint_benches.Run.named(name):
        return partial(endpoint_benches.simulate, run=run)
    return partial(benches.simulate, run=benches.Run.named(name))


def regress() -> bool:
    start = time.monotonic()
    arguments = parse()
    replay = replay_of(arguments.replay) if arguments.replay is not None else None
    build = arguments.build.resolve()
    if not arguments.no_build:
        build_programs(build, arguments.jobs)
    options = Options(
        workshop=Workshop(build),
        jobs=arguments.jobs,
        seeds=range(arguments.first_seed, arguments.first_seed + arguments.seeds),
        variant=arguments.variant,
        has_referee=not arguments.no_referee,
        launcher=arguments.launcher,
        flit_hops=arguments.flit_hops,
        mutants=arguments.mutants,
    )
    if replay:
        wave = arguments.wave and arguments.wave.resolve()
        checks = [("replay", Check(arguments.replay, partial(replay, options, wave=wave)))]
    else:
        names = dict.fromkeys(arguments.suites or (["bench", "graph"] if arguments.variant else DEFAULT_SUITES))
        checks = [(name, check) for name in names for check in SUITES[name][0](options)]

    results = run_checks(checks, arguments.jobs)
    if arguments.junit:
        arguments.junit.write_bytes(junit(results))
    passed = sum(result.passed for result in results)
    print(f"{passed} of {len(results)} checks passed in {time.monotonic() - start:.0f} s")
    return passed == len(results)


def main() -> int:
    try:
        return 0 if regress() else 1
    except (BadInput, tools.BadInput, Failed, OSError) as error:
        show_progress("")
        print(f"regress: {error}", file=sys.stderr)
        return 1 if isinstance(error, Failed) else 2
    except KeyboardInterrupt:
        return 130
