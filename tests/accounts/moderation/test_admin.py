"""Django's admin finds and shows, and does nothing else."""

from accounts.inspection import site
from accounts.models import ApiToken
from accounts.services.members import invite
from bots.models import Upload, Version
from games.models import Table
from tests.support.events import Night
from tests.support.server import PASSWORD
from tournaments.models import Tournament


def test_it_is_entered_by_the_sites_own_page_and_only_by_moderators(client, make_user):
    make_user("boss", is_staff=True, is_superuser=True)
    answer = client.post("/admin/login/?next=/admin/", {"username": "boss", "password": PASSWORD})
    assert answer.url == "/accounts/login/?next=/admin/"
    assert client.get("/api/v1/me/").status_code == 401
    client.force_login(make_user("ann"))
    assert client.get("/admin/accounts/user/", follow=True).status_code == 403


def test_it_shows_no_secret_and_changes_nothing(client, make_user, make_bot, api, run_jobs):
    boss = make_user("boss", is_staff=True, is_superuser=True, email="boss@example.org")
    night = Night(api(boss), run_jobs).open("swiss", 1, seed=987654321)
    night.send("post", "tables/", {"seats": ["boss", *["bot:greedy"] * 3], "private": True})
    Upload.objects.create(version=make_bot(boss, "Mine").latest, archive=b"THE SOURCE", entry="bot.py")
    Version.objects.update(report="THE TRACEBACK")
    table = Table.objects.get()
    secrets = [boss.password[-20:], ApiToken.objects.get().digest, table.key, table.next_secret, "987654321"]
    secrets += [invite(boss, Tournament.objects.get().club).key, "THE SOURCE", "THE TRACEBACK", "deck"]
    client.force_login(boss)
    assert {"User", "Club", "Bot"} <= {model.__name__ for model in site._registry}
    for model in site._registry:
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        row = f"{listing}{model.objects.first().pk}/"
        for page in ("/admin/", listing, f"{listing}?q=o", f"{row}change/", f"{row}history/"):
            answer = client.get(page)
            assert answer.status_code == 200, page
            assert [secret for secret in secrets if secret in answer.text] == []
        for page in (f"{listing}add/", f"{row}change/", f"{row}delete/"):
            assert client.post(page, {"post": "yes"}).status_code == 403
    for probe in ("accounts/user/?password__startswith=m", "games/table/?next_secret__gt=8"):
        assert client.get(f"/admin/{probe}").status_code == 400
    assert "boss" in client.get("/admin/accounts/user/?is_staff__exact=1&q=example.org").text

    client.force_login(make_user("maud", is_moderator=True))
    assert boss.email not in client.get(f"/admin/accounts/user/{boss.pk}/change/").text
    assert "boss" not in client.get("/admin/accounts/user/?q=example.org").text
