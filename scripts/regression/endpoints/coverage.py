"""Line coverage of the endpoints under the default benches, as Verilator counts it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from .. import rtl
from ..checks import Check, Failed
from ..coverage import counts
from ..options import Options
from . import tops
from .benches import Run, counting_model, run_model


def measure(options: Options) -> str:
    folder = options.workshop.folder / "endpoint-coverage"
    folder.mkdir(exist_ok=True)
    lines: Counter[str] = Counter()
    routers = tuple(rtl.listed("rtl/router/sources.f"))  # Verilator counts a few of their lines despite the waiver.
    missed: list[str] = []
    for seed in options.seeds:
        for top in tops.QUICK:
            run_model(options, Run(top, seed), counting_model(options, top), folder=folder)
            counted = counts((folder / "coverage.dat").read_text())["line"]
            lines.update({place: count for place, count in counted.items() if not place.startswith(routers)})
        if not (missed := sorted(place for place, count in lines.items() if count == 0)):
            break
    if missed:
        raise Failed("\n".join([f"{len(missed)} of {len(lines)} lines and branches never ran", *missed]))
    return f"all {len(lines)} lines and branches ran"


def suite(options: Options) -> Iterator[Check]:
    yield Check("lines", partial(measure, options))
