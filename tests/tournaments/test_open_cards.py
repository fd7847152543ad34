"""Two phones on one sheet, and a match that changes while its card is open."""

import pytest
from django.test import Client

from tests.support.events import LOSS, WIN
from tests.support.forms import form_in
from tournaments.models import Pairing


def boxes(card):
    if isinstance(card[0], int):
        return {"total0": card[0], "total1": card[1]}
    return {f"d{deal}t{team}": card[deal][team] or "" for deal in range(len(card)) for team in (0, 1)}


class Phone:
    def __init__(self):
        self.client = Client()
        self.address = f"/sheets/{Pairing.objects.get().key}/"
        self.form = form_in(self.client.get(self.address).text, "d0t0")

    def send(self, card, side, act="report"):
        sent = {**self.form, **boxes(card), "side": side, "act": act}
        page = self.client.post(self.address, sent, follow=True).text
        if "d0t0" in page:
            self.form = form_in(page, "d0t0")
        return page


@pytest.fixture
def phones(night):
    night.open("swiss", 2).draw(1)
    return Phone(), Phone(), Phone()


@pytest.mark.parametrize(("first", "second"), [(WIN, WIN), ([60, 250], WIN), (WIN, [60, 250])])
def test_the_same_card_from_both_sides_confirms_it(night, phones, run_jobs, first, second):
    assert "Sent." in phones[0].send(first, 0)
    for phone in phones[1:]:
        page = phone.send(second, 1)
        assert "The result is in. Thank you." in page and "Sent." not in page and "notice error" not in page
    run_jobs()
    assert [night.matches()[0][key] for key in ("status", "deals", "version")] == ["finished", WIN, 2]


def test_one_side_cannot_confirm_its_own_card_by_sending_it_twice(night, phones):
    phones[0].send(WIN, 0)
    assert "Your side has already sent this card" in phones[1].send(WIN, 0)
    phones[0].send(WIN, 1)
    assert night.matches()[0]["status"] == "reported"


def test_a_different_card_is_not_called_sent_until_it_is(night, phones):
    phones[0].send(WIN, 0)
    page = phones[1].send(LOSS, 1)
    assert "Yours is not sent" in page and "is this right?" in page and "Sent." not in page
    assert (night.matches()[0]["deals"], phones[1].form["d0t0"]) == (WIN, ["45"])
    assert "Sent." in phones[1].send(LOSS, 1)
    assert night.matches()[0]["deals"] == LOSS


def test_a_card_may_go_on_from_what_another_phone_saved(phones):
    phones[0].send(WIN[:2], 0, "save")
    assert "Someone else has changed" in phones[1].send(LOSS, 1)
    assert "Sent." in phones[2].send(WIN, 1)


def test_typed_scores_never_end_up_under_new_names(night, phones, client, director):
    client.force_login(director)
    card = Pairing.objects.get().get_absolute_url()
    form = form_in(client.get(card).text, "d0t0")
    night.do("patch", f"entries/{night.entries[0]}/", {"players": ["Cy", "B0"]})
    for page in (phones[0].send(WIN, 0), client.post(card, {**form, **boxes(WIN)}).text):
        assert "It is now Cy &amp; B0 against" in page and "You had typed 0–45, 60–0" in page
        assert form_in(page, "d0t0")["d0t1"] == [""]
    assert night.matches()[0]["status"] == "ready"
