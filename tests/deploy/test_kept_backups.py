"""The backups that a laptop takes by itself, and the administrator's page of them."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from core import disk
from deploy.launch import first_use
from deploy.ops.backup import automatic, shelf
from deploy.ops.backup.archive import ArchiveWriter, open_verified
from deploy.ops.backup.shelf import Occasion
from deploy.ops.trouble import way_back
from games.services import tables
from tests.support.browser import assert_accessible, sign_in
from tests.support.events import Night
from tests.support.server import wait_for
from tests.support.tables import BOTS, Player

PAGE = "/staff/backups/"


@pytest.fixture
def laptop(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    settings.DATABASE_URL = ""
    settings.AUTOMATIC_BACKUPS = True
    monkeypatch.setattr(automatic, "keeper", automatic.Keeper())
    monkeypatch.setattr(disk, "free_bytes", lambda: 10**12)


@pytest.fixture
def boss(laptop, make_user, client):
    user = make_user("boss", is_staff=True)
    client.force_login(user)
    return user


def keep(occasion=Occasion.DAILY, **ago):
    """Puts an archive of no tables on the shelf."""
    shelf.folder().mkdir(exist_ok=True)
    path = shelf.folder() / f"{occasion.value}-{timezone.now() - timedelta(**ago):{shelf.STAMP}}.zip"
    with path.open("wb") as file:
        writer = ArchiveWriter(file)
        with writer.zip:
            writer.finish([])
    return path


def download(client, path):
    """The file's bytes, or the page that says why not."""
    answer = client.post(PAGE, {"download": path.name}, follow=True)
    return b"".join(answer.streaming_content) if answer.streaming else answer.text


def test_one_is_due_each_day_and_after_each_event(laptop, api, make_user, run_jobs):
    assert automatic.occasion_due() is None
    night = Night(api(make_user("dora")), run_jobs).open("round_robin", 2)
    keep(hours=25)
    keep(days=-400)
    keep(hours=1).write_bytes(b"")
    assert automatic.occasion_due() == Occasion.DAILY
    keep(hours=23)
    night.draw(1)
    assert automatic.occasion_due() is None
    night.finish_round()
    assert automatic.occasion_due() == Occasion.AFTER_EVENT
    keep(Occasion.AFTER_EVENT, minutes=3)
    assert automatic.occasion_due() == Occasion.AFTER_EVENT
    keep(Occasion.AFTER_EVENT, seconds=5)
    assert automatic.occasion_due() is None


def test_a_few_of_each_are_kept_however_little_room_there_is(laptop, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda: disk.LOW_BYTES - 1)
    made = {occasion: [keep(occasion, days=day) for day in range(1, 10)] for occasion in Occasion}
    keep(days=-400)
    others = {shelf.folder() / "mine.zip", *made[Occasion.BEFORE_UPGRADE]}
    keep().rename(shelf.folder() / "mine.zip")
    others.add(shelf.keep_for_good(shelf.backups()[-1]))
    shelf.thin_out()
    daily, events, asked = made[Occasion.DAILY], made[Occasion.AFTER_EVENT], made[Occasion.ON_REQUEST]
    assert set(shelf.folder().iterdir()) == {*others, *daily[:7], *events[:5], *asked[:3]}


@pytest.mark.parametrize(("short_by", "deleted"), [(0, 0), (1, 1), (3, 3), (4, 0)])
def test_old_ones_give_way_to_a_new_one_only_as_far_as_that_helps(laptop, monkeypatch, short_by, deleted):
    spare = [keep(days=5), keep(Occasion.AFTER_EVENT, days=4), keep(days=3)]
    stay = [keep(days=2), keep(Occasion.AFTER_EVENT, days=2), keep(Occasion.ON_REQUEST, days=9)]
    stay += [keep(Occasion.BEFORE_UPGRADE, days=day) for day in (8, 9)]
    # A database so large that the disk is too small for its backup before it is nearly full.
    with (shelf.folder().parent / "pushtable.sqlite3").open("wb") as database:
        database.truncate(disk.LOW_BYTES)

    def used(paths):
        return sum(path.stat().st_size for path in paths if path.exists())

    room = 2 * disk.LOW_BYTES + automatic.SPARE_BYTES + used(spare[short_by:]) - (short_by > len(spare))
    monkeypatch.setattr(disk, "free_bytes", lambda: room - used(spare))
    monkeypatch.setattr(automatic, "_run_backup", lambda path: "")
    automatic.keeper.begin(Occasion.DAILY)
    wait_for(lambda: not automatic.keeper.is_busy)
    assert set(shelf.folder().iterdir()) == {*stay, *spare[deleted:]}
    assert bool(automatic.keeper.failure) == (short_by > len(spare))


