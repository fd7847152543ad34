"""A table in its second deal: on a laptop, on a phone, and in Uyghur."""

import random

from playwright.sync_api import expect

from engine import Match, shuffled
from engine.finder import layoffs
from engine.players import Greedy, finish_turn
from tests.support.server import wait_for
from tests.support.table_page import TablePage
from tests.support.tables import is_own_turn, prepare_table

NAMES = ["Ann", "Bo", "Cy", "Di"]


def card_to_lay_off(view):
    """One that shows the table well: seat 0 has drawn, and there is plenty in hand and on the felt."""
    if (view.deal, view.turn, view.phase) != (2, 0, "play") or not view.opened[0]:
        return None
    if not (7 <= len(view.hand) <= 9 and 6 <= len(view.melds) <= 7):
        return None
    return next((card for card in view.hand if len(list(layoffs(card, view.melds, view.rules))) == 1), None)


def find_position():
    """The decks and the moves that lead to such a position, and the card."""
    for seed in range(5000):
        chance, match, deals, moves = random.Random(seed), Match(first_dealer=3), [], []
        for _ in range(2):
            deck = shuffled(chance)
            match.start_deal(deck)
            deals.append({"deck": deck, "dealer": match.deal.dealer})
            while not match.deal.end:
                view = match.deal.view(match.deal.turn)
                if card := card_to_lay_off(view):
                    return deals, moves, card
                actions = finish_turn(Greedy(), view)
                moves.append((view.seat, [action.to_json() for action in actions]))
                for action in actions:
                    match.apply(action)
    raise LookupError("No seed gives such a position.")


def move(client, route, actions):
    wait_for(lambda: is_own_turn(client.get(route).json()), "the seat's turn")
    seq = client.get(route).json()["seq"]
    client.post(f"{route}actions/", json={"seq": seq, "actions": actions}).raise_for_status()


def take(site, camera):
    deals, moves, card = find_position()
    clients = [site.client(site.add_user(name)) for name in NAMES]
    address = prepare_table(site, NAMES, deals[0]["deck"], fixed_deals=deals)
    for seat, actions in moves:
        move(clients[seat], address.removeprefix(site.url), actions)
    for name, phone, query in [
        ("table-desktop", False, ""),
        ("table-phone", True, ""),
        ("table-uyghur", False, "?language=ug"),
    ]:
        page = camera.open(address + query, "Ann", phone)
        TablePage(page).select(card)
        expect(page.locator("[data-control=layoff]")).to_have_attribute("aria-disabled", "false")
        camera.take(page, name)
