"""Five thousand spectators of one table: from sending a move to each one's having it, beside a bare broadcast."""

import asyncio
import contextlib
import gc
import json
import socket
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

import httpx
import uvloop
from websockets.asyncio.client import connect

from core.system.files import allow_many_open_files
from tests.benchmarks.figures import percentile, verdict
from tests.benchmarks.hall import open_socket
from tests.support.accounts import make_tokens
from tests.support.server import ROOT, Site, free_port, wait_for
from tests.support.tables import move_for

SPECTATORS, MOVES, GAP = 5000, 60, 0.5


async def crowd_hears(server, path, send_next, stalled=False):
    """`send_next()` prepares a message, and gives the function that sends it."""
    delays, sent_at = [], []

    async def listen(spectator):
        async for _ in spectator:
            delays.extend(time.perf_counter() - moment for moment in sent_at)

    async with contextlib.AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(open_socket(server, path, one)) for one in range(SPECTATORS)]
        if stalled:
            reader = crowd.pop()
            reader.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            reader.transport.pause_reading()
        listening = [asyncio.create_task(listen(spectator)) for spectator in crowd]
        await asyncio.sleep(4)  # for the count of watchers to settle
        for number in range(1, MOVES + 1):
            send = await send_next()
            sent_at[:] = [time.perf_counter()]
            await send()
            while len(delays) < number * len(crowd):
                assert time.perf_counter() < sent_at[0] + 20, "A message never came."
                await asyncio.sleep(0.005)
            await asyncio.sleep(max(sent_at[0] + GAP - time.perf_counter(), 0))
        for task in listening:
            task.cancel()
    return percentile(delays, 50) * 1000, percentile(delays, 99) * 1000


async def at_our_table(site, tokens, stalled):
    async with httpx.AsyncClient(base_url=f"{site.url}/api/v1/", verify=False) as client:

        async def ask(seat, method, route, body=None):
            answer = await client.request(
                method, route, json=body, headers={"Authorization": f"Token {tokens[seat]}"}
            )
            return answer.raise_for_status().json()

        table = f"tables/{(await ask(0, 'POST', 'tables/', {'seats': list('abcd'), 'pace': 0}))['id']}/"
        async with contextlib.AsyncExitStack() as stack:
            players = []
            for seat in range(4):
                await ask(seat, "POST", f"{table}join/")
                headers = {"Authorization": f"Token {tokens[seat]}"}
                players.append(
                    await stack.enter_async_context(
                        connect(f"{site.ws_url}/ws/{table}", additional_headers=headers, max_queue=None)
                    )
                )

            async def send_next():
                turn = (await ask(0, "GET", table))["view"]["turn"]
                move = json.dumps(move_for(await ask(turn, "GET", table)))
                return lambda: players[turn].send(move)

            figures = await crowd_hears(site, f"/ws/{table}", send_next, stalled)
        return figures, json.dumps(
            {"type": "update", "state": await ask(0, "GET", table)}, separators=(",", ":")
        )


async def at_a_bare_server(port, text):
    async with httpx.AsyncClient(verify=False) as client:

        async def send_next():
            return lambda: client.post(f"http://127.0.0.1:{port}/", content=text)

        return await crowd_hears(SimpleNamespace(port=port), "/", send_next)


@contextlib.contextmanager
def bare_server():
    port = free_port()
    options = f"--port {port} --log-level error --lifespan off --ws-per-message-deflate false"
    with subprocess.Popen(
        [sys.executable, "-m", "uvicorn", "tests.benchmarks.bare_broadcast:application", *options.split()],
        cwd=ROOT,
    ) as server:
        try:
            wait_for(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
            yield port
        finally:
            server.kill()


def main():
    gc.disable()  # a pause in this process would be blamed on whichever server was being measured
    allow_many_open_files()
    with tempfile.TemporaryDirectory() as folder, bare_server() as port:
        site = Site(folder).start()
        try:
            tokens = make_tokens(site, "abcd")
            ours, text = uvloop.run(at_our_table(site, tokens, stalled=False))
            bare = uvloop.run(at_a_bare_server(port, text))
            stalled, _ = uvloop.run(at_our_table(site, tokens, stalled=True))
        finally:
            site.stop()
    for name, (p50, p99) in {
        "Bare ASGI": bare,
        "Pushtable": ours,
        "Pushtable, one reader stalled": stalled,
    }.items():
        print(
            f"{name:32}p50 {p50:5.0f} ms   p99 {p99:5.0f} ms {p99 / bare[1]:6.2f}x  1.5x: {verdict(p99 <= 1.5 * bare[1])}"
        )