def test_none_is_taken_that_would_fill_the_disk_and_the_page_says_so(boss, client, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda: automatic.SPARE_BYTES - 1)
    automatic.keeper.look()
    wait_for(lambda: not automatic.keeper.is_busy)
    assert shelf.backups() == [] and "too little room on the disk" in client.get(PAGE).text
    failure = automatic.keeper.failure
    automatic.keeper.look()
    assert not automatic.keeper.is_busy and automatic.keeper.failure is failure


def test_only_a_signed_in_administrator_downloads_and_only_what_is_listed(boss, client, api, make_user):
    backup = keep()
    assert download(client, backup) == backup.read_bytes()
    (shelf.folder().parent / "secret-key").write_text("secret")
    assert "no longer kept" in client.post(PAGE, {"download": "../secret-key"}, follow=True).text
    assert api(boss).post(PAGE, {"download": backup.name}, format="multipart").status_code == 302
    client.force_login(make_user("ann", is_moderator=True))
    assert client.get(PAGE).status_code == client.post(PAGE, {"download": backup.name}).status_code == 403


@pytest.mark.parametrize("seat", ["playing", "left to a stand-in", "kept"])
def test_no_download_with_a_seat_at_an_unfinished_table(boss, client, api, make_user, seat):
    backup = keep()
    player = Player(api(make_user("ann") if seat == "kept" else boss))
    player.create(["boss", *BOTS])
    if seat == "left to a stand-in":
        assert player.post("leave").status_code == 200
    page = download(client, backup)
    assert "cannot download one while you have a seat" in page and f"/tables/{player.table}/" in page
    tables.stop_table(player.table, "abandoned")
    assert download(client, backup) == backup.read_bytes()


def test_no_seat_after_a_download_at_a_table_that_was_open(boss, client, api, make_user, run_jobs):
    ann = Player(api(make_user("ann")))
    ann.create(["ann", None, None, None])
    night = Night(api(boss), run_jobs).open("round_robin", 0, venue="online")
    night.enter("bot:greedy", "ann")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    run_jobs("advance_event")
    assert isinstance(download(client, keep()), bytes)

    refusal = Player(api(boss), ann.table).post("join")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "seen_cards")
    route = f"matches/{night.matches()[0]['id']}/substitute/"
    assert night.send("post", route, {"seat": 0, "player": "boss"}, 409)["code"] == "seen_cards"
    assert Player(api(make_user("bob")), ann.table).post("join").status_code == 200
    ann.create(["ann", None, None, None])
    assert Player(api(boss), ann.table).post("join").status_code == 200


def test_the_way_to_restore_names_a_command_that_its_reader_has(boss, client, monkeypatch):
    assert "pushtable restore" in client.get(PAGE).text and "pushtable restore" in way_back()
    monkeypatch.setattr("sys.prefix", str(first_use.ENVIRONMENT))
    assert "python3 start.py restore" in client.get(PAGE).text and "python3 start.py restore" in way_back()


def test_a_cluster_takes_and_offers_none_and_says_what_to_do(boss, client, settings):
    backup = keep(days=2)
    settings.DATABASE_URL = "postgres://db/site"
    automatic.keeper.look()
    assert not automatic.keeper.is_busy
    assert "does not back itself up" in download(client, backup)


@pytest.mark.slow
def test_a_running_site_takes_one_by_itself_and_another_on_request(start_site, new_page):
    site, page = start_site(PUSHTABLE_BACKUPS="on"), new_page(phone=True)
    site.add_user("boss", "--admin")
    site.python("from core.models import Schedule; Schedule.objects.update(due_at='2020-01-01T00:00Z')")
    sign_in(page, site, "boss")
    wait_for(lambda: list(site.data.glob("backups/daily-*.zip")), timeout=240)
    page.goto(site.url + PAGE)
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_text("On request")).to_be_visible(timeout=240_000)
    expect(page.get_by_role("button", name="Back up now")).to_be_enabled(timeout=240_000)
    assert_accessible(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").first.click()
    with open_verified(started.value.path()) as archive:
        assert archive.tables["accounts_user"].rows == 1
    assert "Traceback" not in site.log
