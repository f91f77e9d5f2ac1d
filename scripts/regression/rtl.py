"""The RTL that is checked: its sources, its parameters, and edits of it."""

from dataclasses import dataclass
from pathlib import Path

from .checks import Failed

ROOT = Path(__file__).resolve().parents[2]

Sources = dict[str, str]  # text by file name, packages first


@dataclass(frozen=True)
class Parameters:
    dimensions: int
    flit_bits: int
    depth: int
    vcs: int = 6
    hop_cycles: int = 2

    def __str__(self) -> str:
        vcs = "" if self.vcs == 6 else f"-{self.vcs}vcs"
        pipeline = "" if self.hop_cycles == 2 else f"-{self.hop_cycles}cycles"
        return f"{self.dimensions}d-{self.flit_bits}x{self.depth}{vcs}{pipeline}"

    def by_name(self) -> dict[str, int]:
        sizes = {"Dimensions": self.dimensions, "FlitBits": self.flit_bits, "Depth": self.depth}
        return {**sizes, "Vcs": self.vcs, "HopCycles": self.hop_cycles}

    def for_slang(self) -> str:
        return " ".join(f"-G {name}={value}" for name, value in self.by_name().items())


DEFAULT = Parameters(2, 32, 8)
DEEP = Parameters(2, 32, 8, 4, 3)


@dataclass(frozen=True)
class Edit:
    """A small change of one module, made in a copy."""

    file: str
    old: str
    new: str


VARIANTS = {
    "reverse-order": Edit("ouro_unicast_route.sv", " && destination_i[0][0] != place_i.coordinates[0][0]", ""),
    "no-dateline": Edit("ouro_unicast_route.sv", "wraps && !wraps_now", "1'b0"),
    "no-q": Edit("ouro_multicast_route.sv", "class_o = Q;", "class_o = P;"),
    # Class U1 may take the escape of P, which ranks above it.
    "wide-u1": Edit("ouro_router_pkg.sv", "8'b001111", "8'b011111"),
}


def listed(source_list: str) -> Sources:
    path = ROOT / source_list
    return {name: path.with_name(name).read_text() for name in path.read_text().split()}


def router_sources(edit: Edit | None = None) -> Sources:
    sources = listed("rtl/router/sources.f")
    if edit:
        if sources.get(edit.file, "").count(edit.old) != 1:
            raise Failed(f"{edit.file} does not hold `{edit.old}` once: update that edit in scripts/regression")
        sources[edit.file] = sources[edit.file].replace(edit.old, edit.new)
    return sources


def read(*paths: str) -> Sources:
    return {Path(path).name: (ROOT / path).read_text() for path in paths}


def write(sources: Sources, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources.items():
        (folder / name).write_text(text)
