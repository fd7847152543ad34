"""Hints between processes, and the mending of those that are lost."""

import asyncio
import socket

import pytest
from channels.layers import get_channel_layer

from core.live import publish, topics
from core.live.hub import hint, hub, receive_hints
from core.live.loopback import LoopbackChannelLayer
from core.live.pool import in_pool


@pytest.fixture
def folder(settings, tmp_path):
    backend = "core.live.loopback.LoopbackChannelLayer"
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": {"folder": tmp_path}}}
    return tmp_path


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 20))


def listen(topic):
    heard = asyncio.Queue()
    hub().subscribe(topic, lambda: heard.put_nowait(topic))
    return heard


def test_a_group_reaches_its_channels_here_and_elsewhere_until_they_leave(tmp_path):
    async def scenario():
        layers = [LoopbackChannelLayer(tmp_path), LoopbackChannelLayer(tmp_path)]
        channels = {layer: await layer.new_channel() for layer in layers}
        for layer, channel in channels.items():
            await layer.group_add("hall", channel)
        await layers[0].group_send("hall", {"type": "first"})
        for layer, channel in channels.items():
            assert await layer.receive(channel) == {"type": "first"}
            await layer.group_discard("hall", channel)
        await layers[0].group_send("hall", {"type": "missed"})
        for layer, channel in channels.items():
            await layers[0].send(channel, {"type": "direct"})
            assert await layer.receive(channel) == {"type": "direct"}
            await layer.flush()

    run(scenario)
    assert list(tmp_path.iterdir()) == []


def test_a_hint_goes_through_the_layer_and_wakes_its_own_process_once(folder):
    async def scenario():
        other = LoopbackChannelLayer(folder)
        channel = await other.new_channel()
        await other.group_add("live.table.1", channel)
        heard = listen("table:1")
        hint("table:1", "7")
        hint("table:1", "7")
        assert (await other.receive(channel))["stamp"] == "7"
        await heard.get()
        assert heard.empty()
        await other.flush()

    run(scenario)


def test_the_hub_hears_another_process_even_after_nonsense(folder):
    async def scenario():
        heard = listen("table:1")
        receiver = asyncio.create_task(receive_hints())
        while "live.table.1" not in get_channel_layer()._groups:
            await asyncio.sleep(0.01)
        [note] = folder.iterdir()
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            for nonsense in (b"\xff", b"[" * 5000, b"[[], {}]", b'["live.table.1", {"topic": []}]'):
                stranger.sendto(nonsense, ("127.0.0.1", int(note.name.partition("-")[2])))
        message = {"type": "hint", "topic": "table:1", "stamp": "1", "origin": "elsewhere"}
        await LoopbackChannelLayer(folder).group_send("live.table.1", message)
        await heard.get()
        assert heard.empty()
        assert not receiver.done()

    run(scenario)
    assert list(folder.iterdir()) == []


def test_a_lost_hint_is_mended_once_and_only_for_its_topic(transactional_db, monkeypatch):
    monkeypatch.setattr(topics, "hint", lambda topic, stamp: None)
    monkeypatch.setattr(topics, "MEND_EVERY", 0.01)

    async def scenario():
        lobby = listen("lobby")
        ladder = listen("ladder")
        await in_pool(publish, "lobby")
        await asyncio.sleep(0.05)
        assert lobby.empty()
        mender = asyncio.create_task(topics.mend_lost_hints())
        await lobby.get()
        await asyncio.sleep(0.1)
        assert lobby.empty()
        await in_pool(publish, "lobby")
        await lobby.get()
        assert ladder.empty()
        mender.cancel()

    run(scenario)
