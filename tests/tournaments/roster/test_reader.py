import datetime
import io
import json
import random
import zipfile

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from core.refusals import Refusal
from tournaments.roster import limits, read_roster

ROWS = [["Team", "Player 1", "Player 2"], ["007", "Zoë Müller", "Bo"], ["Aces, high", "Cy O’Neil", "Di"]]
ENTRIES = [("007", ("Zoë Müller", "Bo")), ("Aces, high", ("Cy O’Neil", "Di"))]
CLEAN = 'Team,Player 1,Player 2\n007,Zoë Müller,Bo\n"Aces, high",Cy O’Neil,Di\n'


def joined(separator):
    return "\r\n".join(separator.join(row) for row in ROWS)


def book(*sheets, edit=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    if edit:
        edit(workbook.worksheets[0])
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def with_part(data, name, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return stream.getvalue()


def entries(source, players_each=None):
    roster = read_roster(source, players_each)
    assert roster.errors == []
    return [(entry.name, entry.players) for entry in roster.entries]


def shown_as_007(sheet):
    sheet["A2"] = 7
    sheet["A2"].number_format = "000"


SAME = {
    "pasted": joined("\t"),
    "semicolons": joined(";").encode(),
    "sep line": ("sep=|\r\n" + joined("|")).encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    **{name: CLEAN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]},
    "title and blank rows": "Players\nTuesday; 7 pm\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "guarded number": CLEAN.replace("007", '="007"'),
    "header repeated": CLEAN.replace("Bo\n", "Bo\nTEAM,Player 1,Player 2\n"),
    "spaces": 'Team , Player 1 , Player 2\n007 ,Zoë\xa0 Müller, Bo\n "Aces, high" , Cy O’Neil,Di',
    "other columns": "PARTNER;Player 1 e-mail;team_name;Pair #;player1\nBo;z@example.org;007;1;Zoë Müller\n"
    "Di;;Aces, high;2;Cy O’Neil",
    "a row a player": "Team;Name\n007;Zoë Müller\nAces, high;Cy O’Neil\n007;Bo\nAces, high;Di",
    "both in one cell": "Name;Players\n007;Zoë Müller & Bo\nAces, high;Cy O’Neil / Di",
    "split names": "Team;First name;Last name;Partner\n007;Zoë;Müller;Bo\nAces, high;Cy;O’Neil;Di",
    "no header": "007\tZoë Müller\tBo\nAces, high\tCy O’Neil\tDi",
    "team beside pair": "007\tZoë Müller & Bo\nAces, high\tCy O’Neil AND Di",
    "captain": joined(";").replace("Player 1", "Captain").replace("Player 2", "Partner"),
    "total row": CLEAN + "Total,,2\n",
    "table in a chat": "```\n" + joined(" | ").replace("\r\n", "\n--- | --- | ---\n", 1) + "\n```",
    "workbook": book([["Club night"], [], *ROWS]),
    "workbook with notes first": book([["Bring cake"]], ROWS),
    "workbook with a padded number": book(ROWS, edit=shown_as_007),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_the_clean_files_entries(form):
    assert entries(SAME[form]) == ENTRIES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_any_script(encoding):
    text = "Team,Player 1,Player 2\n红队,Дмитрий,مريم\n"
    assert entries(text.encode(encoding)) == [("红队", ("Дмитрий", "مريم"))]


def test_a_pair_with_no_name_is_called_after_its_players():
    assert entries("Ann & Bo\nCy and Di") == [("Ann & Bo", ("Ann", "Bo")), ("Cy & Di", ("Cy", "Di"))]


@pytest.mark.parametrize("line", ["Owls: Ann & Bo", "1. Owls - Ann and Bo", "• Owls (Ann / Bo)"])
def test_a_typed_line_may_be_numbered_and_name_its_team(line):
    assert entries(f"{line}\n2) Cy (Lee) & Di (Ek)") == [
        ("Owls", ("Ann", "Bo")),
        ("Cy (Lee) & Di (Ek)", ("Cy (Lee)", "Di (Ek)")),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [("Lee, Ann & Ek, Bo", "No header row"), ("Team,Player 2\nOwls,Bo", "none for the first")],
)
def test_columns_that_would_be_misread_are_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_roster(text)


def test_a_dash_or_a_question_mark_is_no_partner():
    roster = read_roster(CLEAN + "Solo,Ed,-\nUnsure,Flo,?\n")
    assert [error.row for error in roster.errors] == [4, 5]


def test_individuals():
    assert entries("Paid,Name\nyes,Ann\nno,Bo") == [("Ann", ("Ann",)), ("Bo", ("Bo",))]


def test_names_that_look_like_headings_are_still_entries():
    assert entries("Team,Player 1,Player 2\nTeam 1,P1,P2") == [("Team 1", ("P1", "P2"))]


def test_each_bad_row_is_named_and_the_good_ones_are_kept():
    roster = read_roster(CLEAN + f"\nSolo,Ed,\n007,Flo,Gus\nA,B,Cy,Di\nLong,{'x' * 500},Hal\nLast,Ivy,Jo\n")
    assert [entry.name for entry in roster.entries] == ["007", "Aces, high", "Last"]
    assert [error.row for error in roster.errors] == [5, 6, 7, 8]
    assert "needs two players" in roster.errors[0].message
    assert "already in row 2" in roster.errors[1].message


def test_a_name_that_became_a_date_is_an_error_but_other_dates_are_not():
    day = datetime.date(2024, 3, 1)
    roster = read_roster(book([[*ROWS[0], "Paid"], [day, "Ann", "Bo"], ["Aces", "Cy", "Di", day]]))
    assert [(error.row, "date" in error.message) for error in roster.errors] == [(2, True)]
    assert len(roster.entries) == 1


SHEET = "xl/worksheets/sheet1.xml"
REFUSED = {
    "no entries": b"",
    "mean the same": "Team,Player 1,Player 1,Player 2\nA,B,C,D",
    "No header row": "1,Aces,Ann,Bo",
    "no column of players": "Team,Paid\nAces,yes",
    "Row 2 has a quotation mark": 'Team,Player 1,Player 2\n"Aces,Ann,Bo\nKings,Cy,Di',
    "old encoding": "Team,Player 1,Player 2\n红队,王小明,李华".encode("gb18030"),
    "mixes encodings: row 4": CLEAN.encode() + "É,René,Al".encode("cp1252"),
    "Row 3 holds a control character": CLEAN.replace("Cy", "C\0y").encode(),
    "not clear whose name": ",Player 2,,Player 1\nSurname,Forename,Surname,Forename\nNg,Bo,Lee,Ann",
    "neither text nor": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x01",
    "workbook is damaged": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "More than one sheet": book(ROWS, ROWS),
    "at most 2 MB": b"x" * (limits.FILE_BYTES + 1),
    "at most 10000 rows": "Ann\n" * (limits.ROWS + 1),
    "200 columns": with_part(book(ROWS), SHEET, lambda xml: xml.replace(b'r="3"', b'r="999999999999"')),
    "unpack to at most": with_part(book(ROWS), SHEET, lambda xml: xml + b" " * limits.UNPACKED_BYTES),
    "damaged": with_part(book(ROWS), SHEET, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_file_that_cannot_be_read_says_why(reason):
    with pytest.raises(Refusal, match=reason):
        read_roster(REFUSED[reason])


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(data))
        data[place : place + rng.randint(0, 3)] = rng.choice(
            [rng.randbytes(2), b'"', b"\0", b",", b"\n", b"\r", b"sep=", b"1e999", b"\xed\xa0\x80", b"9"]
        )
    return bytes(data)


def fuzz(runs, seed):
    rng = random.Random(seed)
    samples = [source if isinstance(source, bytes) else source.encode() for source in SAME.values()]
    read = 0
    for _ in range(runs):
        sample = rng.choice(samples)
        if sample.startswith(b"PK") and rng.random() < 0.7:
            source = with_part(sample, SHEET, lambda xml: mutate(xml, rng))
        else:
            source = mutate(sample, rng)
        if rng.random() < 0.2:
            source = source.decode("utf-8", "surrogateescape")
        try:
            roster = read_roster(source, rng.choice([None, 1, 2]))
        except Refusal:
            continue
        read += 1
        for entry in roster.entries:
            assert all(name and b"\0" not in name.encode() for name in (entry.name, *entry.players))
    return read


def test_damaged_files_are_read_or_refused_but_never_crash():
    assert fuzz(500, seed=1) > 100


def test_the_command_prints_json_or_the_bad_rows(tmp_path, capsys):
    path = tmp_path / "pairs.csv"
    path.write_bytes(CLEAN.encode("utf-16"))
    call_command("roster", str(path))
    assert json.loads(capsys.readouterr().out) == [{"name": n, "players": list(p)} for n, p in ENTRIES]
    path.write_text("Team,Player 1,Player 2\nSolo,Ann,")
    with pytest.raises(CommandError, match=r"Row 2: .*needs two players"):
        call_command("roster", str(path))
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("roster", str(tmp_path))
