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
    vc_depth: int


# Each runs with both port models.
CASES = [
    Case("8", 0.5, 1, 4, 4),
    Case("16", 0.5, 2, 16, 4),
    Case("32", 0.8, 3, 2, 4),
    Case("4x4", 0.5, 1, 8, 4),
    Case("5x7", 0.25, 2, 4, 4),
    Case("8x8", 0.5, 2, 2, 4),
    Case("8x8", 0.5, 2, 16, 4),
    Case("8x4", 0.25, 1, 32, 4),
    Case("6x6", 0, 2, 4, 8),
    Case("12", 0.5, 2, 32, 16),
    Case("6x6", 0.5, 1, 8, 2),
    Case("4x4x4", 0.25, 1, 2, 4),
    Case("6x3x3", 0, 2, 32, 4),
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
    rows: list[list[object]] = [["Torus", "f", "r", "Flits", "VC depth", "Ports", "RTL saturates at"]]
    rows[0] += [f"Error: {name}" for name in BOUNDS]
    held = True
    for case in CASES:
        name = "-".join(map(str, ["model", *case]))
        window = 8000 if case.packet_flits < 16 else 16_000
        for curve in sweeps.run(name, traffic="local", port_model=["all", "one"], cycles=window, **case._asdict()):
            ports, load, errors = curve["options"]["port_model"], curve["saturation_load"], errors_of(curve)
            rows.append([*case, ports, f"{load:.3f}" if load else "above 1", *(f"{100 * e:+.1f} %" for e in errors)])
            for (what, bound), error in zip(BOUNDS.items(), errors, strict=True):
                if abs(error) > bound:
                    print(f"studies: {name}, {ports}: the error {what} is {error:.1%}", file=sys.stderr)
                    held = False
    docs.table("model.md", "errors", rows)
    return held
