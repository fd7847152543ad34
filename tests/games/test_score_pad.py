"""The score pad, through its route and on a phone."""

import random

import pytest
from playwright.sync_api import expect

from engine import Match
from engine.cards import PACK, points
from engine.match import shuffled
from tests.support.browser import assert_accessible
from tests.support.events import TIE, WIN

ROUTE = "/api/v1/score-pad/"


def test_the_pad_agrees_with_the_engine(api):
    facts = api().get(ROUTE).json()
    values = {card["rank"]: card["points"] for card in facts["cards"]}
    assert sum(values[card if card == "JK" else card[0]] for card in PACK) == points(PACK)
    assert [(deal["dealer"], deal["hand_size"]) for deal in facts["deals"][:6]] == [
        *((0, 6), (1, 7), (2, 8), (3, 9), (0, 10), (1, 10))
    ]
    assert Match().start_deal(shuffled(random.Random(1)))[0]["dealer"] == facts["deals"][0]["dealer"]
    assert facts["scores"][:3] == [10, 15, 20]


@pytest.mark.parametrize(
    ("body", "totals", "next_deal", "winner"),
    [
        ({"deals": WIN[:2]}, [60, 45], 3, None),
        ({"deals": WIN}, [60, 250], None, 0),
        ({"deals": TIE}, [80, 80], None, None),
        ({"deals": TIE, "tie_break": True}, [80, 80], 6, None),
    ],
)
def test_anyone_can_add_up_a_sheet(api, body, totals, next_deal, winner):
    answer = api().post(ROUTE, body).json()
    assert (answer["totals"], (answer["next"] or {}).get("number"), answer["winner"]) == (
        totals,
        next_deal,
        winner,
    )


@pytest.mark.parametrize("deals", [[[0, 0]], [[0, 12]], [*WIN, [0, 10]], [[0, 10]] * 26])
def test_an_impossible_sheet_is_refused(api, deals):
    assert api().post(ROUTE, {"deals": deals}).status_code == 400


def test_a_kitchen_table_keeps_a_whole_match(site, new_page):
    page = new_page(phone=True)
    page.on("dialog", lambda dialog: dialog.accept())
    totals = page.locator("#totals b")

    def press(*labels):
        for label in labels:
            page.get_by_role("button", name=label).first.click()

    def write(*hands):
        for hand in hands:
            page.fill("#points", str(hand))
            page.click("#save")

    page.goto(site.url)
    page.get_by_role("link", name="score pad").click()
    for seat, name in enumerate(["Ann", "Bo", "<Cy>", "Di"]):
        page.fill(f"#seat{seat}", name)
    press("Keep the score", "Ann", "joker", "ace", "king", "seven", "Undo")
    page.reload()
    page.context.set_offline(True)
    expect(page.locator("#points")).to_have_value("45")
    assert_accessible(page)
    press("Write it down")
    expect(page.locator("#headline")).to_have_text("A set of 3 and a run of 4")
    assert "Bo" in page.inner_text("#dealer") and "7 cards" in page.inner_text("#dealer")
    press("Nobody")
    write(5)
    expect(page.locator("#fault")).to_contain_text("at least 10")
    write(20, 30)
    expect(totals).to_have_text(["20", "75"])
    # It was the other side that went out of deal 1.
    press("correct deal 1", "Bo", "Write it down")
    expect(totals).to_have_text(["65", "30"])
    for hand in (10, 10, 15):
        press("Ann")
        write(hand)
    expect(page.locator("#headline")).to_have_text("It is a draw")
    press("break the tie", "Bo")
    write(10)
    expect(page.locator("#headline")).to_contain_text("Di")
    assert_accessible(page)
    press("New match", "Keep the score")
    expect(totals).to_have_text(["0", "0"])
