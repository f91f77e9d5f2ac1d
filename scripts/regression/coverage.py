"""Line and toggle coverage of rtl/router under the lone-router bench, as Verilator counts it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from . import rtl
from .checks import Check, Failed, output_of
from .options import Options
from .rtl import Parameters

PARAMETERS = [Parameters(3, 32, 4), Parameters(2, 32, 4, 6, 3)]
EPISODES = 50
LEAST_COVERED = {"line": 1.0, "toggle": 0.95}
LEAST_COUNT = {"line": 1, "toggle": 2}  # a bit must change both ways
# Bits that only pad a struct to whole bytes, and are zero by design.
PADDING = re.compile(r"\.spare\b|\.(request|heads_barred|bodies_barred|free|has_credit)\[[67]\]")


def counts(data: str) -> dict[str, Counter[str]]:
    """By kind and by place in the source: the highest count of any instance."""
    points: dict[str, Counter[str]] = {kind: Counter() for kind in LEAST_COVERED}
    for keys, count in re.findall(r"^C '(.*)' (\d+)$", data, re.MULTILINE):
        key = dict(pair.split("\x02") for pair in keys.split("\x01")[1:])
        if PADDING.search(key["o"]):
            continue
        kind = "toggle" if key["page"].startswith("v_toggle") else "line"
        place = f"{key['f']}:{key['l']}:{key['n']}: {key['o']}"
        points[kind][place] = max(points[kind][place], int(count))
    return points


def simulate(options: Options, parameters: Parameters) -> str:
    """Returns the counts, as Verilator writes them."""
    shop = options.workshop
    flags = ["--coverage", "--coverage-max-width", "4096", "--x-assign", "0"]
    # Else Verilator 5.006 moves counters away from the statements that they count.
    flags += ["-fno-split", "-fno-reorder", "-fno-table"]
    flags += [f"-G{name}={value}" for name, value in parameters.by_name().items()]
    model = shop.router_from(f"coverage-{parameters}", rtl.router_sources(), parameters, flags, "-O0")
    run = ["router", str(options.seeds[0]), str(EPISODES), "0", "1"]
    output_of([shop.program("ouro_bench"), model, shop.routes(None), *run], model.parent)
    return (model.parent / "coverage.dat").read_text()


def measure(options: Options) -> str:
    points = counts("".join(simulate(options, parameters) for parameters in PARAMETERS))
    missed = {kind: [place for place, n in points[kind].items() if n < LEAST_COUNT[kind]] for kind in points}
    shares = {kind: 1 - len(missed[kind]) / len(points[kind]) for kind in points}
    report = options.workshop.folder / "missed.txt"
    report.write_text("".join(f"{kind} {place}\n" for kind in missed for place in sorted(missed[kind])))
    summary = ", ".join(f"{kind} {shares[kind]:.1%} of {len(points[kind]):,}" for kind in points) + f" (see {report})"
    if any(shares[kind] < least for kind, least in LEAST_COVERED.items()):
        raise Failed(summary)
    return summary


def suite(options: Options) -> Iterator[Check]:
    yield Check("both pipelines", partial(measure, options))
