"""Bots on Windows: an author's kit, with no library at all, and the runner's clock."""

import json

import pytest

from bots.kit.packing import pack_kit
from tests.support.kit import Kit
from tests.windows import wine

pytestmark = pytest.mark.windows


@pytest.fixture
def kit(windows, tmp_path):
    return Kit(pack_kit("http://127.0.0.1:8000"), tmp_path).folder


def run(kit, *arguments, status=0):
    return wine.run(wine.PYTHON, "pushtable.py", *arguments, folder=kit, status=status)


def test_a_new_bot_whose_name_no_code_page_can_spell_plays_matches_side_by_side(kit):
    assert "Wrote گۈلنار.py" in run(kit, "newbot", "گۈلنار")
    printed = run(
        kit, "match", "گۈلنار.py", "random", "--matches", "4", "--jobs", "2", "--record", "all.jsonl"
    )
    assert "گۈلنار" in printed and "forfeit" not in printed
    assert len([json.loads(line) for line in (kit / "all.jsonl").read_bytes().splitlines()]) == 4


def test_a_bot_cannot_be_named_for_a_device(kit):
    assert "keeps the name aux" in run(kit, "newbot", "aux", status=1)


def test_an_upload_that_only_waits_runs_out_of_time(scripts, twin):
    """With psutil and wasmtime, as a site's worker has them."""
    idler = wine.path_of(twin("act", "sleep", 200_000).folder)
    script = f"""
from pathlib import Path
from bots.runner import BuiltIn, Limits, Sandboxed, play_match
limits = Limits(move_seconds=0.1, bank_seconds=0.1, start_seconds=120)
print(play_match([Sandboxed("idler", Path({idler!r}), "bot.wasm"), *[BuiltIn("random")] * 3], limits=limits).fault.kind)
"""
    assert wine.run(scripts / "python.exe", "-c", script, folder=wine.ROOT) == "timeout\n"
