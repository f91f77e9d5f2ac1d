"""What there is to synthesize."""

from dataclasses import dataclass
from pathlib import Path

from .tools import ROOT


@dataclass(frozen=True)
class Design:
    top: str
    parameters: dict[str, int]

    def elaboration(self) -> list[str]:
        """The Yosys commands that read it."""
        files = " ".join(f'"{path}"' for path in sources())
        values = " ".join(f"-chparam {name} {value}" for name, value in self.parameters.items())
        return [f"read_verilog -sv -noautowire -defer {files}", f"hierarchy -check -top {self.top} {values}"]


def sources() -> list[Path]:
    """Every RTL file, packages first."""
    lists = sorted(ROOT.glob("rtl/*/sources.f"))
    files = [listing.parent / name for listing in lists for name in listing.read_text().split()]
    return sorted(files, key=lambda path: (path.name != "ouro_pkg.sv", not path.stem.endswith("_pkg")))
