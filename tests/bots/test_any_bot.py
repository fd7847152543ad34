"""NumPy and WebAssembly bots, from their files to a rating and a table, and what `match --sandbox` says of them."""

import json
import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from wasmtime import wat2wasm

from bots import limits, sandbox
from bots.ladder import opponents
from bots.models import Bot, Version
from bots.runner import BuiltIn, Limits, play_match, play_series
from bots.runner.compiling import Compilation
from bots.runner.entrants import find_entrant
from bots.services.availability import runnable_here, try_sandbox
from bots.services.versions import bot_names, landmarks
from bots.workbench.cli import run_command
from core.refusals import Conflict
from engine import Rules, players
from engine.players import Greedy
from games.players import find_bot
from games.services.tables import Place, create_table
from games.tables import store
from tests.support.any_bots import compiled_starter, numpy_bot
from tests.support.small_bots import ONE_DEAL, require_sandbox, small_bot
from tests.support.uploads import zip_of

RANDOM = BuiltIn("random")
FOLDERS = re.compile(r"/\S*pushtable-\w+-\w+/")
FOR_A_BROWSER = bytes(wat2wasm('(module (import "env" "alert" (func)))'))


@pytest.fixture
def author(api, make_user, monkeypatch, settings):
    settings.LADDER = True
    monkeypatch.setattr(opponents, "MOST_MATCHES", 2)
    monkeypatch.setattr(opponents, "SERIES_MATCHES", 2)
    monkeypatch.setattr(opponents, "LANDMARK_MATCHES", 0)
    monkeypatch.setattr(opponents, "MATCHES_A_TRY", 0)
    landmarks()
    Bot.objects.exclude(name="greedy").update(paused=True)  # the others think for longer
    return api(make_user("author"))


def send(client, name, filename, content):
    sent = {"name": name, "source": SimpleUploadedFile(filename, content)}
    return client.post("/api/v1/bots/", sent, format="multipart")


def described(client, answer):
    return client.get(f"/api/v1/bots/{answer.json()['id']}/").json()


def without_landlock(monkeypatch):
    monkeypatch.setattr(sandbox, "status", lambda: sandbox.Status(False, "this kernel has no Landlock"))


def test_both_kinds_are_rated_and_meet_at_a_table(author, run_jobs, monkeypatch):
    require_sandbox()
    heavy = numpy_bot(spare_bytes=limits.UPLOAD_BYTES - 30_000)
    with monkeypatch.context() as in_the_web_process:
        in_the_web_process.delattr(Compilation, "machine_code")
        answers = [send(author, "net", "net.zip", heavy), send(author, "quick", "a.wasm", compiled_starter())]
    run_jobs()
    for bot in (described(author, answer) for answer in answers):
        assert (bot["status"], bot["forfeits"]) == ("active", 0)
        assert bot["matches"] >= 2
    places = [Place(bot=ref, uploaded=True) for ref in ("net@1", "quick@1")]
    table = create_table(places * 2, rules=ONE_DEAL, pace=0, tournament=True)
    run_jobs()
    assert store.load(table.pk).status == "finished"
    assert len(store.load(table.pk).sheet) == 1


def test_where_there_is_no_landlock_the_site_takes_webassembly_and_says_so(
    author, client, run_jobs, monkeypatch
):
    old = send(author, "old", "bot.py", small_bot().encode()).json()
    Version.objects.filter(bot=old["id"]).update(status=Version.Status.ACCEPTED)
    assert client.get("/api/v1/bots/kinds/").json()["kinds"] == ["python", "wasm"]
    without_landlock(monkeypatch)
    try_sandbox()
    kinds = client.get("/api/v1/bots/kinds/").json()
    assert kinds["kinds"] == ["wasm"] and "no Landlock" in kinds["refused"]["python"]
    assert "WebAssembly bots only" in client.get("/bots/new/").text
    refused = send(author, "new", "bot.py", b"pass")
    assert (refused.status_code, refused.json()["detail"]) == (409, kinds["refused"]["python"])
    with pytest.raises(Conflict, match="WebAssembly bots only"):
        find_bot("old@1")

    answer = send(author, "quick", "quick.wasm", compiled_starter())
    run_jobs()
    assert described(author, answer)["matches"] >= 2
    assert "quick" in bot_names()
    runnable = Version.objects.filter(runnable_here(), bot__built_in=False)
    assert [version.ref for version in runnable] == ["quick@1"]


