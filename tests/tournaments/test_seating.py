"""Fixed tables, entries kept apart, the first table's number, and who is seated at an added table."""

import re
from collections import Counter

import pytest

from tests.support.forms import form_in
from tournaments.formats import FORMATS


def wish(night, entry, **wanted):
    return night.do("patch", f"entries/{entry}/", wanted)


def seated(match):
    return {entry for side in match["sides"] for entry in side}


def play_out(night):
    while night.status != "finished":
        if not night.matches(status="ready"):
            night.draw(1 + max((match["round"] for match in night.matches()), default=0))
        yield night.matches(status="ready")
        night.finish_round()


@pytest.mark.parametrize("format", ["swiss", "round_robin", "double_elimination", "mixer", "league"])
def test_a_fixed_table_is_kept_all_night_and_the_rest_start_from_the_first(night, format):
    rounds = {"rounds": 2} if format in ("swiss", "mixer") else {}
    night.open(format, 8 // FORMATS[format].players_per_entry, first_table=11, **rounds)
    fixed = night.entries[-1]
    assert wish(night, fixed, table_number=11)["table_number"] == 11
    for ready in play_out(night):
        assert all((match["table_number"] == 11) == (fixed in seated(match)) for match in ready)
        others = [match["table_number"] for match in ready if fixed not in seated(match)]
        assert len(set(others)) == len(others) and min(others, default=12) > 11


@pytest.mark.parametrize(
    ("format", "size", "other"), [("swiss", 4, 2), ("single_elimination", 4, 3), ("mixer", 8, 4)]
)
@pytest.mark.parametrize(
    "wishes", [({"apart": "Lee"}, {"apart": " lee"}), ({"table_number": 1}, {"table_number": 2})]
)
def test_two_who_would_meet_are_kept_apart_and_the_draw_says_so(night, format, size, other, wishes):
    night.open(format, size)
    two = (night.entries[0], night.entries[other])
    night.draw(1, publish=False)
    assert any(set(two) <= seated(match) for match in night.matches())
    for entry, wanted in zip(two, wishes, strict=True):
        wish(night, entry, **wanted)
    night.draw(1)
    ready = night.matches(status="ready")
    assert [(len(seated(match) & set(two)), match["flags"]) for match in ready] == [(1, ["kept_apart"])] * 2


def test_they_meet_only_when_all_else_is_a_rematch_and_it_is_flagged(night):
    a, b, *_ = night.open("swiss", 4, rounds=3).entries
    wish(night, a, apart="x", table_number=5)
    wish(night, b, apart="x", table_number=6)
    list(play_out(night))
    [met] = [match for match in night.matches() if seated(match) == {a, b}]
    assert (met["round"], met["table_number"]) == (3, 5) and {"not_apart", "table_moved"} <= set(met["flags"])


def test_wishes_are_for_directors_and_can_be_lifted(night, client, director, api, make_user):
    [a, _] = night.open("swiss", 2).entries
    route = f"/api/v1/tournaments/{night.id}/entries/{a}/"
    assert api(make_user("eve")).patch(route, {"table_number": 3}).status_code == 403
    night.do("patch", f"entries/{a}/", {"table_number": 0}, 400)
    client.force_login(director)
    page = f"/tournaments/{night.id}/entries/{a}/"
    form = form_in(client.get(page).text, "apart")
    wish(night, a, table_number=3)
    client.post(f"{page}seating/", {**form, "apart": "Lee"})
    entry = night.do("get", "entries/")["results"][0]
    assert (entry["table_number"], entry["apart"]) == (3, "Lee")
    entry = wish(night, a, table_number=None, apart=None)
    assert (entry["table_number"], entry["apart"]) == (None, "")


@pytest.mark.parametrize("seed", range(3))
def test_when_one_leaves_a_mixer_the_draw_chooses_who_is_left_over(night, client, director, seed):
    night.open("mixer", 10, rounds=4, seed=seed)
    for number in (1, 2, 3):
        night.draw(number)
        night.finish_round()
    night.draw(4)
    night.withdraw(night.matches(status="ready")[0]["sides"][0][0])
    client.force_login(director)
    desk = f"/tournaments/{night.id}/desk/"
    ticked = re.findall(r'name="entry" value="(\d+)" checked', client.get(desk).text)
    assert len(ticked) == 5
    client.post(f"{desk}act/", {"act": "add_table", "entry": ticked})
    assert len(night.matches(status="ready")) == 2
    assert max(Counter(match["sides"][0][0] for match in night.matches(status="bye")).values()) == 1
    partners = Counter(
        frozenset(side) for match in night.matches() for side in match["sides"] if len(side) == 2
    )
    assert max(partners.values()) == 1


def test_in_a_swiss_an_added_table_spares_a_second_bye(night):
    night.open("swiss", 3, rounds=3).draw(1)
    night.finish_round()
    night.draw(2)
    had_a_bye = night.matches(round=1, status="bye")[0]["sides"][0][0]
    [match] = night.matches(status="ready")
    night.withdraw((seated(match) - {had_a_bye}).pop())
    night.enter("Late", "Comer")
    assert had_a_bye in seated(night.do("post", "matches/"))
    assert night.do("post", "matches/", {}, 409)["code"] == "nobody_to_seat"
