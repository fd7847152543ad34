"""Names that run against the reader's language. Here ⟦ and ⟧ stand for the invisible isolates."""

import pytest
from django.template import Context, Template
from django.utils import translation

from core.direction import apart, names_apart
from core.text import initial
from games.templatetags.titles import shown_title
from games.titles import ROUND
from tests.support.events import Night

ALIM, GUL = "ئالىم", "گۈلنار"
WORD = "سۆز"


def shown(text):
    return text.replace("\u2068", "⟦").replace("\u2069", "⟧")


@pytest.mark.parametrize(
    ("language", "name", "expected"),
    [("en", "Ann", "Ann"), ("en", ALIM, f"⟦{ALIM}⟧"), ("ug", "Ann!", "⟦Ann!⟧"), ("ug", ALIM, ALIM)],
)
def test_only_a_name_that_runs_the_other_way_is_set_apart(language, name, expected):
    with translation.override(language):
        assert shown(apart(name)) == expected


@pytest.mark.parametrize(
    ("language", "sentence", "names", "expected"),
    [
        ("en", "Ann beat “Bo”, 5 to 10.", ["Ann"], "Ann beat “Bo”, 5 to 10."),
        ("en", f"Beat {ALIM} & {GUL}, 5 to 10.", [], f"Beat ⟦{ALIM} & {GUL}⟧, 5 to 10."),
        ("en", f"{ALIM} & {GUL} won.", [ALIM, GUL], f"⟦{ALIM}⟧ & ⟦{GUL}⟧ won."),
        ("ug", f"Ann 5 {WORD}.", [], f"⟦Ann⟧ 5 {WORD}."),
        ("ug", f"Ann، Bo O'Neil {WORD}", [], f"⟦Ann⟧، ⟦Bo O'Neil⟧ {WORD}"),
        ("ug", f"«Cup 2026!» {WORD}", [], f"«⟦Cup 2026!⟧» {WORD}"),
        (
            "ug",
            f"Greedy 3 55 {WORD} Bo (2)",
            ["Greedy", "Greedy 3", "Bo (2)"],
            f"⟦Greedy 3⟧ 55 {WORD} ⟦Bo (2)⟧",
        ),
        ("ug", f"Anna {WORD}", ["Ann", ""], f"⟦Anna⟧ {WORD}"),
        ("ug", "Not translated: 5.", [], "⟦Not translated: 5.⟧"),
    ],
)
def test_names_in_a_finished_sentence(language, sentence, names, expected):
    with translation.override(language):
        assert shown(names_apart(sentence, names)) == expected


def test_the_filters_leave_users_text_as_text():
    page = Template("{{ name|apart }} {{ name|names_apart }}").render(Context({"name": f"<b>{ALIM}"}))
    assert shown(page) == f"⟦&lt;b&gt;{ALIM}⟧ &lt;b&gt;⟦{ALIM}⟧"


def test_a_tables_title_keeps_its_events_name_whole():
    with translation.override("ug"):
        expected = translation.gettext(ROUND) % {"event": "⟦Cup: 2026!⟧", "round": 2}
        assert shown(shown_title("Cup: 2026!: round 2")) == expected


def test_an_uyghur_initial_has_its_vowel():
    assert [initial(name) for name in (ALIM, GUL, "ann", "")] == ["ئا", "گ", "A", ""]


def test_pages_and_chat_text_have_the_marks_and_the_api_and_exports_have_none(
    api, make_user, run_jobs, client
):
    director = make_user("ann")
    night = Night(api(director), run_jobs).open("swiss", 1, name=GUL, tiebreaks=["average_margin"])
    night.enter(ALIM, GUL)
    night.draw(1)
    night.finish_round()
    client.force_login(director)

    def read(route, start=""):
        answer = client.get(f"{start}/tournaments/{night.id}/{route}")
        assert answer.status_code == 200
        return shown(answer.getvalue().decode())

    assert f"<title>⟦{GUL}⟧ · " in read("")
    assert f"Entered ⟦{ALIM} & {GUL}⟧.".replace("&", "&amp;") in read("log/")
    assert "<bdi>-190</bdi>" in read("standings/?language=ug")
    title, *_, last, link = read("standings.txt").splitlines()
    assert title.startswith(f"\N{LEFT-TO-RIGHT MARK}⟦{GUL}⟧ · ")
    assert last == f"\N{LEFT-TO-RIGHT MARK}2) ⟦{ALIM} & {GUL}⟧, 0 points"
    assert link.isascii()
    assert "\N{RIGHT-TO-LEFT MARK}1) ⟦A0 & B0⟧" in read("standings.txt?language=ug")
    for language in ("en", "ug"):
        assert "⟦" not in read(f"export/standings.csv?language={language}")
        for route in ("standings/", "matches/", "entries/"):
            assert "⟦" not in read(f"{route}?language={language}", "/api/v1").replace("\\u2068", "⟦")
