"""Holds `ouro model` against the RTL."""

import math
import sys
from typing import Any, NamedTuple

from .docs import Docs
from .sweeps import Curve, Sweeps


class Case(NamedTuple):
    torus: str
    local_fraction: float
    local_radius: int
    packet_flits: int
    vcs: int = 6
    vc_depth: int = 8
    routing: str = "two-order"
    port_model: str = "all"


# On shapes that the model's form and constants were chosen on.
FITTED = [
    Case("8", 0.5, 1, 4),
    Case("64", 0, 2, 4),
    Case("64", 0.8, 3, 16, vcs=4, port_model="one"),
    Case("4x4", 0.5, 1, 8, port_model="one"),
    Case("8x8", 0, 2, 4),
    Case("8x8", 0.5, 2, 16, vcs=4),
    Case("8x8", 0.25, 2, 2, routing="dimension-order", port_model="one"),
    Case("6x3x3", 0, 2, 32, vc_depth=4),
]
# On shapes that had no part in that choice. Whoever tunes the model on these needs new ones.
HELD_OUT = [
    Case("5", 0.5, 1, 4, port_model="one"),
    Case("11", 0.25, 2, 16),
    Case("24", 0.5, 3, 2, vcs=4, vc_depth=4),
    Case("48", 0, 2, 8, port_model="one"),
    Case("2x8", 0.25, 1, 32, vc_depth=16),
    Case("3x6", 0.5, 1, 8, vc_depth=2, port_model="one"),
    Case("7x7", 0.25, 2, 4),
    Case("10x6", 0.5, 2, 16, vcs=4),
    Case("4x12", 0, 2, 1),
    Case("9x8", 0.25, 1, 4, vcs=4, vc_depth=4, routing="dimension-order", port_model="one"),
    Case("20x3", 0.75, 3, 8),
    Case("16x16", 0.5, 2, 4),
    Case("3x4x6", 0, 1, 32, port_model="one"),
    Case("5x5x4", 0.25, 2, 2, vcs=4, port_model="one"),
    Case("6x6x6", 0, 2, 4, routing="dimension-order"),
]
BOUNDS = {"up to 60 % of saturation": 0.10, "at 80 %": 0.15, "saturation load": 0.15}


def worst_error(points: list[dict[str, Any]]) -> float:
    errors: list[float] = [(point["model_latency"] or math.inf) / point["latency"] - 1 for point in points]
    return max(errors, key=abs)


def errors_of(curve: Curve) -> list[float]:
    """In the order of BOUNDS. A sweep leaves a point within 5 % of saturation of the 60 % mark, and one at 80 %."""
    saturation = curve["saturation_load"] or 1
    light = [point for point in curve["points"] if point["load"] <= 0.655 * saturation]
    heavy = min(curve["points"], key=lambda point: abs(point["load"] - 0.8 * saturation))
    return [worst_error(light), worst_error([heavy]), curve["model_saturation_load"] / saturation - 1]


def study(sweeps: Sweeps, docs: Docs) -> bool:
    found: dict[Case, list[float]] = {}
    held = True
    for case in FITTED + HELD_OUT:
        name = "-".join(map(str, ["model", *case]))
        nodes = math.prod(map(int, case.torus.split("x")))
        window = max(4000, 25_000 * case.packet_flits // nodes)
        (curve,) = sweeps.run(name, traffic="local", warmup=window // 4, cycles=window, **case._asdict())
        errors = found[case] = errors_of(curve)
        for (what, bound), error in zip(BOUNDS.items(), errors, strict=True):
            if abs(error) > bound:
                print(f"studies: {name}: the error {what} is {error:.1%}", file=sys.stderr)
                held = False
    rows: list[list[object]] = [["Shapes", "Curves", *(f"Worst error: {name}" for name in BOUNDS)]]
    for kind, cases in (("Fitted", FITTED), ("Held out", HELD_OUT)):
        worst = [max(column, key=abs) for column in zip(*(found[case] for case in cases), strict=True)]
        rows.append([kind, len(cases), *(f"{100 * error:+.1f} %" for error in worst)])
    docs.table("model.md", "errors", rows)
    return held
