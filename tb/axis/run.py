#!/usr/bin/env python3
"""Exports a torus with scripts/synth, and runs one of this folder's cocotb benches on it in Icarus."""

import argparse
import dataclasses
import os
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "scripts"))

from synthesis import export, tools, yosys  # noqa: E402
from synthesis.design import Axi, Network  # noqa: E402

# Short packets make small buffers, which back-pressure fills soon. The simulator has the default length.
BENCHES = {
    "streams": Network([3, 3], max_beats=8),
    "two_tori": Network([2], max_beats=8, vc_depth=2, vcs=4),
    "netlist": Network([2, 2]),
    "memory": Network([3], node_clocks=True, axi=Axi(lite_managers=[2], lite_subordinates=[2])),
    "memory-3x3": Network([3, 3], node_clocks=True, axi=Axi(lite_managers=[8], lite_subordinates=[8])),
}


def sources(bench: str, network: Network, folder: Path) -> list[Path]:
    torus = folder / "torus.v"
    torus.write_text(export.verilog(network, "torus", folder))
    if bench == "netlist":
        # Gates and flip-flops without initial values, so that whatever the reset misses shows as X.
        gates = ["synth -top torus -run :fine", "techmap", "opt -fast", "aigmap", "splitnets", "opt_clean -purge"]
        yosys.run("gates", ["read_verilog torus.v", *gates, "write_verilog -noattr torus.v"], folder)
    return [torus, HERE / "two_tori.sv"] if bench == "two_tori" else [torus]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", choices=BENCHES)
    parser.add_argument("--build", type=Path, default=tools.ROOT / "build")
    parser.add_argument("--flit-bits", type=int, default=32)
    options = parser.parse_args()
    build = options.build.resolve()

    tools.find("iverilog")
    programs = tools.python_environment(build / "tb" / "axis" / "venv", HERE / "requirements.txt")
    if Path(sys.prefix) != programs.parent:
        os.execv(programs / "python", [str(programs / "python"), "-W", "ignore", *sys.argv])
    from cocotb.runner import get_results, get_runner

    folder = build / "tb" / "axis" / options.bench
    folder.mkdir(exist_ok=True)
    top = "two_tori" if options.bench == "two_tori" else "torus"
    files = sources(options.bench, dataclasses.replace(BENCHES[options.bench], flit_bits=options.flit_bits), folder)
    icarus = get_runner("icarus")
    icarus.build(
        sources=files,
        hdl_toplevel=top,
        build_dir=folder,
        always=True,
        defines={"DATA_BITS": options.flit_bits},
        timescale=("1ns", "1ps"),
    )
    environment = {"OURO": str(build / "bin" / "ouro")}
    tests, failures = get_results(
        icarus.test(f"bench_{options.bench.partition('-')[0]}", top, seed=1, extra_env=environment)
    )
    return 1 if failures or not tests else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (tools.BadInput, tools.ToolFailure) as error:
        sys.exit(f"run.py: {error}")
