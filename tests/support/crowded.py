"""A page that shows a position too rare to deal. The page is real; the table's answers come from the real options code."""

import json
from collections import Counter

from engine import PACK, RANKS, set_of
from games.tables.options import options_for
from tests.support.browser import sign_in
from tests.support.positions import position, stacked
from tests.support.table_page import TablePage
from tests.support.tables import BOTS, prepare_table


def crowded_view():
    rest = Counter(PACK) - Counter(["7H", "JK", "2C"])
    melds = []
    for rank in (RANKS.replace("2", "") * 2)[:23]:
        melds.append(set_of(rank, [card for card in rest.elements() if card[0] == rank and card != "JK"][:3]))
        rest -= Counter(melds[-1].cards)
    deal = position(" ".join(["7H", "JK", "2C", *list(rest.elements())[:27]]))
    deal.melds, deal.opened = tuple(melds), (True,) * 4
    return deal.view(0)


def crowded_table(site, page, name):
    view = crowded_view()

    def relay(line):
        def crowd(text):
            message = json.loads(text)
            if message.get("state"):
                message["state"]["view"] = view.to_json()
            line.send(json.dumps(message))

        line.connect_to_server().on_message(crowd)

    def answer(route):
        asked = route.request.post_data_json
        route.fulfill(json={"seq": 1, **options_for(view, asked["staged"], asked["cards"])})

    site.add_user(name)
    sign_in(page, site, name)
    page.route_web_socket("**/ws/**", relay)
    page.route("**/options/", answer)
    page.goto(prepare_table(site, [name, *BOTS], stacked([""] * 4), pace=10))
    return TablePage(page)
