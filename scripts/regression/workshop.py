"""Compiles verilated models into the shared libraries that the programs in tb/ load."""

import hashlib
import json
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from . import rtl
from .checks import Failed, output_of
from .rtl import ROOT, Parameters, Sources

PLUGINS = ROOT / "tb/models/plugins"

# Random values for every X and for the state at power-up. A traced model draws them in another order than a plain
# one, so all are traced: a failure then comes back with its waveform.
BENCH_FLAGS = ["--x-assign", "unique", "--x-initial", "unique", "--trace-fst", "--trace-structs", "--no-trace-params"]


class Workshop:
    """Builds each model when it is first asked for, from any thread, and keeps it until its sources change."""

    def __init__(self, build: Path) -> None:
        self.build = build
        self.folder = build / "regress"
        self.folder.mkdir(exist_ok=True)
        self._tools: dict[str, str] = json.loads((build / "tb/tools.json").read_text())
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._errors: dict[str, str] = {}

    def program(self, name: str) -> Path:
        return self.build / "tb/bin" / name

    def verilator(self, arguments: Sequence[str], folder: Path) -> str:
        return output_of([self._tools["verilator"], *arguments], folder)

    def routes(self, variant: str | None) -> Path:
        sources = rtl.router_sources(rtl.VARIANTS.get(variant or "")) | rtl.read("tb/models/plugins/ouro_routes.sv")
        flags = ["--top-module", "ouro_routes", "-fno-dfg", "--x-assign", "fast"]
        return self._model(f"routes-{variant or 'plain'}", sources, flags, "routes.cpp", ["-O1"])

    def router(self, parameters: Parameters, variant: str | None, optimize: str) -> Path:
        sources = rtl.router_sources(rtl.VARIANTS.get(variant or ""))
        flags = [*BENCH_FLAGS, "--assert", *(f"-G{name}={value}" for name, value in parameters.by_name().items())]
        return self.router_from(f"{parameters}-{variant or 'plain'}{optimize}", sources, parameters, flags, optimize)

    def router_from(self, name: str, sources: Sources, parameters: Parameters, flags: list[str], optimize: str) -> Path:
        """Of any module ouro_router that has these parameters."""
        macros = {
            "OURO_DIMENSIONS": parameters.dimensions,
            "OURO_FLIT_BITS": parameters.flit_bits,
            "OURO_DEPTH": parameters.depth,
            "OURO_VCS": parameters.vcs,
            "OURO_HOP_CYCLES": parameters.hop_cycles,
            "VM_TRACE": int("--trace-fst" in flags),
            "VM_COVERAGE": int("--coverage" in flags),
        }
        options = [optimize, *(f"-D{macro}={value}" for macro, value in macros.items())]
        return self._model(name, sources, ["--top-module", "ouro_router", "-fno-dfg", *flags], "router.cpp", options)

    def cached(self, name: str, recipe: object, make: Callable[[Path], object]) -> Path:
        """A folder that `make` has filled, now or the last time that `recipe` was the same."""
        folder = self.folder / name
        stamp = folder / "stamp"
        digest = hashlib.sha256(repr((recipe, self._tools)).encode()).hexdigest()
        with self._locks[name]:
            if name in self._errors:
                raise Failed(f"{name} did not build")
            if not stamp.exists() or stamp.read_text() != digest:
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                try:
                    make(folder)
                except Failed as failure:
                    self._errors[name] = str(failure)
                    raise
                stamp.write_text(digest)
        return folder

    def _model(self, name: str, sources: Sources, flags: list[str], plugin: str, options: list[str]) -> Path:
        def make(folder: Path) -> None:
            rtl.write(sources, folder)
            # scripts/lint looks at warnings; an experiment may have some.
            common = ["--cc", "--prefix", "Model", "--Mdir", ".", "--output-split", "0", "-Wno-fatal"]
            self.verilator([*common, *flags, *sources], folder)
            self.compile(folder, plugin, options)

        glue = [path.read_text() for path in (PLUGINS / plugin, PLUGINS.parent / "plugins.hpp")]
        return self.cached(name, (sources, flags, options, glue), make) / "model.so"

    def compile(self, folder: Path, plugin: str, options: list[str]) -> None:
        """In two translation units: what runs in every cycle, and the rest, which is not worth optimizing."""
        include = Path(self._tools["verilator_root"]) / "include"
        files = sorted(path.name for path in folder.glob("Model*.cpp"))
        cold = [name for name in files if any(word in name for word in ("Slow", "Trace", "Syms"))]
        hot = [name for name in files if name not in cold] + [str(PLUGINS / plugin)]
        if "-DVM_COVERAGE=1" in options:
            cold.append("verilated_cov.cpp")

        compiler = [*filter(None, self._tools["launcher"].split(";")), self._tools["compiler"]]
        common = ["-std=c++20", "-w", "-fPIC", "-fvisibility=hidden", *options]
        common += [f"-I{path}" for path in (".", include, include / "vltstd", ROOT / "tb", ROOT / "systemc")]
        for unit, names, level in (("hot", hot, []), ("cold", cold, ["-O0"])):
            (folder / f"{unit}.cc").write_text("".join(f'#include "{name}"\n' for name in names))
            output_of([*compiler, *common, *level, "-c", f"{unit}.cc"], folder)
        output_of([self._tools["compiler"], "-shared", "-o", "model.so", "hot.o", "cold.o"], folder)
