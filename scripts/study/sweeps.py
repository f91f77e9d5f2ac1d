"""Runs `ouro sweep`."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Curve = dict[str, Any]
"""One of the `curves` of a sweep's JSON result."""


@dataclass(frozen=True)
class Sweeps:
    command: list[str]
    folder: Path

    def run(self, name: str, **options: object) -> list[Curve]:
        """An option's value may be a list."""
        print(name, file=sys.stderr)
        words = [*self.command, "--out", str(self.folder / name), "--json", "-"]
        for key, value in options.items():
            values = value if isinstance(value, list) else [value]
            words += ["--" + key.replace("_", "-"), ",".join(map(str, values))]
        curves: list[Curve] = json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)["curves"]
        return curves


def steady_latencies(curve: Curve) -> list[tuple[float, float]]:
    """(load, mean latency), up to the first point past saturation that has one."""
    steady = [(point["load"], point["latency"]) for point in curve["points"] if not point["saturated"]]
    return steady[: 1 + sum(load <= (curve["saturation_load"] or 1) for load, _ in steady)]
