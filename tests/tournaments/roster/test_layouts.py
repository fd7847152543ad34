"""Lists laid out as clubs lay them out, read with no choices made."""

import json

import pytest
from django.core.management import CommandError, call_command

from tournaments.roster import Choices, Unreadable, read_roster

PAIRS = [("Eva Diaz", "Tom Roy"), ("Liv Berg", "Sam Cho")]
TEAMS = ["Foxes", "Hares"]
# What a row may hold, for the first pair and for the second.
CELLS = {
    "team": TEAMS,
    "one": ["Eva Diaz", "Liv Berg"],
    "two": ["Tom Roy", "Sam Cho"],
    "first1": ["Eva", "Liv"],
    "last1": ["Diaz", "Berg"],
    "first2": ["Tom", "Sam"],
    "last2": ["Roy", "Cho"],
    "both": ["Eva Diaz & Tom Roy", "Liv Berg & Sam Cho"],
    "y": ["Eva Diaz y Tom Roy", "Liv Berg y Sam Cho"],
    "und": ["Eva Diaz und Tom Roy", "Liv Berg und Sam Cho"],
    "ve": ["Eva Diaz ۋە Tom Roy", "Liv Berg ۋە Sam Cho"],
    "n": ["1", "2"],
    "yes": ["Yes", "No"],
    "ja": ["ja", "nein"],
    "x": ["x", ""],
    "mail": ["eva@example.org", "liv@example.org"],
    "phone": ["0171 555 0101", "+44 20 5550 0102"],
    "when": ["2026/11/03 7:01:02 PM GMT", "2026/11/04 8:15:00 AM GMT"],
    "town": ["Leeds", "York"],
    "grade": ["Full", "Social"],
    "none": ["", ""],
}
# Each header, and what is under it.
HEADED = {
    "Equipo;Jugador/a 1;Jugador/a 2": "team one two",
    "Pareja;Jugador 1;Jugador 2": "team one two",
    "Nombre;Pareja;Teléfono": "one two phone",
    "N.º;Nombre del equipo;Primer jugador;Segundo jugador": "n team one two",
    "Nombre 1;Apellidos 1;Nombre 2;Apellidos 2": "first1 last1 first2 last2",
    "Nombre;Apellido;Nombre del compañero;Apellido del compañero": "first1 last1 first2 last2",
    "Pareja": "y",
    "كوماندا;1-ئويۇنچى;2-ئويۇنچى": "team one two",
    "ئورنى;كوماندا نامى;1-ئويۇنچى;2-ئويۇنچى;نومۇر": "n team one two n",
    "ئىسىم-فامىلىسى;شېرىكى;تېلېفون نومۇرى": "one two phone",
    "ئىسمى;شېرىكى": "one two",
    "جۈپ": "ve",
    "N°;Nom de l'équipe;Joueur n°1;Joueuse n°2": "n team one two",
    "Équipe;Nom 1;Prénom 1;Nom 2;Prénom 2": "team last1 first1 last2 first2",
    "Nom;Prénom;Nom;Prénom": "last1 first1 last2 first2",
    "Nom et prénom;Partenaire;Ville": "one two town",
    "Mannschaftsname;Spieler*in 1;Spieler*in 2;Bezahlt": "team one two ja",
    "Nr.;Name;Vorname;Name Partner;Vorname Partner": "n last1 first1 last2 first2",
    "Vor- und Nachname;Mitglied;Spielpartner/in": "one ja two",
    "Teamname;Teilnehmer": "team und",
    "Team;P1 First;P1 Last;P2 First;P2 Last": "team first1 last1 first2 last2",
    "Team;First name 1;Last name 1;First name 2;Last name 2": "team first1 last1 first2 last2",
    "Player 1;Surname;Player 2;Surname": "first1 last1 first2 last2",
    "First name;Surname;Partner's first name;Partner's surname": "first1 last1 first2 last2",
    "Player A (surname);Player A (first name);Player B (surname);Player B (first name)": "last1 first1 last2 first2",
    "Name;First name;Last name;Partner": "team first1 last1 two",
    "Full name;First name;Partner": "one first1 two",
    "TeamName;PlayerOne;PlayerTwo": "team one two",
    "Team no.;Team name - optional;Player 1 [full name];Player 2 (leave blank if none)": "n team one two",
    "Pair;Team name *;Player #1 (club member);Player #2": "n team one two",
    "Player 1;Player 1 (e-mail);Player 2;Player 2 phone": "one mail two phone",
    "Name;Member;Partner;Partner paid?": "one x two yes",
    "Name;Member;Partner": "one none two",
    "Player;Captain?;Need a partner?;Partner": "one yes yes two",
    "Name;Member no.;Partner;Emergency contact name": "one n two town",
    "Team;Player 1;Player 2;Name of your pet": "team one two town",
    "Timestamp;Email;Your full name;Who will be your partner?;What should we call your team?": "when mail one two team",
    "Timestamp;Please tell us your name;Who do you want to play with?;Are you a member?": "when one two yes",
    "Marca temporal;¿Cómo te llamas?;¿Con quién juegas?": "when one two",
    "Horodateur;Quel est votre nom ?;Avec qui jouez-vous ?": "when one two",
    "Zeitstempel;Wie heißt du?;Mit wem spielst du?": "when one two",
    "Who are you?;Who's your partner?": "one two",
    "Name;Member?;Partner": "one town two",
    "Player;Member (Y/N);Other player": "one town two",
    "Player 1 e.g. Jo Smith;Player 2 e.g. Al Day": "one two",
    "Player 1 in capitals;Player 2 in capitals": "one two",
    "Full name;Member;Partner": "one grade two",
    "Nombre;Socio;Compañero": "one grade two",
    "Name;Member;Team mate": "team one two",
    "Team;Players;": "team one two",
    "Team;North;;South;\n;First name;Surname;First name;Surname": "team first1 last1 first2 last2",
    "Team name if you have one;Player 1 (surname first);Player 2 (surname first)": "team one two",
    "Player 1 (first);Player 1 (last);Player 2 (first);Player 2 (last)": "first1 last1 first2 last2",
    "What should we call you?;Who's your partner for the tournament?": "one two",
    "Your name;Who will you be partnering?": "one two",
    "Nombre;Apellidos;Nombre de la pareja;Apellidos de la pareja": "first1 last1 first2 last2",
    "Jugador;;Pareja;\nNombre;Apellidos;Nombre;Apellidos": "first1 last1 first2 last2",
    "Comment t'appelles-tu ?;Avec qui joues-tu ?": "one two",
    "Name;Do you have a partner?;If so, who?": "one yes two",
    "TN1;TN2": "one two",
    "Seat one;Seat two": "one two",
    "Deelnemer 1;Deelnemer 2": "one two",
    "Drużyna;Gracz 1;Telefon 1;Gracz 2;Telefon 2": "team one phone two phone",
    "Pelaaja A;Pelaaja B": "one two",
    "Sorszám;Játékos;Társ": "n one two",
    "Team;Foo;Bar": "team one two",
    "Team;Player 1;;Player 2;\n;Surname;Forename;Surname;Forename": "team last1 first1 last2 first2",
    ";Player 1;;;Player 2;\nTeam;First;Last;Email;First;Last": "team first1 last1 mail first2 last2",
    "Équipe;Joueur 1;Joueur 1;Joueur 2;Joueur 2\n;Nom;Prénom;Nom;Prénom": "team last1 first1 last2 first2",
    "Team;Player 1;;Player 2;\n;Name;Phone;Name;Phone": "team one phone two phone",
    "Team;Players;\n;1;2": "team one two",
    "Winter pairs;;\nVenue;Town hall\nTeam;Player 1;Player 2": "team one two",
    "": "n team one mail two yes",
    "\n": "one yes two",
}


