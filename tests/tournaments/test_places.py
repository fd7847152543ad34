"""Final places: disqualifying, and events that nobody won."""

import pytest

from tournaments.models import Player, Tournament
from tournaments.services.places import final_places


def ranks(night):
    return {row["entry"]: row["rank"] for row in night.standings}


def places(night):
    return final_places(Tournament.objects.get(pk=night.id))


def set_status(night, entry, status):
    night.do("patch", f"entries/{entry}/", {"status": status})


def assert_no_champion(night, client):
    assert night.status == "finished" and places(night).champion is None
    assert not any(row["champion"] for row in night.standings)
    for page in ("", "standings/", "projector/"):
        text = client.get(f"/tournaments/{night.id}/{page}").text
        assert "no champion" in text and 'class="champion"' not in text
    assert client.get(f"/tournaments/{night.id}/export/standings.csv").text.splitlines()[1].startswith("2,")


def test_a_final_that_both_forfeit_has_no_champion(night, client):
    a, b, c, d = night.open("single_elimination", 4).entries
    night.draw(1)
    night.finish_round()
    night.send("put", f"matches/{night.matches(status='ready')[0]['id']}/forfeit/", {"absent": [a, b]})
    assert ranks(night) == {a: 2, b: 2, c: 3, d: 3}
    assert_no_champion(night, client)


@pytest.mark.parametrize("format", ["double_elimination", "swiss"])
def test_nor_has_any_event_in_which_nobody_won(night, client, format):
    night.open(format, 2).draw(1)
    night.send("put", f"matches/{night.matches(status='ready')[0]['id']}/forfeit/", {"absent": night.entries})
    assert_no_champion(night, client)


def test_nor_has_a_knockout_that_is_ended_after_one_semi_final(night, client):
    a, b, c, d = night.open("single_elimination", 4).entries
    night.draw(1)
    night.result(night.matches()[0])
    night.do("post", "end/")
    assert ranks(night) == {a: 2, b: 3, c: 3, d: 4}
    assert_no_champion(night, client)
    night.do("delete", "end/")
    night.finish_round()
    night.finish_round()
    assert places(night).champion == a


def test_a_champion_disqualified_after_the_end_is_last_until_it_is_undone(night, client, director):
    a, b, c, d = night.open("round_robin", 4, cut=2).entries
    for number in (1, 2, 3, 4):
        night.draw(number)
        night.finish_round()
    night.withdraw(c)
    before = night.standings
    matches = night.matches()
    for entry in (a, c, d):
        set_status(night, entry, "disqualified")
    set_status(night, d, "checked_in")
    assert (ranks(night), night.matches(), night.status) == ({b: 1, d: 2, a: 3, c: 3}, matches, "finished")
    assert places(night).champion == b
    assert [place.disqualified for place in places(night).places] == [False, False, True, True]
    page = f"/tournaments/{night.id}/"
    assert client.get(f"{page}export/standings.csv").text.splitlines()[-1].endswith('"Disqualified"')
    client.force_login(director)
    for entry, was in ((a, "checked_in"), (c, "withdrawn")):
        assert f'name="{was}" value="{entry}"' in client.get(f"{page}entries/{entry}/").text
        client.post(f"{page}entries/status/", {was: entry})
    assert night.standings == before
    assert client.get(f"{page}export/standings.csv").text.splitlines()[3].endswith('"Withdrawn"')


def test_in_play_it_forfeits_is_drawn_no_more_and_cannot_undo_that_itself(night, api, make_user):
    a, *_ = night.open("swiss", 4, rounds=3, cut=2).entries
    night.draw(1)
    night.finish_round()
    night.draw(2)
    set_status(night, a, "disqualified")
    assert [match["absent"] for match in night.matches(outcome="forfeit")] == [[a]]
    own = make_user("own")
    Player.objects.filter(entry=a, position=0).update(user=own)
    for status in ("withdrawn", "checked_in"):
        assert (
            api(own).patch(f"/api/v1/tournaments/{night.id}/entries/{a}/", {"status": status}).status_code
            == 403
        )
    night.finish_round()
    for number in (3, 4):
        night.draw(number)
        assert not any([a] in match["sides"] for match in night.matches(round=number))
        night.finish_round()
    assert ranks(night)[a] == 4


def test_one_disqualified_after_an_early_end_forfeits_if_play_goes_on(night):
    a, *_ = night.open("league", 3).entries
    night.draw(1)
    night.do("post", "end/")
    set_status(night, a, "disqualified")
    night.do("delete", "end/")
    assert [match["absent"] for match in night.matches(status="finished")] == [[a], [a]]
    for status in ("withdrawn", "disqualified", "checked_in"):
        set_status(night, a, status)
    assert len(night.matches(status="ready")) == 3


@pytest.mark.parametrize("status", ["withdrawn", "disqualified"])
def test_an_entry_that_has_left_does_not_take_the_title_by_a_bye(night, client, status):
    a, b, c, _d = night.open("single_elimination", 4).entries
    night.draw(1)
    first, second = night.matches(status="ready")
    night.result(first)
    set_status(night, a, status)
    night.send("put", f"matches/{second['id']}/forfeit/", {"absent": [b, c]})
    assert night.matches(status="bye") == []
    assert_no_champion(night, client)
    assert client.get(f"/tournaments/{night.id}/bracket/").status_code == 200
