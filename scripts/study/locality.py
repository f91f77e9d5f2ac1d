"""How the local fraction and the local radius each move latency and saturation."""

from .docs import Docs, Line, Panel
from .sweeps import Curve, Sweeps, steady_latencies

FRACTIONS = [0, 0.25, 0.5, 0.75, 1]
RADII = [1, 2, 3, 4]
USUAL_FRACTION = 0.5
USUAL_RADIUS = 2
LOAD = "Load (flits per node per cycle)"
LATENCY = "Mean latency (cycles)"


def latency_panel(title: str, varied: str, curves: list[Curve]) -> Panel:
    lines = []
    for colour, curve in enumerate(curves):
        label = f"{varied} {curve['options']['local_' + varied]}"
        modelled = [(point["load"], point["model_latency"]) for point in curve["points"] if point["model_latency"]]
        lines += [Line(label, colour, steady_latencies(curve)), Line("", colour, modelled, dashed=True)]
    return Panel(title, LOAD, LATENCY, lines, ["set yrange [0:60]"])


def row(curve: Curve) -> list[str]:
    options, load = curve["options"], curve["saturation_load"]
    latency = f"{curve['zero_load_latency']:.1f}"
    hops = f"{curve['points'][0]['mean_hops']:.2f}"
    modelled = curve["model_saturation_load"]
    loads = [f"{value:.2f}" if value and value < 1 else "above 1" for value in (load, modelled)]
    return [options["local_fraction"], options["local_radius"], hops, latency, *loads]


def study(sweeps: Sweeps, docs: Docs) -> bool:
    shared = {"torus": "8x8", "traffic": "local", "packet_flits": 8, "warmup": 1000, "cycles": 6000}
    fractions = sweeps.run("locality-fraction", local_fraction=FRACTIONS, local_radius=USUAL_RADIUS, **shared)
    radii = sweeps.run("locality-radius", local_fraction=USUAL_FRACTION, local_radius=RADII, **shared)
    header = ["Fraction", "Radius", "Mean hops", "Zero-load latency", "Saturation", "Model's saturation"]
    docs.table("studies.md", "locality", [header, *map(row, fractions + radii)])
    panels = [
        latency_panel(f"Radius {USUAL_RADIUS}", "fraction", fractions),
        latency_panel(f"Fraction {USUAL_FRACTION}", "radius", radii),
    ]
    docs.plot("locality.svg", panels)
    return True
