import asyncio
from itertools import count

from village_server.api import outbound


def test_a_stream_lasts_while_it_is_read_and_ends_once_it_is_not():
    scope, sent, skipped = {"type": "http", "method": "GET"}, count(), 0

    async def frames():
        nonlocal skipped
        while True:
            await asyncio.sleep(0)
            skipped += outbound.SEND_TIMEOUT - 1
            yield b":\n\n"

    async def send(message):
        nonlocal skipped
        if next(sent) == 10:
            skipped += outbound.SEND_TIMEOUT + outbound.SEND_SLACK + 1
            await asyncio.Event().wait()

    async def play():
        asyncio.get_running_loop().time = lambda: skipped
        await outbound.Stream(frames())(scope, asyncio.Event().wait, send)

    asyncio.run(play())
    assert next(sent) == 11
