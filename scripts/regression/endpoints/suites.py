"""The suites that scripts/regress offers for the endpoints."""

from collections.abc import Callable, Iterator

from ..checks import Check
from ..options import Options
from . import benches, coverage, elaboration, mutation, proofs

SUITES: dict[str, tuple[Callable[[Options], Iterator[Check]], str]] = {
    "endpoint": (benches.quick, "random benches and the timing of ouro_torus and ouro_axi_torus"),
    "endpoint-proofs": (proofs.suite, "the endpoints' queues lose nothing and never overflow"),
    "endpoint-elaboration": (elaboration.suite, "both tops pass slang; illegal parameters stop it and Verilator"),
    "endpoint-parameters": (benches.other_parameters, "the benches at the ends of the parameters' ranges"),
    "endpoint-coverage": (coverage.suite, "the benches reach every line of the endpoints"),
    "endpoint-mutation": (mutation.suite, "how many planted and generated faults the benches catch"),
}
