"""ouro_axi_torus under cocotbext-axi's managers and RAMs. run.py says which nodes have clocks or speak AXI4-Lite."""

import logging
import random
from itertools import count

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import (
    AxiBurstType,
    AxiBus,
    AxiLiteBus,
    AxiLiteMaster,
    AxiLiteRam,
    AxiMaster,
    AxiRam,
    AxiResp,
)
from harness import pauses, to_set

RANGE = 1 << 24  # of the default map
PAGE = 4096
ADDRESS = ["id", "addr", "len", "size", "burst", "cache", "prot"]
# The channels that the torus drives.
CHANNELS = {"s": {"b": ["id", "resp"], "r": ["id", "data", "resp", "last"]}}
CHANNELS["m"] = {"aw": ADDRESS, "ar": ADDRESS, "w": ["data", "strb", "last"]}


class Tile:
    def __init__(self, top, number):
        self.top, self.number = top, number
        self.clock = getattr(top, f"aclk{number}", top.aclk)
        self.is_lite = not hasattr(top, f"s{number}_axi_awlen")
        bus, manager, ram = (AxiLiteBus, AxiLiteMaster, AxiLiteRam) if self.is_lite else (AxiBus, AxiMaster, AxiRam)
        timing = {"clock": self.clock, "reset": top.aresetn, "reset_active_level": False}
        self.manager = manager(bus.from_prefix(top, f"s{number}_axi"), **timing)
        self.ram = ram(bus.from_prefix(top, f"m{number}_axi"), **timing, size=RANGE)

    def pause_at_random(self):
        for device in (self.manager, self.ram):
            for side, names in ((device.write_if, ["aw", "w", "b"]), (device.read_if, ["ar", "r"])):
                for name in names:
                    getattr(side, f"{name}_channel").set_pause_generator(pauses(0.25))

    async def check_channel(self, prefix, names):
        """No signal is ever X, which `int` refuses, and a transfer stays as it is until it is taken."""
        present = [name for name in ["valid", *names] if hasattr(self.top, prefix + name)]
        signals = [getattr(self.top, prefix + name) for name in present]
        ready = getattr(self.top, prefix + "ready")
        waiting = None
        while True:
            await RisingEdge(self.clock)
            shown = [int(signal.value) for signal in signals]
            assert waiting in (None, shown), f"{prefix} changed before it was taken"
            waiting = shown if shown[0] and not int(ready.value) else None


async def start(top):
    logging.getLogger(f"cocotb.{top._name}").setLevel(logging.WARNING)
    nodes = next(number for number in count() if not hasattr(top, f"s{number}_axi_awaddr"))
    tiles = [Tile(top, number) for number in range(nodes)]
    cocotb.start_soon(Clock(top.aclk, 1000, "ps").start(start_high=False))
    for tile in tiles:
        if tile.clock is not top.aclk:
            cocotb.start_soon(Clock(tile.clock, 2 * random.randrange(300, 900), "ps").start(start_high=False))
    top.aresetn.value = 0
    await ClockCycles(top.aclk, 1)
    top.aresetn.value = 1
    await ClockCycles(top.aclk, 1)
    for tile in tiles:
        for side, channels in CHANNELS.items():
            for channel, names in channels.items():
                cocotb.start_soon(tile.check_channel(f"{side}{tile.number}_axi_{channel}", names))
    return tiles


async def all_of(coroutines):
    return [await task for task in [cocotb.start_soon(coroutine) for coroutine in coroutines]]


async def write_and_read_back(tile, target, offset):
    """Of any length, alignment and size; a burst may wrap, or stay at one address."""
    lanes = tile.manager.write_if.byte_lanes
    data, how = random.randbytes(random.choice([1, 7, 40, 70 * lanes])), {}
    start = random.randrange(16)
    stored, returned = data, data
    if not tile.is_lite and len(data) == 40:
        data, start = data[: 2 * lanes], lanes
        how = {"burst": random.choice([AxiBurstType.WRAP, AxiBurstType.FIXED])}
        is_fixed = how["burst"] == AxiBurstType.FIXED
        stored, returned = (data[lanes:], data[lanes:] * 2) if is_fixed else (data[:lanes], data)
    elif not tile.is_lite and len(data) < 40:
        how = {"size": random.randrange(3)}
    elif tile.is_lite:
        data = stored = returned = data[:20]
    address = target.number * RANGE + offset + start
    assert (await tile.manager.write(address, data, **how)).resp == AxiResp.OKAY
    assert target.ram.read(offset + start, len(stored) + 1) == stored + b"\0"
    answer = await tile.manager.read(address, len(data), **how)
    assert (answer.resp, answer.data) == (AxiResp.OKAY, returned)


@cocotb.test(timeout_time=100, timeout_unit="us")
async def every_byte_is_right_under_back_pressure_with_several_transactions_outstanding(top):
    tiles = await start(top)
    for tile in tiles:
        tile.pause_at_random()
    pages = count(0, PAGE)
    await all_of(write_and_read_back(tile, random.choice(tiles), next(pages)) for tile in tiles for _ in range(5))


@cocotb.test(timeout_time=20, timeout_unit="us")
async def a_write_to_a_set_reaches_each_member_and_tells_of_one_that_fails(top):
    tiles = await start(top)
    data = random.randbytes(80)
    assert (await tiles[0].manager.write(0x123, data, user=to_set(range(1, len(tiles))))).resp == AxiResp.OKAY
    assert [tile.ram.read(0x123, len(data)) for tile in tiles] == [bytes(len(data))] + [data] * (len(tiles) - 1)

    async def fail(address, data):
        raise OSError("planted")

    tiles[1].ram.write_if._write = fail
    assert (await tiles[0].manager.write(0, b"some", user=to_set([0, 1]))).resp == AxiResp.SLVERR
    assert tiles[0].ram.read(0, 4) == b"some"
    assert (await tiles[0].manager.write(0, b"none", user=to_set([]))).resp == AxiResp.DECERR
    for tile in (tiles[0], tiles[-1]):
        assert (await tile.manager.write(len(tiles) * RANGE, bytes(12))).resp == AxiResp.DECERR
        assert (await tile.manager.read(len(tiles) * RANGE, 12)).resp == AxiResp.DECERR


@cocotb.test(timeout_time=100, timeout_unit="us")
async def every_manager_is_served_while_all_overload_one_ram(top):
    tiles = await start(top)
    served = [0] * len(tiles)

    async def keep_asking(tile, ask):
        while True:
            await ask()
            served[tile.number] += 1

    for tile in tiles:
        for _ in range(2):
            cocotb.start_soon(keep_asking(tile, lambda tile=tile: tile.manager.write(0, bytes(16))))
            cocotb.start_soon(keep_asking(tile, lambda tile=tile: tile.manager.read(0, 16)))
    while min(served) < 6:
        await ClockCycles(top.aclk, 10)
        assert sum(served) < 30 * len(tiles), served
