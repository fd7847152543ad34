"""A file in an old encoding is read in the right one, or refused with the likeliest."""

import random

import pytest

from tournaments.roster import Choices, Unreadable, read_roster

WESTERN = ["windows-1252", "mac-roman", "cp850"]
CENTRAL = ["windows-1250", "iso-8859-2"]
NAMES = {
    "French": (
        WESTERN,
        "Hélène François Gaëlle Benoît Michèle Émile Noël Thérèse Jérôme Loïc Lefèvre Céline",
    ),
    "Spanish": (WESTERN, "Ángel Núñez Sofía Andrés Ibáñez Ramón Jesús Lucía Martínez Begoña Óscar Hernández"),
    "German": (WESTERN, "Jürgen Schäfer Günther Weiß Köhler Müller Jörg Bärbel Strauß Özil Rüdiger Schröder"),
    "Portuguese": (
        WESTERN,
        "João Gonçalves Conceição Antônio Inês Simões Luís Araújo Sebastião Mário Magalhães",
    ),
    "Nordic": (WESTERN[:2], "Søren Åsa Bjørn Sjöberg Kjær Jørgen Håkon Mäkinen Lindström Østergaard Pål"),
    "Polish": (
        CENTRAL,
        "Małgorzata Wiśniewski Kamiński Józef Bożena Stanisław Jędrzej Zając Łukasz Woźniak Śliwa",
    ),
    "Czech": (CENTRAL, "Jiří Dvořák Novák Šárka Černý Kučera Zdeněk Růžička Tomáš Lukáš Němec Veselý"),
    "Hungarian": (CENTRAL[:1], "László Erdős Szűcs Győző Kovács Tóth Gergő Balázs Lőrinc Németh Ildikó"),
    "Croatian": (CENTRAL, "Petrović Kovačić Željko Đurđa Šimić Babić Miloš Jurić Dražen Knežević"),
    "Turkish": (["windows-1254"], "Yılmaz Şahin Ayşe Çelik Doğan Öztürk İbrahim Gül Aydın Barış Çağla"),
    "Russian": (
        ["windows-1251", "koi8-r"],
        "Дмитрий Ольга Иванов Сергей Наталья Кузнецова Юрий Пётр Анна Смирнов",
    ),
    "Greek": (["windows-1253"], "Γιώργος Μαρία Νίκος Ελένη Παπαδόπουλος Δημήτρης Σοφία Κώστας Άννα"),
}


def outcomes(language, size, tries):
    """How many lists of `size` names were read right, refused, and misread."""
    encodings, names = NAMES[language]
    chance = random.Random(1)
    right = refused = 0
    for _try in range(tries):
        chosen = chance.sample(names.split(), size)
        try:
            roster = read_roster("\r\n".join(["Name", *chosen]).encode(chance.choice(encodings)))
            right += [entry.name for entry in roster.entries] == chosen
        except Unreadable:
            refused += 1
    return right, refused, tries - right - refused


@pytest.mark.parametrize("language", NAMES)
def test_a_few_names_tell_the_encoding(language):
    assert outcomes(language, size=6, tries=8) == (8, 0, 0)


@pytest.mark.parametrize(
    "name", ["O’Neil", "Zoë", "René", "Niccolò", "Ann\xa0Lee", "“Doc” Ray", "Siân", "Søren"]
)
def test_one_sign_in_a_western_file_stays_western(name):
    assert read_roster(f"Name,Fee\n{name},£5".encode("cp1252")).encoding == "windows-1252"


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp932", "山田太郎"), ("gb18030", "王小明"), ("cp949", "김민준")]
)
def test_an_encoding_that_cannot_be_told_can_be_chosen(encoding, name):
    data = f"Name\n{name}".encode(encoding)
    with pytest.raises(Unreadable) as refusal:
        read_roster(data)
    assert refusal.value.choice == "encoding"
    assert read_roster(data, choices=Choices(encoding=encoding)).entries[0].name == name


def test_a_chosen_encoding_that_does_not_fit_is_refused():
    with pytest.raises(Unreadable, match="not in utf-8: byte 3"):
        read_roster("Zoë".encode("cp1252"), choices=Choices(encoding="utf-8"))
