"""Who is shown as disconnected at an event's table."""

import time

import pytest
from asgiref.sync import async_to_sync

from games.services.tables import Place, create_table, join
from games.tables import dropouts, store


@pytest.mark.django_db(transaction=True)
def test_a_closed_or_silent_socket_shows_within_seconds_and_another_mends_it(make_user, monkeypatch):
    monkeypatch.setattr(dropouts, "_sockets", set())
    monkeypatch.setattr(dropouts, "_connected_at", {})
    ann = make_user("ann")
    table = create_table([Place(ann), *[Place(bot="greedy")] * 3], tournament=True)
    join(table.pk, ann)
    start = time.monotonic()

    def is_disconnected_after(seconds):
        async_to_sync(dropouts.look)(start + seconds)
        return store.load(table.pk).seats[0].disconnected

    first = dropouts.PlayerSocket((table.pk, ann.pk))
    dropouts.watch(first)
    assert not is_disconnected_after(60)
    dropouts.stop_watching(first)
    assert [is_disconnected_after(61), is_disconnected_after(63)] == [False, True]
    dropouts.watch(dropouts.PlayerSocket(first.sitter, pinged_at=start + 64))
    assert [is_disconnected_after(seconds) for seconds in (65, 72, 76)] == [False, False, True]
