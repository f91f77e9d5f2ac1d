"""A 2x2 torus as gates, against the RTL as Verilator reads it in `ouro run --port-model axis`."""

import csv
import os
import random
import subprocess
from pathlib import Path

import cocotb
from cocotb.triggers import ClockCycles, RisingEdge
from harness import BEAT_SIGNALS, Node, packet, start, to_set

NODES = 4


def simulated_deliveries(messages):
    rows = [f"0,{source},{' '.join(map(str, to))},{len(data)}\n" for source, to, data in messages]
    Path("trace.csv").write_text("cycle,source,destinations,bytes\n" + "".join(rows))
    options = ["run", "--torus", "2x2", "--port-model", "axis", "--trace", "trace.csv", "--deliveries", "-"]
    output = subprocess.run([os.environ["OURO"], *options], check=True, capture_output=True, text=True).stdout
    return sorted(
        (int(row["delivered"]), int(row["destination"]), int(row["source"]), messages[int(row["message"])][2])
        for row in csv.DictReader(output.splitlines())
    )


@cocotb.test()
async def the_gates_deliver_the_same_bytes_in_the_same_cycles_and_no_output_is_ever_x(torus):
    messages = [
        (source, random.sample(range(NODES), random.choice([1, 1, 2, 4])), random.randbytes(random.randint(1, 30)))
        for source in range(NODES)
        for _ in range(8)
    ]
    expected = simulated_deliveries(messages)

    nodes = [Node(torus, number, torus) for number in range(NODES)]
    await start(torus, nodes)
    await ClockCycles(torus.aclk, 2)
    for source, to, data in messages:
        nodes[source].source.send_nowait(packet(data, tdest=to[0], tuser=to_set(to) if len(to) > 1 else 0))

    arrivals = []
    cycles_since_offered = 0
    while cycles_since_offered < expected[-1][0] + 10:
        await RisingEdge(torus.aclk)
        cycles_since_offered += cycles_since_offered > 0 or int(nodes[0].source.bus.tvalid.value)
        for number, node in enumerate(nodes):
            bus = node.sink.bus
            assert all(getattr(bus, name).value.is_resolvable for name in BEAT_SIGNALS)
            if bus.tvalid.value and bus.tlast.value:
                arrivals.append((cycles_since_offered, number))

    frames = [nodes[number].sink.recv_nowait() for _, number in arrivals]
    assert [(*arrival, f.tid, bytes(f.tdata)) for arrival, f in zip(arrivals, frames, strict=True)] == expected
