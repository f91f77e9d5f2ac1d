"""A 3x3 torus whose segments have at most 8 beats, under cocotbext-axi."""

import random
from collections import defaultdict

import cocotb
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiStreamFrame
from harness import Node, packet, pauses, reset, start, to_set

NODES = 9
MAX_BEATS = 8
NO_DESTINATION, GAP = 1, 4


def nodes_of(torus):
    return [Node(torus, number, torus) for number in range(NODES)]


async def everything_received(torus, nodes):
    await ClockCycles(torus.aclk, 40)
    return [
        (number, bytes(node.sink.recv_nowait().tdata))
        for number, node in enumerate(nodes)
        for _ in range(node.sink.count())
    ]


@cocotb.test(timeout_time=10, timeout_unit="us")
async def unicasts_and_multicasts_arrive_once_and_in_order_under_back_pressure(torus):
    nodes = nodes_of(torus)
    await start(torus, nodes)
    longest = MAX_BEATS * nodes[0].source.byte_lanes
    expected = [defaultdict(list) for _ in nodes]
    for source, node in enumerate(nodes):
        node.source.set_pause_generator(pauses(0.1))
        node.sink.set_pause_generator(pauses(0.5))
        group = random.sample(range(NODES), random.randint(1, NODES))  # Order is promised for one set only.
        for _ in range(10):
            data = random.randbytes(random.choice([0, longest, *random.sample(range(longest), 4)]))
            multicast = random.random() < 0.3
            destination = random.randrange(NODES)
            node.source.send_nowait(packet(data, tdest=destination, tuser=to_set(group) - (not multicast)))
            for receiver in group if multicast else [destination]:
                expected[receiver][source, multicast].append(data)

    for node, due in zip(nodes, expected, strict=True):
        for _ in range(sum(map(len, due.values()))):
            frame = await node.sink.recv(compact=False)
            data = bytes(byte for byte, kept in zip(frame.tdata, frame.tkeep, strict=True) if kept)
            assert data == due[frame.tid[0], bool(frame.tuser[0])].pop(0)
    assert await everything_received(torus, nodes) == []
    assert not any(node.faults for node in nodes)
    assert max(node.source_stalls for node in nodes) > 20, "the back-pressure never reached a source"


@cocotb.test(timeout_time=10, timeout_unit="us")
async def a_faulty_packet_is_dropped_and_flagged_and_the_next_one_arrives(torus):
    nodes = nodes_of(torus)
    await start(torus, nodes)
    lanes = nodes[0].source.byte_lanes
    faulty = [
        (packet(b"to nobody", tuser=to_set([])), NO_DESTINATION),
        (packet(b"just outside", tdest=NODES), NO_DESTINATION),
        (packet(b"far outside", tdest=16 + 2), NO_DESTINATION),
        (AxiStreamFrame(b"gap", tkeep=[1, 0, 1], tdest=2), GAP),
        (AxiStreamFrame(bytes(lanes + 1), tkeep=[1] * (lanes - 1) + [0, 1], tdest=2), GAP),
    ]
    for index, (frame, _) in enumerate(faulty):
        nodes[4].source.send_nowait(frame)
        nodes[4].source.send_nowait(packet(b"sound %d" % index, tdest=2))
    await nodes[4].source.wait()
    assert await everything_received(torus, nodes) == [(2, b"sound %d" % index) for index in range(len(faulty))]
    assert nodes[4].faults == [fault for _, fault in faulty]


@cocotb.test(timeout_time=10, timeout_unit="us")
async def long_packets_arrive_and_each_node_gets_its_own_beats_of_interleaved_ones(torus):
    nodes = nodes_of(torus)
    await start(torus, nodes)
    lanes = nodes[0].source.byte_lanes
    data = random.randbytes(3 * MAX_BEATS * lanes + 1)
    nodes[0].source.send_nowait(packet(data, tuser=to_set([4, 5])))
    nodes[1].source.send_nowait(packet(data[: 3 * lanes], tdest=[2] * lanes + [7] * lanes + [2] * lanes))
    nodes[1].source.send_nowait(packet(b"end", tdest=7))
    await ClockCycles(torus.aclk, 60)
    beats = [data[index * lanes :][:lanes] for index in range(3)]
    assert await everything_received(torus, nodes) == [
        (2, beats[0] + beats[2]),
        (4, data),
        (5, data),
        (7, beats[1] + b"end"),
    ]


@cocotb.test(timeout_time=10, timeout_unit="us")
async def a_last_beat_without_bytes_only_ends_its_packet(torus):
    nodes = nodes_of(torus)
    await start(torus, nodes)
    data = random.randbytes(MAX_BEATS * nodes[0].source.byte_lanes)
    nodes[0].source.send_nowait(AxiStreamFrame(data + b"\0", tkeep=[1] * len(data) + [0], tdest=8))
    assert await everything_received(torus, nodes) == [(8, data)]


@cocotb.test(timeout_time=10, timeout_unit="us")
async def a_reset_in_the_middle_of_traffic_leaves_nothing_behind(torus):
    nodes = nodes_of(torus)
    rules = await start(torus, nodes)
    for node in nodes:
        node.source.send_nowait(packet(bytes(30), tuser=to_set(range(NODES))))
    await ClockCycles(torus.aclk, 25)
    rules.kill()
    await reset(torus, nodes)
    for node in nodes:
        node.sink.clear()
    nodes[3].source.send_nowait(packet(b"afresh", tuser=to_set([1, 7])))
    assert await everything_received(torus, nodes) == [(1, b"afresh"), (7, b"afresh")]
