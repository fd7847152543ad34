"""What the server tells the page that a selection can do."""

import random

import pytest

from engine import Illegal, read_action
from engine.players import Greedy, play_match
from engine.records import replay
from games.tables.options import options_for
from tests.support.positions import position


def ask(deal, cards, staged=()):
    return options_for(deal.view(0), list(staged), cards.split())


def labels(deal, cards):
    return [option["label"] for option in ask(deal, cards)["options"]]


def test_every_option_offered_over_a_match_is_legal():
    chance, turns, kinds = random.Random(0), [], set()
    replay(play_match([Greedy()] * 4, chance).record("abcd"), lambda deal, *_: turns.append(deal))
    for deal in (deal for deal in turns if deal.phase == "play" and not deal.end):
        view = deal.view(deal.turn)
        for _ in range(12):
            cards = chance.sample(view.hand, min(chance.choice([1, 1, 2, 3]), len(view.hand)))
            for option in options_for(view, [], cards)["options"]:
                kinds.add(option["kind"])
                steps = (
                    option["steps"]
                    if option["commits"]
                    else options_for(view, option["steps"], [])["actions"]
                )
                after = deal
                for step in steps:
                    after, _ = after.apply(read_action(step))
                assert option["commits"] == (bool(after.end) or after.turn != deal.turn)
    assert kinds >= {"meld", "layoff", "swap", "discard"}


def test_the_whole_contract_can_be_selected_at_once():
    deal = position("7H 7S 7C 4D 5D 6D JK KS", opened=False, contract=2)
    assert labels(deal, "7H 7S 7C 4D 5D 6D JK") == [
        "Set of sevens and run of diamonds from three to six",
        "Set of sevens and run of diamonds from four to seven",
    ]


def test_melds_set_aside_become_one_opening():
    deal = position("7H 7S 7C 8H 8S 8C KS", opened=False)
    first = ask(deal, "7H 7S 7C")["options"][0]["steps"]
    half = ask(deal, "KS", first)
    assert (half["actions"], half["options"], len(half["view"]["hand"])) == ([], [], 4)
    whole = ask(deal, "KS", first + ask(deal, "8H 8S 8C", first)["options"][0]["steps"])
    assert ([action["type"] for action in whole["actions"]], whole["options"][0]["kind"]) == (
        ["open"],
        "discard",
    )
    with pytest.raises(Illegal):
        ask(deal, "", first + first)


def test_several_cards_go_on_one_run_and_a_swap_can_make_a_meld():
    deal = position("3H 7H 9H JK 5H KS KD", "4H: 4H 2C 6H")
    [option] = ask(deal, "9H 3H JK 7H")["options"]
    assert [step["card"] for step in option["steps"]] == ["3H", "7H", "JK", "9H"]
    assert labels(deal, "5H KS KD") == ["Swap, and lay a set of kings"]


def test_a_selection_that_is_nothing_is_told_why():
    deal = position("KS AS 3S 2S 5S 9D")
    assert "corner" in ask(deal, "KS AS 2S 3S")["why"]
    assert "follow one another" in ask(deal, "3S 5S KS")["why"]
    assert "one suit" in ask(deal, "3S 5S 9D")["why"]


def test_no_two_readings_have_the_same_label():
    cards = "7H 9S KD JK JK JK JK 2C 2C 2D 2D"
    found = labels(position(cards, opened=False, contract=4), cards)
    assert len(set(found)) == len(found) == 6
