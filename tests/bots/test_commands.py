"""`match`, `verify` and `newbot`, run as their users run them."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.support.server import ROOT, site_environment
from tests.support.small_bots import small_bot


@pytest.fixture
def pushtable(tmp_path):
    def run(*arguments):
        command = [sys.executable, str(ROOT / "manage.py"), *arguments]
        environment = site_environment(tmp_path / "data")
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_one_seed_gives_one_result_whatever_the_jobs_and_its_records_verify(pushtable, tmp_path):
    runs = [
        pushtable(*f"match greedy random --matches 7 --seed 5 --jobs {n} --record {n}.jsonl".split())
        for n in (1, 3)
    ]
    assert runs[0].stdout == runs[1].stdout and runs[0].stdout.count("95% interval") == 2
    assert (tmp_path / "1.jsonl").read_text() == (tmp_path / "3.jsonl").read_text()
    checked = pushtable("verify", "1.jsonl")
    assert (checked.returncode, checked.stdout) == (0, "".join(f"{n}: ok\n" for n in range(1, 8)))

    good = json.loads((tmp_path / "1.jsonl").read_text().splitlines()[0])
    (tmp_path / "wide.json").write_text(json.dumps(good, indent=2), encoding="utf-16")
    assert pushtable("verify", "wide.json").stdout == "1: ok\n"
    laid_out = json.dumps(good, indent=2)
    (tmp_path / "from-jq").write_text(f"{laid_out}\n\n{laid_out}\n// a note\n{laid_out}")
    lines = pushtable("verify", "from-jq").stdout.splitlines()
    assert lines[:2] == ["1: ok", "2: ok"] and len(lines) == 3
    assert f"line {2 * len(laid_out.splitlines()) + 2} column 1" in lines[2]
    bad = json.loads(json.dumps(good))
    bad["deals"][1]["actions"][0] = {"type": "dance"}
    (tmp_path / "mixed").write_text("\r\n".join(["{", json.dumps(good), "", json.dumps(bad), "[" * 10**5]))
    checked = pushtable("verify", "mixed")
    starts = ["1: It is not JSON", "2: ok", '3: deal 2, action 1: "dance"', "4: It is nested"]
    assert checked.returncode == 1
    assert [
        line[: len(start)] for line, start in zip(checked.stdout.splitlines(), starts, strict=True)
    ] == starts


def test_a_record_file_is_replaced_only_once_a_match_has_been_played(pushtable, tmp_path):
    (tmp_path / "junk").touch(mode=0o755)
    (kept := tmp_path / "kept").write_text("old\n")
    assert pushtable("match", "exec:./junk", "random", "--record", "kept").returncode == 1
    assert kept.read_text() == "old\n"
    pushtable("match", "random", "random", "--matches", "1", "--record", "kept")
    assert json.loads(kept.read_text())["players"] == ["random"] * 4


def test_the_starter_plays_and_its_prints_go_to_its_log(pushtable, tmp_path):
    assert pushtable("newbot", "mine").returncode == 0
    assert "exists already" in pushtable("newbot", "mine").stderr
    source = tmp_path / "mine.py"
    source.write_text(source.read_text().replace("assert view.upcard", "print('thinking')"))
    done = pushtable("match", "mine.py", "random", "--matches", "10", "--seed", "1")
    assert "mine wins more often" in done.stdout and "thinking" in done.stderr


def test_a_program_plays_and_a_crash_shows_its_traceback(pushtable, tmp_path):
    (tmp_path / "plain.py").write_text(small_bot())
    (tmp_path / "broken.py").write_text(small_bot(on_act="1 / 0"))
    done = pushtable("match", f"exec:{shlex.quote(sys.executable)} plain.py", "broken.py", "--matches", "2")
    assert "2 by broken (crash 2)" in done.stdout and "ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["match", "greedy", "nobody"], "is not a bot"),
        (["match", "greedy", "greedy", "--rules", '{"x": 1}'], "not a house rule"),
        (["match", "greedy", "greedy", "--record", "no/such/file"], "cannot be written"),
        (["newbot", "Easy"], "a built-in bot"),
        (["newbot", "x" * 33], "up to 32"),
        (
            ["connect", "random", "http://127.0.0.1:1/tables/1/", "--site", "http://127.0.0.1:2"],
            "To send your token there",
        ),
        (["verify", "absent.json"], "cannot be read"),
    ],
)
def test_wrong_arguments_get_a_sentence(pushtable, arguments, words):
    done = pushtable(*arguments)
    assert done.returncode == 1 and words in done.stderr and "Traceback" not in done.stderr
