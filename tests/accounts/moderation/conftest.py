import pytest
from django.db import transaction

from bots.models import Bot, Version
from bots.models.bot import key_of
from tests.support.tables import Player


@pytest.fixture(autouse=True)
def _commit_at_once(monkeypatch):
    """A test's own transaction never commits, so what waits for a commit runs when the outermost service ends."""
    waiting = []
    monkeypatch.setattr(transaction, "on_commit", lambda work, **options: wait(work))
    leave = transaction.Atomic.__exit__

    def is_committed():
        return all(block._from_testcase for block in transaction.get_connection().atomic_blocks)

    def wait(work):
        return work() if is_committed() else waiting.append(work)

    def leave_and_run(block, error, *details):
        leave(block, error, *details)
        if is_committed():
            due = [] if error else waiting[:]
            waiting.clear()
            for work in due:
                work()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run)


class Moderator:
    """A moderator, through the API."""

    def __init__(self, client):
        self.client = client

    def act(self, action, status=201, **body):
        answer = self.client.post("/api/v1/moderation/acts/", {"action": action, **body})
        assert answer.status_code == status, answer.json()
        return answer.json()

    def undo(self, act, status=201):
        answer = self.client.post(f"/api/v1/moderation/acts/{act['id']}/undo/")
        assert answer.status_code == status, answer.json()

    def read(self, route):
        return self.client.get(f"/api/v1/{route}").json()["results"]


@pytest.fixture
def mod(api, make_user):
    return Moderator(api(make_user("maud", is_moderator=True)))


@pytest.fixture
def pair(api, make_user):
    """Ann and Rex in play at Ann's table, with two bots."""
    ann = Player(api(make_user("ann")))
    rex = Player(api(make_user("rex", display_name="Rude Word")))
    rex.table = ann.create(["ann", "rex", "bot:greedy", "bot:greedy"])["id"]
    assert rex.post("join").json()["status"] == "playing"
    return ann, rex


@pytest.fixture
def make_bot(db):
    """A bot that has passed its check. It has no files, so it can be seated but cannot move."""

    def make(owner, name):
        bot = Bot.objects.create(name=name, key=key_of(name), owner=owner)
        bot.latest = bot.versions.create(number=1, status=Version.Status.ACCEPTED)
        bot.playing = bot.latest
        bot.save()
        return bot

    return make
