"""Opening a record from a file in the replay's page."""

import gzip
import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine import Rules
from engine.players import Greedy, play_match
from games import limits
from games.models import Match

RECORDS = [
    play_match([Greedy()] * 4, random.Random(seed), Rules(deals=(1,))).record(["mïne", "greedy"] * 2)
    for seed in range(3)
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.fixture
def send(client, db):
    def post(content, number=""):
        file = SimpleUploadedFile("m.jsonl", content if isinstance(content, bytes) else content.encode())
        return client.post("/replays/open/", {"file": file, "number": number})

    return post


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.encode("utf-16"),
        json.dumps(RECORDS, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    ],
    ids=["lines", "windows", "powershell", "list", "jq"],
)
def test_the_chosen_match_is_shown_and_nothing_is_stored(send, content):
    page = send(content, 2)
    assert page.context["data"]["names"] == RECORDS[1]["players"]
    assert len(page.context["data"]["deals"][0]) == 1 + len(RECORDS[1]["deals"][0]["actions"])
    assert page.context["match"].totals == RECORDS[1]["totals"]
    assert not Match.objects.exists()


def test_names_stay_text_and_a_forfeit_is_shown(send):
    deal = {**RECORDS[0]["deals"][0], "end": None, "points": None}
    deal["actions"] = deal["actions"][:5]
    stopped = {"reason": "forfeit", "seat": 0, "detail": "<i>It crashed\0\ud800"}
    names = ["</script><b>x", "\ud800\0", "w" * 10**5, "\u202e"]
    record = {
        **RECORDS[0],
        "players": names,
        "deals": [deal],
        "totals": [0, 0],
        "winner": 1,
        "stopped": stopped,
    }
    page = send(json.dumps(record)).content.decode()
    assert "&lt;b&gt;x" in page and "&lt;i&gt;It crashed" in page
    assert not any(text in page for text in ("<b>x", "<i>", "\0", "\u202e", "w" * 61))


@pytest.mark.parametrize(
    ("content", "number", "words"),
    [
        (LINES, 4, "There is no match 4: the file holds 3."),
        (" \n", 1, "the file holds 0"),
        ("print('a bot')", 1, "It is not JSON"),
        (gzip.compress(LINES.encode()), 1, "Unpack it first"),
        (
            LINES.replace('"discard"', '"dance"'),
            2,
            "Match 2 of the file is not a sound record. deal 1, action",
        ),
        (json.dumps({**RECORDS[0], "totals": [1, 1]}), 1, "and should be"),
    ],
    ids=["past the end", "blank", "not JSON", "compressed", "wrong action", "wrong totals"],
)
def test_a_wrong_file_is_refused_with_its_cause(send, content, number, words):
    assert words in send(content, number).context["form"].non_field_errors()[0]


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("RECORD_FILE_BYTES", "may hold at most"),
        ("OPENED_RECORD_ACTIONS", "too long"),
        ("RECORDS_OPENED_PER_HOUR", "too many"),
    ],
)
def test_limits(send, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 0)
    assert words in send(LINES).context["form"].non_field_errors()[0]
