"""People who read different languages, at one table and on one live page of a real site."""

import json

from django.utils import translation
from websockets.sync.client import connect

from engine.words import card_name
from tests.support.positions import stacked
from tests.support.server import wait_for
from tests.support.swiss import Swiss, send
from tests.support.tables import BOTS, prepare_table
from tests.translations.wording import said


def next_of(socket, kind):
    while (message := json.loads(socket.recv(60)))["type"] != kind:
        pass
    return message


def test_one_move_is_told_to_each_socket_in_its_language(site):
    token = site.add_user("polyglot")
    client = site.client(token)
    client.patch("me/", json={"language": "ug"}).raise_for_status()
    deck = stacked(["7H 7S 7C 9S 9D KD", "", "", ""], "9H")
    table = prepare_table(site, ["polyglot", *BOTS], deck, pace=10).split("/")[-2]
    address = f"{site.ws_url}/ws/tables/{table}/"
    own = {"Authorization": f"Token {token}"}
    with (
        connect(address, additional_headers=own) as player,
        connect(f"{address}?language=es", additional_headers=own) as same_seat,
        connect(address, additional_headers={"Accept-Language": "es"}) as spanish,
        connect(address) as english,
    ):
        sockets = [(player, "ug"), (same_seat, "es"), (spanish, "es"), (english, "en")]
        [seq] = {next_of(socket, "snapshot")["seq"] for socket, _language in sockets}
        refusals = []
        for socket in (player, same_seat):
            socket.send(json.dumps({"seq": seq, "actions": [{"type": "discard", "card": "KD"}]}))
            refusals.append(next_of(socket, "error"))
        assert refusals[0]["code"] == refusals[1]["code"]
        assert not refusals[0]["detail"].isascii()
        assert refusals[0]["detail"] != refusals[1]["detail"]

        player.send(json.dumps({"seq": seq, "actions": [{"type": "take"}]}))
        for socket, language in sockets:
            with translation.override(language):
                card = card_name("9H")
            line = said(language, "%(seat)s takes the %(card)s.", seat="polyglot", card=card)
            assert next_of(socket, "update")["lines"] == [line]

        player.send(json.dumps({"type": "chat", "preset": "good_luck"}))
        for socket, language in sockets[:2]:
            assert next_of(socket, "chat")["lines"][0]["text"] == said(language, "Good luck!")


def test_each_reader_of_a_live_page_is_sent_what_they_would_fetch(site, phones):
    director = site.client(site.add_user("polyglot-director"))
    club = send(director, "POST", "clubs/", {"name": "Babel", "is_public": True})["id"]
    event = Swiss(director, club, [[f"North{number}", f"South{number}"] for number in range(5)])
    pages = ("", "standings/")
    readers = {
        (page, language): phones.open(f"/tournaments/{event.id}/{page}", language=language)
        for page in pages
        for language in ("en", "es", "ug")
    }
    before = {key: phone.text for key, phone in readers.items()}
    event.next_round()
    for key, phone in readers.items():
        wait_for(lambda key=key, phone=phone: phone.text != before[key] and phones.run(phone.is_current()))
    assert len({phone.text for phone in readers.values()}) == len(readers)
