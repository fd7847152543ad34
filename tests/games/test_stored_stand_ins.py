"""What is worked out of matches that release 1.0 stored, whose logs do not mark a stand-in's moves."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import LogEntry, Match, MatchSeat, Seat, Table
from tests.support.tables import BOTS, Player, is_own_turn, move_for


@pytest.mark.parametrize(("in_browser", "leaves"), [(True, True), (False, True), (False, False)])
def test_a_match_that_was_left_is_no_longer_a_win(api, make_user, run_jobs, client, in_browser, leaves):
    user = make_user("ann")
    ann = Player(api(user))
    ann.create(["ann", *BOTS], rules={"deals": [5]})
    moves = 0
    while run_jobs() is not None and is_own_turn(state := ann.state):
        ann.post("actions", {**move_for(state), **({"id": str(moves)} if in_browser else {})})
        moves += 1
        if leaves and moves == 2:
            ann.post("leave")
    expected = [
        {**share, "stand_in": share["stand_in"] if in_browser else None}
        for share in Match.objects.get().stand_ins
    ]
    assert len(expected) == leaves and Table.objects.get().result

    Match.objects.update(stand_ins=[])
    MatchSeat.objects.update(outcome="won")
    Seat.objects.update(in_browser=in_browser)
    for entry in LogEntry.objects.filter(data__has_key="stand_in"):
        LogEntry.objects.filter(pk=entry.pk).update(data={"actions": entry.data["actions"]})
    import_module("games.migrations.0006_find_stand_ins").find_stand_ins(apps, None)
    assert Match.objects.get().stand_ins == expected
    assert f"<dd>{0 if leaves else 100}%</dd>" in client.get(f"/players/{user.pk}/").text.split("Won")[1][:30]
