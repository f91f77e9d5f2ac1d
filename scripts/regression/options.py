"""What the command line tells the suites."""

from dataclasses import dataclass

from .workshop import Workshop


@dataclass(frozen=True)
class Options:
    workshop: Workshop
    jobs: int
    seeds: range
    variant: str | None
    has_referee: bool
    launcher: list[str]
    flit_hops: int
    mutants: int