def read(text, players_each=None, **choices):
    """The entries of a list that has no errors, and whose every row is accounted for once."""
    roster = read_roster(text, players_each, Choices(**choices))
    assert roster.errors == []
    rows = [row for entry in roster.entries for row in entry.rows] + [one.row for one in roster.skipped]
    assert sorted(rows) == list(range(1, len(text.splitlines()) + 1))
    return [(entry.team, entry.players) for entry in roster.entries]


@pytest.mark.parametrize("header", HEADED)
def test_columns_get_their_roles(header):
    kinds = HEADED[header].split()
    text = "\n".join([header, *(";".join(CELLS[kind][row] for kind in kinds) for row in (0, 1))])
    expected = list(zip(TEAMS if "team" in kinds else ["", ""], PAIRS, strict=True))
    assert read(text) == read(text, 2) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Surname,Given name,Club\nDiaz Gil,Eva,Leeds",
        "Name,Vorname\nDiaz Gil,Eva",
        "Apellidos,Nombre\nDiaz Gil,Eva",
        "Nombre,Primer apellido,Segundo apellido\nEva,Diaz,Gil",
        "NOM DE FAMILLE,PRENOM\nDiaz Gil,Eva",
        "Friday mixer\nPlayers\nEva Diaz Gil",
        "Guests:\n1. Eva Diaz Gil",
    ],
)
def test_one_person(text):
    assert read(text) == read(text, 1) == [("", ("Eva Diaz Gil",))]


