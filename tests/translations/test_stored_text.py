"""What the site stores is English whoever caused it, and each reader gets it in their own language."""

import csv
import io
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.models import User
from accounts.services.account import delete_account
from accounts.site_names import shown_name
from core.stored_text import retold
from games.models import Table
from games.titles import shown_title
from tests.support.events import Night
from tests.translations.wording import said
from tournaments.models import AuditLine, Entry, Tournament
from tournaments.services import starting

NO_DRAW = "A draw needs at least %(least)d entries who have checked in."


@pytest.fixture
def night(api, make_user, run_jobs):
    """Its director has picked Uyghur."""
    return Night(api(make_user("director", language="ug", email="d@example.org")), run_jobs)


def test_a_sentence_is_known_by_its_pattern_and_so_is_one_inside_it():
    inner = NO_DRAW % {"least": 2}
    outer = "The draw failed. %(reason)s"
    with translation.override("es"):
        assert retold(outer % {"reason": inner}) == said("es", outer, reason=said("es", NO_DRAW, least=2))
        assert retold(f"{inner} Bo was late. Sign in first.") == (
            f"{said('es', NO_DRAW, least=2)} Bo was late. Sign in first."
        )
    assert retold(inner) == inner


@pytest.mark.parametrize(
    "text", ["", "Take", "The king of the hall.", "100%(x)s.", "Ann: round two", "A. " * 900]
)
def test_other_words_stay_as_they_are(text):
    with translation.override("ug"):
        assert retold(text) == shown_title(text) == shown_name(text) == text


def test_an_events_name_may_look_like_the_rest_of_a_title():
    pattern = "%(event)s: round %(round)d, table %(table)d"
    words = {"event": "Cup: round 9, 100%", "round": 2, "table": 3}
    with translation.override("es"):
        assert shown_title(pattern % words) == said("es", pattern, **words)


def test_a_table_is_titled_for_its_reader(night, make_user):
    make_user("ann")
    night.open("single_elimination", 0, venue="online")
    night.enter("ann", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    table = night.matches()[0]["table"]
    assert Table.objects.get().title == "Night: round 1, table 1"
    for language in ("es", "ug"):
        title = said(language, "%(event)s: round %(round)d, table %(table)d", event="Night", round=1, table=1)
        assert night.client.get(f"/api/v1/tables/{table}/?language={language}").json()["title"] == title


def test_the_log_holds_no_word_of_its_directors_language(night):
    night.open("swiss", 4)
    night.do("patch", "", {"registration_open": True, "tiebreaks": ["average_margin"], "place": "yes"})
    night.draw(1)
    match = night.matches()[0]
    night.send("put", f"matches/{match['id']}/result/", {"totals": [45, 200]})
    night.result(match)
    assert all(
        str(line.details).replace("–", "").replace("—", "").isascii() for line in AuditLine.objects.all()
    )
    assert AuditLine.objects.get(action="corrected").details["before"] == "45–200 (totals only)"
    with translation.override("es"):
        log = "\n".join(line.text for line in AuditLine.objects.all())
    changed = "Changed %(setting)s from %(before)s to %(after)s."
    setting = said("es", "players may register themselves")
    assert said("es", changed, setting=setting, before="no", after=said("es", "yes")) in log
    assert said("es", "Average margin") in log
    assert said("es", "%(totals)s (totals only)", totals="45–200") in log
    assert " yes" in log


def test_a_nameless_guest_is_stored_in_english(db):
    client = Client(headers={"Accept-Language": "ug"})
    page = client.post("/tables/quick/", follow=True)
    assert User.objects.get().display_name == "Guest"
    assert page.context["data"]["state"]["seats"][0]["name"] == said("ug", "Guest")


def test_csv_is_the_same_in_every_language(night, client):
    night.open("swiss", 3).draw(1)
    night.finish_round()
    client.force_login(User.objects.get())
    for sheet in ("standings", "results"):
        address = f"/tournaments/{night.id}/export/{sheet}.csv"
        [text] = {client.get(address, {"language": one}).content for one in ("en", "es", "ug")}
        assert next(csv.reader(io.StringIO(text.decode("utf-8-sig"))))[0] in ("Rank", "Round")


def test_each_director_is_mailed_in_their_own_language(night, make_user, mailoutbox):
    other = make_user("other", email="o@example.org")
    Client(headers={"Accept-Language": "es"}).post(
        "/accounts/login/", {"login": "other", "password": "a long password"}
    )
    other.memberships.create(club_id=night.club, role="director")
    night.open("swiss", 0, venue="online", auto_start=True, starts_at=timezone.now() + timedelta(hours=1))
    Tournament.objects.update(starts_at=timezone.now())
    translation.deactivate()  # as in a worker
    starting.start(night.id)
    starting.mail_directors(night.id)
    assert Tournament.objects.get().start_failure == NO_DRAW % {"least": 2}
    assert {mail.to[0]: mail.body.splitlines()[0] for mail in mailoutbox} == {
        "d@example.org": said("ug", NO_DRAW, least=2),
        "o@example.org": said("es", NO_DRAW, least=2),
    }


def test_a_reset_link_comes_in_the_accounts_language_whoever_asks(make_user, client, mailoutbox):
    make_user("ann", language="ug", email="ann@example.org")
    client.post("/accounts/password/reset/", {"email": "ann@example.org"}, headers={"Accept-Language": "es"})
    assert mailoutbox[0].subject == f"Pushtable: {said('ug', 'choose a new password')}"


def test_a_deleted_account_is_named_in_the_readers_language(night, make_user):
    ann = make_user("ann")
    night.open("swiss", 0, venue="online")
    night.enter("ann", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    delete_account(ann)
    assert Entry.objects.filter(name__startswith="Former player & ").exists()
    assert said("ug", "Former player") in str(night.standings)
