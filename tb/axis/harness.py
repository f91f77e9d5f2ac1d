"""cocotbext-axi's clients at the nodes of an exported torus, and a check of the rules that its outputs must keep."""

import logging
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

BEAT_SIGNALS = ["tdata", "tkeep", "tlast", "tid", "tuser"]


def packet(data, **sideband):
    """cocotbext-axi sends no beat for no bytes, so an empty packet is one null byte."""
    return AxiStreamFrame(data, **sideband) if data else AxiStreamFrame(b"\0", tkeep=[0], **sideband)


def to_set(nodes):
    return 1 | sum(2 << node for node in nodes)


def pauses(share):
    while True:
        yield from [random.random() < share] * random.randint(1, 12)


class Node:
    def __init__(self, torus, number, top):
        logging.getLogger(f"cocotb.{torus._name}").setLevel(logging.WARNING)
        timing = {"clock": top.aclk, "reset": top.aresetn, "reset_active_level": False}
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(torus, f"s{number}_axis"), **timing)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(torus, f"m{number}_axis"), **timing)
        self.dropped = getattr(torus, f"dropped{number}")
        self.faults = []
        self.waiting_beat = None
        self.packet_sideband = None
        self.source_stalls = 0

    def check_cycle(self):
        """Reading a signal as a number fails on an X."""
        bus = self.sink.bus
        if int(self.dropped.value):
            self.faults.append(int(self.dropped.value))
        self.source_stalls += not int(self.source.bus.tready.value)
        shown = {name: int(getattr(bus, name).value) for name in BEAT_SIGNALS}
        beat = shown if int(bus.tvalid.value) else None
        assert self.waiting_beat in (None, beat), "a beat changed, or was withdrawn, before it was taken"
        self.waiting_beat = None if int(bus.tready.value) else beat
        if beat and not self.waiting_beat:
            sideband = beat["tid"], beat["tuser"]
            assert self.packet_sideband in (None, sideband), "two packets are interleaved"
            assert beat["tkeep"] & (beat["tkeep"] + 1) == 0, "tkeep has a gap"
            assert beat["tlast"] or beat["tkeep"].bit_length() == len(bus.tkeep), "a beat before the last is not full"
            self.packet_sideband = None if beat["tlast"] else sideband


async def reset(top, nodes):
    """One cycle is enough, and the outputs are not valid after it."""
    top.aresetn.value = 0
    await ClockCycles(top.aclk, 1)
    top.aresetn.value = 1
    await ClockCycles(top.aclk, 1)
    assert not any(int(node.sink.bus.tvalid.value) for node in nodes)


async def start(top, nodes):
    """Returns the task that checks the rules."""

    async def check():
        while True:
            await RisingEdge(top.aclk)
            for node in nodes:
                node.check_cycle()

    cocotb.start_soon(Clock(top.aclk, 2, "ns").start(start_high=False))
    await reset(top, nodes)
    return cocotb.start_soon(check())
