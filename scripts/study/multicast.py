"""The plans against the number of destinations, the length of a message, and the load."""

from collections.abc import Callable
from typing import Any

from .docs import Docs, Line, Panel
from .sweeps import Curve, Sweeps

PLANS = ["dual", "uniform", "fixed", "multipath", "balanced", "unicast", "u-torus", "md-torus", "grid"]
NODES = {"8x8": 64, "16x16": 256}
DESTINATIONS = {"8x8": [2, 4, 8, 16, 32, 63], "16x16": [2, 4, 16, 64, 128, 255]}
LENGTHS = [2, 5, 17, 65, 257]
# A search for saturation would take too long on 16x16.
LARGE_LOADS = [0.004, 0.008, 0.016, 0.026]
FLIT_HOP_LIMITS = {"8x8": 100_000_000, "16x16": 25_000_000}
USUAL_DESTINATIONS = 16
USUAL_LENGTH = 17

# By torus and the value on the x axis, the latency of each plan.
Figures = dict[str, dict[int, list[float]]]
Point = dict[str, Any]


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


def publish(docs: Docs, name: str, figures: Figures, usual: int) -> None:
    """The table has the ends of each line, and the usual value."""
    rows = [[f"Torus, {name}", *(f"`{plan}`" for plan in PLANS)]]
    panels = []
    for torus, by_x in figures.items():
        rows += [[f"{torus}, {x}", *(f"{one:,.0f}" for one in by_x[x])] for x in (min(by_x), usual, max(by_x))]
        lines = [Line(plan, index, [(x, by_x[x][index]) for x in by_x]) for index, plan in enumerate(PLANS)]
        settings = ["set logscale xy 2", f"set xtics ({', '.join(map(str, by_x))}); set autoscale xfix"]
        panels.append(Panel(torus, name.capitalize(), "Mean latency (cycles)", lines, settings))
    docs.table("studies.md", f"multicast {name}", rows)
    docs.plot(f"multicast_{name}.svg", panels)


def loaded_curves(sweeps: Sweeps, torus: str, loads: list[float]) -> list[Curve]:
    """Without loads, each curve finds its own. A point at load 1 ends each."""

    def run(name: str, **options: object) -> list[Curve]:
        return sweeps.run(
            f"multicast-{torus}-{name}",
            torus=torus,
            plan=PLANS,
            multicast_fraction=1,
            destinations=USUAL_DESTINATIONS,
            packet_flits=USUAL_LENGTH,
            precision=0.1,
            **options,
        )

    curves = run("loads", flit_hop_limit=FLIT_HOP_LIMITS[torus], **({"load": loads} if loads else {}))
    for curve, overloaded in zip(curves, run("overload", load=1), strict=True):
        curve["points"] += overloaded["points"]
    return curves


def worst_service(point: Point) -> float | None:
    """A run that gave up early is too short to tell the worst source from an unlucky one."""
    return point["least_served_share"] * point["load"] if point["converged"] or point["saturated"] else None


def plot_load(docs: Docs, torus: str, curves: list[Curve]) -> None:
    def panel(title: str, figure: Callable[[Point], float | None], scale: str) -> Panel:
        lines = [
            Line(plan, index, [(point["load"], y) for point in curve["points"] if (y := figure(point)) is not None])
            for index, (plan, curve) in enumerate(zip(PLANS, curves, strict=True))
        ]
        return Panel(torus, "Offered load", title, lines, [scale])

    to_load_1 = "set logscale x; set xrange [0.003:1]; set yrange [0:]"
    panels = [
        panel(
            "Mean latency (cycles)", lambda point: point["latency"] if point["converged"] else None, "set logscale y 2"
        ),
        panel("Accepted load", lambda point: point["accepted_load"], to_load_1),
        panel("Accepted from the worst source", worst_service, to_load_1),
    ]
    docs.plot(f"multicast_load_{torus}.svg", panels)


def latency_cell(point: Point) -> str:
    if point["converged"]:
        return f"{point['latency']:,.0f}"
    return "saturated" if point["saturated"] else f"({point['latency']:,.0f})"


def overload_rows(torus: str, curves: list[Curve]) -> list[list[str]]:
    points = [curve["points"][-1] for curve in curves]
    return [
        [f"{torus}, accepted at load 1", *(f"{point['accepted_load']:.3f}" for point in points)],
        [
            f"{torus}, worst source ÷ mean",
            *(f"{point['least_accepted_load'] / point['accepted_load']:.2f}" for point in points),
        ],
    ]


def study_load(sweeps: Sweeps, docs: Docs) -> None:
    small, large = loaded_curves(sweeps, "8x8", []), loaded_curves(sweeps, "16x16", LARGE_LOADS)
    plot_load(docs, "8x8", small)
    plot_load(docs, "16x16", large)
    rows = [
        ["", *(f"`{plan}`" for plan in PLANS)],
        ["8x8, saturation", *(f"{curve['saturation_load']:.3f}" for curve in small)],
        *overload_rows("8x8", small),
        *(
            [f"16x16, latency at {load}", *(latency_cell(curve["points"][index]) for curve in large)]
            for index, load in enumerate(LARGE_LOADS)
        ),
        *overload_rows("16x16", large),
    ]
    docs.table("studies.md", "multicast load", rows)


def study(sweeps: Sweeps, docs: Docs) -> bool:
    by_destinations: Figures = {
        torus: {count: lone_latencies(sweeps, torus, count, USUAL_LENGTH) for count in DESTINATIONS[torus]}
        for torus in NODES
    }
    publish(docs, "destinations", by_destinations, USUAL_DESTINATIONS)
    by_length: Figures = {
        torus: {flits: lone_latencies(sweeps, torus, USUAL_DESTINATIONS, flits) for flits in LENGTHS} for torus in NODES
    }
    publish(docs, "flits", by_length, USUAL_LENGTH)
    study_load(sweeps, docs)
    return True
