"""A bot's name means the same in every place that takes one."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.models import Series
from bots.runner import BuiltIn
from bots.runner.entrants import find_entrant
from core.refusals import Refusal
from games.models import Seat
from games.players import NamedBot, find_bot
from games.tables.machine.seating import bot_name
from tests.support.events import Night
from tests.support.small_bots import require_sandbox
from tests.support.tables import Player
from tournaments.models import Player as EventPlayer

SPELLINGS = ["bot:expert", "bot:Expert", "BOT:EXPERT", "bot: expert", "bot:Hard"]
GREEDY = b"from engine.botkit import run\nfrom engine.players import Greedy\nrun(Greedy)\n"


@pytest.fixture
def ann(make_user, settings):
    settings.LADDER = False
    return make_user("ann")


@pytest.fixture
def mine(ann, api, run_jobs):
    """The route of Ann's upload, called Mine."""
    require_sandbox()
    body = {"name": "Mine", "source": SimpleUploadedFile("bot.py", GREEDY)}
    made = api(ann).post("/api/v1/bots/", body, format="multipart").json()
    run_jobs()
    return f"/api/v1/bots/{made['id']}/"


@pytest.mark.parametrize("name", SPELLINGS)
def test_tables_events_and_commands_read_a_built_in_name_alike(name, ann, api, client, run_jobs):
    bare = name.partition(":")[2].strip()
    player = Player(api(ann))
    player.create(["ann", name, None, None])
    assert player.post("bots", {"bot": name, "seat": 2}).status_code == 200
    assert player.post("bots", {"bot": bare, "seat": 3}).status_code == 200
    client.force_login(ann)
    assert client.post("/tables/quick/", {"bot": bare}).status_code == 302
    assert list(Seat.objects.exclude(bot="").values_list("bot", flat=True)) == ["expert"] * 6

    Night(api(ann), run_jobs).open("single_elimination", 0, venue="online").enter("ann", name)
    assert EventPlayer.objects.exclude(bot="").get().bot == "expert"
    assert find_entrant(name) == find_entrant(bare) == BuiltIn("expert")


def test_a_challenge_reads_names_as_they_do(mine, ann, api):
    for name, ref in {"BOT:Hard": "expert", "Easy": "random", "bot:mINE@1": "Mine@1"}.items():
        answer = api(ann).post(f"{mine}challenges/", {"opponent": name, "matches": 2})
        assert Series.objects.get(pk=answer.json()["id"]).second.ref == ref


def test_an_upload_is_pinned_and_is_refused_where_it_may_not_play(mine, ann, api):
    assert find_bot("Mi\u2060ne").ref == "Mine@1"
    assert find_bot("Bot:mine") == NamedBot("Mine", "Mine@1", uploaded=True, owner_id=ann.pk)
    table = api(ann).post("/api/v1/tables/", {"seats": ["ann", "bot:Mine", None, None]})
    assert table.json()["seats"][1]["bot"] == "Mine@1"

    api(ann).patch(mine, {"paused": True})
    with pytest.raises(Refusal, match="is paused"):
        find_bot("mine")
    assert find_bot("mine", even_paused=True).ref == "Mine@1"


@pytest.mark.parametrize(
    "name", ["", "bot:", "bot:bot:greedy", "greedy@2", "exec:ls", "a" + "\u0301" * 60_000], ids=len
)
def test_what_names_no_bot_is_refused(name, db):
    with pytest.raises(Refusal) as refused:
        find_bot(name)
    assert refused.value.code == "unknown_bot"


def test_an_uploads_seat_keeps_its_spelling_and_no_two_numbers_meet(mine, ann, api, run_jobs):
    night = Night(api(ann), run_jobs).open("single_elimination", 0, venue="online")
    night.enter("bot:greedy", "bot:mine")
    night.do("post", "entries/", {"players": ["ann", "bot:mine"], "name": "Copy3"})
    night.draw(1)
    names = set(Seat.objects.filter(uploaded=True).values_list("name", flat=True))
    assert names in ({"Mine@1 (seat 3)", "Copy3 (player 2)"}, {"Mine@1 (seat 4)", "Copy3 (player 2)"})
    assert bot_name("myBot3@1", 2) == "myBot3@1 (seat 3)" and bot_name("greedy", 2) == "Greedy 3"
