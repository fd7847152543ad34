"""Latecomers, leavers and changes of partner, at the worst moments."""

import pytest

from tests.support.events import LOSS, WIN


def sitting_out(night, number):
    return [match["sides"][0][0] for match in night.matches(round=number, status="bye")]


def test_a_late_pair_that_has_waited_a_round_does_not_get_the_next_bye(night):
    night.open("swiss", 6).draw(1)
    night.finish_round()
    night.enter("Late", "Comer")
    night.draw(2)
    assert sitting_out(night, 2) == [night.entries[-1]]


@pytest.mark.parametrize("seed", range(4))
def test_a_latecomer_to_a_mixer_does_not_sit_out_first(night, seed):
    night.open("mixer", 5, seed=seed).draw(1)
    night.finish_round()
    rested = {night.enter("Late"), night.enter("Later"), *sitting_out(night, 1)}
    night.draw(2)
    assert len(sitting_out(night, 2)) == 3 and rested.isdisjoint(sitting_out(night, 2))


def test_a_pair_whose_opponents_leave_can_play_the_bye(night):
    a, _, c, _, e = night.open("swiss", 5).entries
    night.draw(1)
    night.withdraw(c)
    assert night.do("post", "matches/", {"entries": [a, e]})["table_number"] == 1
    assert [match["status"] for match in night.matches()] == ["ready", "ready"]
    assert {row["points"] for row in night.standings} == {0}


def test_in_a_mixer_someone_sitting_out_can_take_a_leavers_chair(night):
    night.open("mixer", 6).draw(1)
    leaver, *left = (entry for side in night.matches()[0]["sides"] for entry in side)
    resting = sitting_out(night, 1)
    night.withdraw(leaver)
    night.do("post", "matches/", {"entries": [*left[:2], *resting]})
    assert (len(night.matches(status="ready")), sitting_out(night, 1)) == (1, left[2:])


def test_a_round_robin_keeps_the_forfeits_that_it_owes(night, client, director):
    night.open("round_robin", 5).draw(1)
    [[leaver], [opponent]] = night.matches(status="ready")[0]["sides"]
    night.withdraw(leaver)
    night.do("post", "matches/", {"entries": [opponent, *sitting_out(night, 1)]}, 409)
    client.force_login(director)
    for number in range(2, 6):
        night.finish_round()
        assert f"round {number} of 5" in client.get(f"/tournaments/{night.id}/desk/").text
        night.draw(number)
    night.finish_round()
    assert night.status == "finished"


def test_a_forfeit_is_cleared_only_after_reinstating_and_gets_a_free_table(night):
    night.open("round_robin", 4).draw(1)
    night.finish_round()
    night.withdraw(night.entries[0])
    night.draw(2)
    address = f"matches/{night.matches(outcome='forfeit')[0]['id']}/"
    version = night.send("get", address)["version"]
    assert night.send("delete", f"{address}result/?version={version}", status=409)["code"] == "withdrawn"
    night.do("patch", f"entries/{night.entries[0]}/", {"status": "checked_in"})
    night.send("delete", f"{address}result/?version={version}")
    assert sorted(match["table_number"] for match in night.matches(status="ready")) == [1, 2]


def test_a_late_pair_unseats_nobody_in_a_knockout(night):
    a, b, c, d, e = night.open("single_elimination", 5).entries
    night.draw(1)
    late = night.enter("Late", "Comer")
    assert [match["sides"] for match in night.matches(status="ready")] == [
        [[a], [late]],
        [[d], [e]],
        [[b], [c]],
    ]
    night.do("post", "entries/", {"players": ["Too", "Late"]}, 409)


@pytest.mark.parametrize("later", ["keep", "replay"])
def test_the_page_asks_before_a_correction_unseats_a_table(night, client, director, later):
    a, b, _, d = night.open("single_elimination", 4, rules={"deals": [1]}).entries
    night.draw(1)
    for match in night.matches(status="ready"):
        night.result(match, [[0, 45]])
    semi = night.matches()[0]
    client.force_login(director)
    address = f"/tournaments/{night.id}/matches/{semi['id']}/"
    form = {"act": "result", "version": semi["version"], "d0t0": 45}
    assert "This affects later matches" in client.post(address, form).text
    assert (
        "Saved: A3 &amp; B3 beat A0 &amp; B0, 0 to 45."
        in client.post(address, {**form, "later": later}, follow=True).text
    )
    night.run_jobs()
    assert night.matches(status="ready")[0]["sides"] == [[a if later == "keep" else d], [b]]


def test_a_program_that_corrects_a_bracket_is_asked_only_once_later_play_has_begun(night):
    _, b, _, d = night.open("single_elimination", 4).entries
    night.draw(1)
    night.finish_round()
    night.result(night.matches()[0], LOSS)
    assert night.matches(status="ready")[0]["sides"] == [[d], [b]]


@pytest.mark.parametrize(("respell", "shown"), [(False, "B0"), (True, "New")])
def test_earlier_rounds_keep_a_replaced_partner_but_not_a_misspelling(night, client, respell, shown):
    night.open("swiss", 4).draw(1)
    night.finish_round()
    ratings = f"clubs/{night.club}/ratings/"
    night.send("get", ratings)
    night.do("patch", f"entries/{night.entries[0]}/", {"players": ["A0", "New"], "respell": respell})
    night.draw(2)
    rows = client.get(f"/tournaments/{night.id}/export/results.csv").text.splitlines()
    assert f'"A0 & {shown}"' in rows[1] and '"A0 & New"' in rows[3]
    assert {row["name"] for row in night.send("get", ratings)["results"]} & {"B0", "New"} == {shown}


@pytest.mark.parametrize("format", ["swiss", "double_elimination"])
def test_an_event_that_was_ended_early_can_carry_on(night, format):
    night.open(format, 5).draw(1)
    night.do("delete", "end/", status=409)
    before = [(match["status"], match["sides"], match["table_number"]) for match in night.matches()]
    night.do("post", "end/")
    assert night.do("delete", "end/")["status"] == "running"
    assert [(match["status"], match["sides"], match["table_number"]) for match in night.matches()] == before


def test_a_double_forfeit_puts_both_out_and_gives_their_next_opponents_a_bye(night):
    a, b, c, d = night.open("double_elimination", 4).entries
    night.draw(1)
    night.send("put", f"matches/{night.matches()[0]['id']}/forfeit/", {"absent": [a, d]})
    night.finish_round()
    assert [(match["slot"], match["sides"]) for match in night.matches(status="ready")] == [("F", [[b], [c]])]
    night.finish_round()
    assert [(row["rank"], row["entry"]) for row in night.standings] == [(1, b), (2, c), (3, a), (3, d)]


def test_a_win_by_forfeit_bars_the_bye_while_another_can_have_it(night):
    night.open("swiss", 7, rounds=5).draw(1)
    match = night.matches(status="ready")[-1]
    [absent], [lucky] = match["sides"]
    night.send("put", f"matches/{match['id']}/forfeit/", {"absent": [absent]})
    for number in (2, 3, 4, 5):
        for match in night.matches(status="ready"):
            night.result(match, LOSS if match["sides"][0] == [lucky] else WIN)
        night.draw(number)
    byes = [match["sides"][0][0] for match in night.matches(status="bye")]
    assert len(set(byes)) == 5 and lucky not in byes
