"""The plans against the number of destinations, the length of a message, and the load."""

import math

from .docs import Docs, Line, Panel
from .sweeps import Curve, Sweeps

PLANS = ["dual", "uniform", "fixed", "multipath", "balanced", "unicast", "u-torus", "md-torus", "grid"]
NODES = {"8x8": 64, "16x16": 256}
DESTINATIONS = {"8x8": [2, 4, 8, 16, 32, 63], "16x16": [2, 4, 16, 64, 128, 255]}
LENGTHS = [2, 5, 17, 65, 257]
LOADS = {"8x8": [0.01, 0.02, 0.028, 0.036, 0.048], "16x16": [0.004, 0.008, 0.012, 0.02]}
WINDOWS = {"8x8": 10_000, "16x16": 4000}
USUAL_DESTINATIONS = 16
USUAL_LENGTH = 17

# By torus and the value on the x axis, the latency of each plan; infinite where it is saturated.
Figures = dict[str, dict[float, list[float]]]


def lone_latencies(sweeps: Sweeps, torus: str, destinations: int, flits: int) -> list[float]:
    """Of about 100 messages, so far apart that they seldom meet."""
    messages, cycles_apart = 100, 1_000_000
    curves = sweeps.run(
        f"multicast-{torus}-{destinations}-destinations-{flits}-flits",
        torus=torus,
        plan=PLANS,
        multicast_fraction=1,
        destinations=destinations,
        packet_flits=flits,
        load=flits / (cycles_apart * NODES[torus]),
        cycles=messages * cycles_apart,
    )
    return [curve["points"][0]["latency"] for curve in curves]


def cells(latencies: list[float]) -> list[str]:
    by_plan = dict(zip(PLANS, latencies, strict=True))
    ratios = [by_plan["multipath"] / by_plan[rival] for rival in ("fixed", "uniform")]
    return [
        *(f"{latency:,.0f}" if latency < math.inf else "saturated" for latency in latencies),
        *(f"{ratio:.2f}" if 0 < ratio < math.inf else "" for ratio in ratios),
    ]


def publish(docs: Docs, name: str, figures: Figures, scales: str = "set logscale xy 2") -> None:
    rows = [[f"Torus, {name}", *(f"`{plan}`" for plan in PLANS), "÷ `fixed`", "÷ `uniform`"]]
    panels = []
    for torus, by_x in figures.items():
        rows += [[f"{torus}, {x}", *cells(latencies)] for x, latencies in by_x.items()]
        lines = [
            Line(plan, index, [(x, by_x[x][index]) for x in by_x if by_x[x][index] < math.inf])
            for index, plan in enumerate(PLANS)
        ]
        ticks = f"set xtics ({', '.join(map(str, by_x))}); set autoscale xfix"
        panels.append(Panel(torus, name.capitalize(), "Mean latency (cycles)", lines, [scales, ticks]))
    docs.table("studies.md", f"multicast {name}", rows)
    docs.plot(f"multicast_{name}.svg", panels)


def loaded_curves(sweeps: Sweeps, name: str, torus: str, loads: list[float]) -> list[Curve]:
    return sweeps.run(
        f"multicast-{torus}-{name}",
        torus=torus,
        plan=PLANS,
        multicast_fraction=1,
        destinations=USUAL_DESTINATIONS,
        packet_flits=USUAL_LENGTH,
        load=loads,
        warmup=2000,
        cycles=WINDOWS[torus],
    )


def loaded_latencies(sweeps: Sweeps, torus: str) -> dict[float, list[float]]:
    curves = loaded_curves(sweeps, "loads", torus, LOADS[torus])
    return {
        load: [math.inf if point["saturated"] else point["latency"] for point in points]
        for load, *points in zip(LOADS[torus], *(curve["points"] for curve in curves), strict=True)
    }


def overload_rows(sweeps: Sweeps, torus: str) -> list[list[str]]:
    points = [curve["points"][0] for curve in loaded_curves(sweeps, "overload", torus, [1])]
    return [
        [f"{torus}, accepted load", *(f"{point['accepted_load']:.3f}" for point in points)],
        [
            f"{torus}, worst source ÷ mean",
            *(f"{point['least_accepted_load'] / point['accepted_load']:.2f}" for point in points),
        ],
    ]


def study(sweeps: Sweeps, docs: Docs) -> bool:
    by_destinations: Figures = {
        torus: {count: lone_latencies(sweeps, torus, count, USUAL_LENGTH) for count in DESTINATIONS[torus]}
        for torus in NODES
    }
    publish(docs, "destinations", by_destinations)
    by_length: Figures = {
        torus: {flits: lone_latencies(sweeps, torus, USUAL_DESTINATIONS, flits) for flits in LENGTHS} for torus in NODES
    }
    publish(docs, "flits", by_length)
    publish(docs, "load", {torus: loaded_latencies(sweeps, torus) for torus in NODES}, "set logscale y 2")
    rows = [row for torus in NODES for row in overload_rows(sweeps, torus)]
    docs.table("studies.md", "multicast overload", [["At load 1", *(f"`{plan}`" for plan in PLANS)], *rows])
    return True