@pytest.mark.parametrize(
    "text",
    [
        "Team,Name\nFoxes,Eva Diaz\n,Tom Roy\n\nHares,Liv Berg\n,Sam Cho",
        "Equipe,Nom,Prénom\nFoxes,Diaz,Eva\n,Roy,Tom\nHares,Berg,Liv\n,Cho,Sam",
        "Team,Player\nFoxes,\n,Eva Diaz\n,Tom Roy\nHares,\n,Liv Berg\n,Sam Cho",
        "Team #,Team,Player\n1,Foxes,Eva Diaz\n,,Tom Roy\n2,Hares,Liv Berg\n2,,Sam Cho",
        "Side,Player\nFoxes,Eva Diaz\n,Tom Roy\nHares,Liv Berg\n,Sam Cho",
        "Foxes: Eva Diaz & Tom Roy\nMembers & guests\nHares: Liv Berg & Sam Cho",
        "Foxes,Eva Diaz\n,Tom Roy\nHares,Liv Berg\n,Sam Cho",
        "Friday pairs\n\nFoxes: Eva Diaz & Tom Roy\n** New this year **\nHares: Liv Berg & Sam Cho",
        "Players\nFoxes: Eva Diaz & Tom Roy\nWaiting list\nHares: Liv Berg & Sam Cho\nTotal: 2",
        "Team,Player 1,Player 2\nMembers,,\nFoxes,Eva Diaz,Tom Roy\nGroup B,,\nHares,Liv Berg,Sam Cho",
        "Team,Player\nFoxes,Eva Diaz\nditto,Tom Roy\nHares,Liv Berg\nditto,Sam Cho",
        "Foxes: Eva Diaz & Tom Roy\n\nFrom the Leeds club\nHares: Liv Berg & Sam Cho",
        "Oakwood report\nFoxes,Eva Diaz,Tom Roy\nHares,Liv Berg,Sam Cho",
        "Foxes,Eva Diaz,Tom Roy\nPlayers:\nHares,Liv Berg,Sam Cho",
        "Foxes: Eva Diaz & Tom Roy\nPlayers\nHares: Liv Berg & Sam Cho",
        "Hi all, here is the list:\nFoxes: Eva Diaz & Tom Roy\nHares: Liv Berg & Sam Cho",
    ],
)
def test_teams_over_several_rows_and_lists_with_headings(text):
    assert read(text) == read(text, 2) == list(zip(TEAMS, PAIRS, strict=True))


def test_a_column_that_may_be_the_team_is_not_dropped_in_silence():
    roster = read_roster("Rudel,Player 1,Player 2\nFoxes,Eva,Tom\nHares,Liv,Sam")
    assert roster.notes == ["These columns were not used, though they may hold names: 1 (“Rudel”)."]


