"""Each of two nodes asks the other, and has a slave that takes no request while its last reply is blocked."""

import cocotb
from cocotb.triggers import ClockCycles
from harness import Node, packet, start

REQUEST, REPLY = b"?", b"!"
REQUESTS = 24


async def serve(inbox, outbox, answers):
    """Answers requests, and collects replies."""
    inbox.sink.queue_occupancy_limit_frames = 1
    outbox.source.queue_occupancy_limit_frames = 1
    while True:
        frame = await inbox.sink.recv()
        if frame.tdata[:1] == REQUEST:
            await outbox.source.send(packet(REPLY + frame.tdata[1:], tdest=frame.tid))
        else:
            answers.append(bytes(frame.tdata[1:]))


async def ask_each_other(top, replies_have_their_own_torus):
    """Returns the questions, and each node's answers once those have stopped coming."""
    requests = [Node(top.requests, number, top) for number in range(2)]
    replies = [Node(top.replies, number, top) for number in range(2)]
    await start(top, requests + replies)
    questions = [bytes([index]) * 31 for index in range(REQUESTS)]
    answers = [[], []]
    for number in range(2):
        for question in questions:
            requests[number].source.send_nowait(packet(REQUEST + question, tdest=1 - number))
        outbox = replies[number] if replies_have_their_own_torus else requests[number]
        cocotb.start_soon(serve(requests[number], outbox, answers[number]))
        cocotb.start_soon(serve(replies[number], outbox, answers[number]))
    count = -1
    while count != (count := sum(map(len, answers))):
        await ClockCycles(top.aclk, 150)
    return questions, answers, requests


@cocotb.test()
async def requests_and_replies_deadlock_on_one_torus(top):
    _, answers, nodes = await ask_each_other(top, replies_have_their_own_torus=False)
    await ClockCycles(top.aclk, 150)
    assert answers == [[], []]
    for node in nodes:
        assert node.source.bus.tvalid.value and not node.source.bus.tready.value
        assert node.sink.bus.tvalid.value and not node.sink.bus.tready.value


@cocotb.test()
async def every_request_is_answered_on_two_tori(top):
    questions, answers, _ = await ask_each_other(top, replies_have_their_own_torus=True)
    assert answers == [questions, questions]
