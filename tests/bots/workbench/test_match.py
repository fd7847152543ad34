"""`match --duplicate`, `--sprt` and `--json`, and the words in which it reports."""

import hashlib
import json
import random
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from bots.workbench.cli import run_command
from engine import shuffled
from engine.records import replay
from tests.support.server import ROOT
from tests.support.small_bots import small_bot

ONE_DEAL = '--rules {"deals":[5]}'


@pytest.fixture
def match(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        run_command("pushtable", "match", line.split())
        return capsys.readouterr()

    return run


def records_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_pair_has_the_same_decks_and_swapped_seats_and_the_json_adds_it_up(match, tmp_path):
    said = match(f"random greedy --duplicate --matches 9 --seed 3 --json --record r {ONE_DEAL}")
    records = records_in(tmp_path / "r")
    assert len(records) == 10 and "come in twos" in said.err
    assert len({tuple(record["deals"][0]["deck"]) for record in records}) == 5
    margins = []
    for one, other in zip(records[::2], records[1::2], strict=True):
        assert (one["players"], other["players"]) == (["random", "greedy"] * 2, ["greedy", "random"] * 2)
        assert all(one["deals"][0][key] == other["deals"][0][key] for key in ("deck", "dealer"))
        assert list(replay(other).totals) == other["totals"]
        margins += [one["totals"][1] - one["totals"][0], other["totals"][0] - other["totals"][1]]
    result = json.loads(said.out)
    assert result["wins"] == [sum(one > 0 for one in margins), sum(one < 0 for one in margins)]
    assert (result["matches"], result["draws"], result["verdict"]) == (10, margins.count(0), None)
    assert result["margin"] == pytest.approx(sum(margins) / 10) and sum(result["pairs"]) == 5
    assert result["margin_interval"][0] < result["margin"] < result["margin_interval"][1]


def test_duplicate_cancels_all_the_luck_of_a_bot_against_itself(match):
    result = json.loads(match("greedy greedy --duplicate --matches 20 --json").out)
    assert (result["win_rate"], result["margin_interval"], result["pairs"]) == (0.5, [0, 0], [0, 0, 10, 0, 0])
    assert 0.35 < result["interval"][0] < 0.5 < result["interval"][1] < 0.65


def test_a_bot_that_remembers_decks_never_meets_one_again(match, tmp_path):
    remembers = """
        for event in message["events"]:
            if event["type"] == "deal":
                first_upcard = event["upcard"]
                log("dealt", os.getpid(), first_upcard, "known" if first_upcard in seen else "new")
                seen.add(first_upcard)
    """
    (tmp_path / "cheat.py").write_text(small_bot(on_load="global seen; seen = set()", on_act=remembers))
    said = match(f"cheat.py random --duplicate --matches 4 --jobs 1 --seed 1 {ONE_DEAL}")
    notes = [line.split()[1:] for line in said.err.splitlines() if line.startswith("dealt")]
    processes, upcards, verdicts = zip(*notes, strict=True)
    assert len(notes) == 8 and len(set(upcards)) == 2  # each deck came to four of its seats
    assert len(set(processes)) == 4 and set(verdicts) == {"new"}


def test_a_bots_seed_does_not_give_the_decks_and_a_new_seed_is_too_long_to_search(match, tmp_path):
    (tmp_path / "spy.py").write_text(small_bot(on_start="log('seed', message['seed'])"))
    said = match(f"spy.py random --duplicate --matches 2 --json --record r {ONE_DEAL}")
    seeds = [int(line.split()[1]) for line in said.err.splitlines() if line.startswith("seed")]
    deck = records_in(tmp_path / "r")[0]["deals"][0]["deck"]
    assert len(set(seeds)) == 4  # nor can it tell a pair by a seed that comes twice
    for seed in seeds:
        for skipped in range(16):
            chance = random.Random(seed)
            chance.getrandbits(32 * skipped)
            assert shuffled(chance) != deck
    assert 2**32 < json.loads(said.out)["seed"] < 2**53


def test_the_test_stops_at_the_same_pair_whatever_the_jobs_and_prints_stay_out_of_the_json(match, tmp_path):
    (tmp_path / "loud.py").write_text(small_bot(on_load="print('{hello')", on_start="log('{}')"))
    line = f"loud.py greedy --duplicate --sprt 0.5,0.7 --seed 2 --json {ONE_DEAL}"
    alone = match(f"{line} --jobs 1 --record 1")
    assert alone.out == match(f"{line} --jobs 2 --record 2").out and "{hello" in alone.err
    result = json.loads(alone.out)
    assert result["verdict"] == "p0" and result["llr"] < -2.94
    assert records_in(tmp_path / "1") == records_in(tmp_path / "2")
    assert len(records_in(tmp_path / "1")) == result["matches"] < 40


def test_a_test_that_runs_out_of_matches_has_no_verdict(match):
    assert json.loads(match("greedy random --sprt 0.5,0.55 --matches 4 --json").out)["verdict"] is None
    assert "undecided between 50% and 55%" in match("greedy random --sprt 0.5,0.55 --matches 4").out


@pytest.mark.parametrize("rates", ["0.5", "50,55", "0.5,0.5", "0,1", "nan,0.5", "a,b", "0.4,0.5,0.6"])
def test_wrong_rates_get_a_sentence(match, capsys, rates):
    with pytest.raises(SystemExit):
        match(f"greedy greedy --sprt {rates}")
    assert "two different win rates" in capsys.readouterr().err


def test_the_margin_is_in_favour_of_whoever_has_it(match):
    for line in ("random greedy", "greedy random"):
        margin = match(f"{line} --matches 8 --seed 1").out.splitlines()[2]
        assert "points in favour of greedy" in margin and "-" not in margin


@pytest.mark.parametrize("flags", ["--matches 1", "--matches 2 --duplicate", "--matches 1 --sprt 0.5,0.6"])
def test_a_crash_is_not_called_luck(match, tmp_path, flags):
    (tmp_path / "broken.py").write_text("1 / 0")
    said = match(f"greedy broken.py {flags}").out
    assert "Fix broken first" in said and "luck" not in said and "by greedy" not in said


def test_a_seed_gives_the_records_that_it_gave_in_1_0(match, tmp_path):
    match("greedy random --matches 10 --seed 1 --record r")
    digest = hashlib.sha256(json.dumps(records_in(tmp_path / "r")).encode()).hexdigest()
    assert digest[:16] == "1f89469e1d714e73"


def test_django_still_runs_it_and_its_options_are_still_taken(match):
    printed = StringIO()
    call_command("match", "greedy", "random", matches=2, seed=1, stdout=printed)
    assert printed.getvalue() == match("greedy random --matches 2 --seed 1 -v 0 --no-color --traceback").out
    with pytest.raises(CommandError, match="is not a bot"):
        call_command("match", "greedy", "nobody")


def test_it_starts_with_no_package_and_no_data_folder():
    command = [sys.executable, "-S", "manage.py", "match", "greedy", "greedy", "--matches", "1"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


def test_luck_is_in_each_deal_and_comes_off_the_first_bots_margin_in_either_seats(match, tmp_path):
    line = 'expert greedy --duplicate --luck --matches 4 --seed 3 --jobs 1 --rules {"deals":[1]}'
    result = json.loads(match(f"{line} --json --record r").out)
    records = records_in(tmp_path / "r")
    lucks = [
        record["deals"][0]["luck"] * (1 if record["players"][0] == "expert" else -1) for record in records
    ]
    assert result["adjusted_margin"] == pytest.approx(result["margin"] - sum(lucks) / 4) and any(lucks)
    low, high = result["adjusted_margin_interval"]
    assert low < result["adjusted_margin"] < high and all(replay(record).is_over for record in records)
    assert "with luck taken out" in match(line).out
