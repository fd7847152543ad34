"""A competition on a real site, with its own workers and sandboxes."""

import io
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.any_bots import compiled_starter, numpy_bot
from tests.support.server import wait_for
from tests.support.small_bots import require_sandbox


@pytest.mark.slow
def test_a_numpy_bot_and_a_compiled_one_finish_a_competition(site, tmp_path):
    require_sandbox()
    teacher = site.client(site.add_user("teacher"))
    club = teacher.post("clubs/", json={"name": "Class", "is_public": True}).json()["id"]
    settings = {"format": "single_elimination", "venue": "bots", "series_matches": 2, "open_sources": True}
    event = teacher.post("tournaments/", json={"club": club, "name": "Term", **settings}).json()["id"]
    route = f"tournaments/{event}/"

    (tmp_path / "network.zip").write_bytes(numpy_bot())
    said = site.manage(
        *("submit", str(tmp_path / "network.zip"), "--event", str(event), "--share-source"),
        *("--site", site.url, "--token", site.add_user("numerate")),
    )
    assert "It passed, and is entered." in said
    compiler = site.client(site.add_user("compiler"))
    sent = compiler.post(
        f"{route}submissions/",
        data={"share_source": "true"},
        files={"source": ("bot.wasm", compiled_starter())},
    )
    assert sent.json()["status"] == "checking"
    teacher.patch(route, json={"starts_at": (datetime.now(UTC) - timedelta(seconds=10)).isoformat()})

    wait_for(
        lambda: teacher.get(route).json()["status"] == "finished", "the competition", timeout=240, every=0.5
    )
    [final] = teacher.get(f"{route}matches/").json()["results"]
    assert (final["outcome"], final["series"]["played"], final["series"]["forfeits"]) == ("played", 2, [0, 0])
    [champion] = [row for row in teacher.get(f"{route}standings/").json()["results"] if row["champion"]]
    assert [champion["entry"]] == final["sides"][final["winner"]]
    for match in teacher.get(f"matches/{final['id']}/series/").json()["results"]:
        assert len(compiler.get(f"replays/{match['replay']}/record/").json()["deals"]) == 5
    sources = zipfile.ZipFile(io.BytesIO(teacher.get(f"{route}sources/").content))
    assert {"weights.npz", "bot.wasm"} <= {name.rpartition("/")[2] for name in sources.namelist()}
    assert {"numerate", "compiler"}.isdisjoint(
        row["owner"] for row in teacher.get("ladder/").json()["results"]
    )