def test_a_pair_number_joins_partners():
    assert read("Pair no.,Name\n1,Eva Diaz\n2,Liv Berg\n1,Tom Roy\n2,Sam Cho") == [
        ("", pair) for pair in PAIRS
    ]


@pytest.mark.parametrize(
    "team", ["The Players", "Players", "Partners", "A Team", "Team 1", "Dream Team", "No Name"]
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_team_named_like_a_heading_is_a_team(team, place):
    rows = ["Foxes,Eva,Tom", "Hares,Liv,Sam"]
    rows.insert(place, f"{team},Kit,Max")
    assert read("\n".join(rows))[place] == (team, ("Kit", "Max"))


@pytest.mark.parametrize("team", ["Pair", "Spieler", "Player One"])
def test_a_first_team_named_just_like_a_heading_is_asked_about(team):
    text = f"{team},Kit Marsh,Max Page\nFoxes,Eva Diaz,Tom Roy"
    with pytest.raises(Unreadable, match="could be a header or an entry"):
        read(text)
    assert read(text, header_row=0)[0] == (team, ("Kit Marsh", "Max Page"))


def test_a_person_named_like_a_heading_is_a_person():
    assert [
        players for _team, players in read("Gary Player\nJosé Ortega y Gasset\nSi\nChristopher Guest")
    ] == [
        ("Gary Player",),
        ("José Ortega y Gasset",),
        ("Si",),
        ("Christopher Guest",),
    ]


@pytest.mark.parametrize(
    ("text", "choice", "answer"),
    [
        ("Pierwszy gracz,Drugi gracz\nEva Diaz,Tom Roy\nLiv Berg,Sam Cho", "header_row", 1),
        ("Hráč,Spoluhráč\nEva Diaz,Tom Roy\nLiv Berg,Sam Cho", "header_row", 1),
        (
            "Eva,Diaz,Tom,Roy\nLiv,Berg,Sam,Cho",
            "columns",
            ["player1_first", "player1_last", "player2_first", "player2_last"],
        ),
        (
            "Player 1,Player 1,Player 2\nEva Diaz,X,Tom Roy\nLiv Berg,Y,Sam Cho",
            "columns",
            ["player1", "ignore", "player2"],
        ),
    ],
)
def test_what_cannot_be_told_names_the_choice_that_settles_it(text, choice, answer):
    with pytest.raises(Unreadable) as refusal:
        read_roster(text)
    assert refusal.value.choice == choice
    assert read(text, **{choice: answer}) == [("", pair) for pair in PAIRS]


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"columns": ["team", "team"]}, "Only one column"),
        ({"columns": ["team"]}, "No column holds players"),
        ({"columns": ["player1", "ignore", "player2"]}, "has only 2"),
        ({"header_row": 9}, "Row 9 cannot be the header"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(choices, why):
    with pytest.raises(Unreadable, match=why):
        read("Eva,Tom", **choices)


def test_commas_may_be_part_of_names():
    assert read("Diaz, Eva & Roy, Tom", separator="none") == [("", ("Diaz, Eva", "Roy, Tom"))]


def test_the_command_names_the_flag_that_it_needs_and_takes_it(tmp_path, capsys):
    path = tmp_path / "pairs.csv"
    path.write_bytes("Cup\n\nZoë,Diaz,Tom,Roy\n".encode("mac-roman"))
    with pytest.raises(CommandError, match="Give --columns"):
        call_command("roster", path)
    roles = "player1_first,player1_last,player2,"
    call_command("roster", path, f"--columns={roles}", "--encoding=macroman", "--explain")
    printed = capsys.readouterr()
    assert json.loads(printed.out) == [{"name": "Zoë Diaz & Tom", "players": ["Zoë Diaz", "Tom"]}]
    assert "Column 4: ignore (Roy)" in printed.err
    assert "Skipped row 1 “Cup”: It is a heading" in printed.err
