"""Version 1.0 stored invisible characters in names. Those are still found, and new names have none."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from accounts.services.clubs import create_club
from bots.models import Bot, Version
from bots.models.bot import key_of
from bots.services import authoring
from games.players import find_bot
from tests.support.small_bots import require_sandbox


@pytest.fixture
def ann(make_user):
    return make_user("ann")


def stored_bot(name, owner):
    bot = Bot.objects.create(name=name, key=key_of(name), owner=owner)
    bot.playing = bot.versions.create(number=1, status=Version.Status.ACCEPTED)
    bot.latest = bot.playing
    bot.save()
    return bot


def test_a_bot_is_found_as_typed_and_then_as_cleaned(ann):
    require_sandbox()
    old = stored_bot("Owl\u2060", ann).name
    plain = stored_bot("Owl", ann).name
    refs = ["Owl\u2060", "Owl\u2060@1", "Owl", "Owl\u200e", "Owl\u200e@1"]
    assert [find_bot(ref).name for ref in refs] == [old, old, plain, plain, plain]


@pytest.mark.parametrize("name", ["Owl\u2060", "\u3164"], ids=ascii)
def test_an_old_bot_takes_a_new_version(name, ann):
    require_sandbox()
    old = stored_bot(name, ann)
    assert authoring.upload(ann, name, SimpleUploadedFile("bot.py", b"pass")) == old


def test_old_names_enter_an_online_event(ann, api):
    require_sandbox()
    stored_bot("Owl\u2060", ann)
    User.objects.create(username="bo\u3164")
    event = {"club": create_club(ann, name="Owls").pk, "name": "Cup", "format": "swiss", "venue": "online"}
    event_id = api(ann).post("/api/v1/tournaments/", event).json()["id"]
    players = ["bo\u3164", "bot:Owl\u2060"]
    answer = api(ann).post(f"/api/v1/tournaments/{event_id}/entries/", {"players": players})
    assert answer.status_code == 201, answer.json()
    assert answer.json()["players"] == ["bo\u3164", "Owl\u2060"]