@pytest.mark.parametrize(
    ("filename", "content", "told"),
    [
        ("a.py", small_bot(on_load="open('notes', 'w')").encode(), "cannot write a file"),
        ("a.wasm", FOR_A_BROWSER, "env.alert"),
        ("a.zip", zip_of({"bot.py": "from engine import think", "engine.py": ""}), "name of Push's engine"),
        ("a.zip", zip_of({"bot.py": "import engine.botkit", "random.py": ""}), "Your random.py has the name"),
    ],
    ids=["sandbox", "module", "engine", "standard library"],
)
def test_match_sandbox_says_what_the_site_says(author, run_jobs, tmp_path, filename, content, told):
    require_sandbox()
    answer = send(author, "mine", filename, content)
    run_jobs()
    on_the_site = (
        answer.json()["detail"] if answer.status_code == 400 else described(author, answer)["reason"]
    )
    (tmp_path / filename).write_bytes(content)
    with pytest.raises(SystemExit) as leaving:
        run_command("pushtable", "match", [str(tmp_path / filename), "greedy", "--sandbox"])
    at_home = leaving.value.code.partition("\n")[2]
    assert told in at_home
    assert FOLDERS.sub("", at_home) == FOLDERS.sub("", on_the_site)


def test_match_sandbox_plays_what_passes_and_says_when_it_cannot(tmp_path, capsys, monkeypatch):
    require_sandbox()
    (tmp_path / "net.zip").write_bytes(numpy_bot())
    (tmp_path / "quick").mkdir()
    (tmp_path / "quick" / "bot.wasm").write_bytes(compiled_starter())
    arguments = [str(tmp_path / "net.zip"), str(tmp_path / "quick"), "--sandbox", "--matches", "1", "--json"]
    run_command("pushtable", "match", arguments)
    result = json.loads(capsys.readouterr().out)
    assert (result["names"], result["forfeits"]) == (["net", "quick"], [0, 0])
    without_landlock(monkeypatch)
    with pytest.raises(SystemExit, match="cannot put Python in the sandbox: this kernel has no Landlock"):
        run_command("pushtable", "match", arguments)


def test_the_c_starter_plays_legally_by_any_rules_and_beats_random(tmp_path, client, db, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_command("python pushtable.py", "newbot", ["starter", "--language", "c"])
    assert (tmp_path / "starter.c").read_bytes() == client.get("/bots/starter.c").content
    (tmp_path / "quick.wasm").write_bytes(compiled_starter())
    wins = 0
    for rules in ({}, {"distinct_suit_sets": True, "all_wild_melds": True}):
        for played in play_series(find_entrant("quick.wasm"), RANDOM, 6, rules=rules):
            assert played.fault is None
            wins += played.winner is not None and played.sides[played.winner] == 0
    assert wins >= 9


def test_numpy_works_whole_on_one_thread_and_reads_its_weights(upload):
    import numpy as np

    bot = upload(
        on_load="""
        import numpy as np, numpy.fft, numpy.ma, numpy.polynomial
        square = np.random.default_rng(1).random((300, 300))
        log(np.allclose(np.linalg.inv(square) @ square, np.eye(300)), np.load("a.npy", mmap_mode="r").sum())
        log(np.load("b.npz")["b"].sum(), np.fft.fft([1, 1]).real)
        """,
        on_act="np = sys.modules['numpy']; np.ones(1 << 27)",
    )
    np.save(bot.folder / "a.npy", [1, 2])
    np.savez_compressed(bot.folder / "b.npz", b=[3, 4])
    played = play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL)
    assert played.logs[0].startswith("True 3\n7 [2. 0.]\nTraceback")
    assert played.fault.kind == "memory"


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (
            {"bot.py": "from engine.botkit import run", "engine.py": ""},
            "Your engine.py has the name of Push's",
        ),
        (
            {"bot.py": "from engine import TAKE", "engine/__init__.py": ""},
            "Your engine/ has the name of Push's",
        ),
        ({"bot.py": "import numpy; numpy.zeros(1)", "numpy.py": ""}, "Your numpy.py has the name of NumPy"),
        ({"bot.py": "import json; json.loads('1')", "json.py": ""}, "Your json.py has the name of a module"),
        ({"engine.py": "from engine.botkit import run"}, "Your engine.py has the name of Push's"),
    ],
)
def test_a_file_that_hides_a_module_is_named_at_home(tmp_path, files, told):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    bot = find_entrant(str(tmp_path / next(iter(files))))
    assert told in play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL).fault.report


def test_an_upload_s_namesake_is_named_only_if_it_does_harm(upload):
    bot = upload(on_load="import numpy; log(numpy.WORD)", on_act="1 / 0")
    (bot.folder / "numpy.py").write_text("WORD = 'mine'")
    played = play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL)
    assert played.logs[0].startswith("mine") and "Rename" not in played.fault.report
    (bot.folder / "numpy.py").write_text("")
    assert "Your numpy.py" in play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL).fault.report


def test_a_player_with_no_clock_has_the_time_that_a_ladder_gives_at_first():
    seen = set()

    class Careful(Greedy):
        def draw(self, view):
            seen.add(self.time_left_ms)
            return super().draw(view)

    players.play_match([Careful() for _ in range(4)], random.Random(1), Rules(deals=(1,)))
    assert seen == {1000 * (Limits.move_seconds + Limits.bank_seconds)}
