import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from core.text import clean_name, searchable, spellings, tidy, visible


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann \t\n Lee ", "Ann Lee"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("\u202eAnn\0", "Ann"),
        ("می\u200cنا", "می\u200cنا"),
        ("007", "007"),
    ],
)
def test_names_are_tidied(typed, kept):
    assert clean_name(typed, 10) == kept


@pytest.mark.parametrize(("typed", "reason"), [(" \u200b ", "empty"), ("x" * 11, "at most 10")])
def test_names_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        clean_name(typed, 10)


UNSEEN = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u200c\u200d\u200e\u200f\u2060\u2063\u206a\u2800\u3164"
    "\ufe00\ufe0e\ufe0f\uffa0\ufff9\U0001d159\U0001d173\U000e0001\U000e0041\U000e007f\U000e0100"
)


def test_an_invisible_character_is_no_name_and_makes_no_new_one():
    for unseen in [*UNSEEN, UNSEEN]:
        with pytest.raises(Refusal, match="empty"):
            clean_name(unseen, 40)
        assert clean_name(f"{unseen}Ann{unseen} Lee{unseen}", 40) == "Ann Lee", ascii(unseen)


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "ه\u200d.ش",
        "ශ්\u200dරී",
        "র\u200d্যাব",
        "അവന്\u200d",
        "葛\U000e0100城",
        "👨\u200d👩\u200d👧",
        "👩🏽\u200d🚀",
        "🏳\ufe0f\u200d🌈",
        "🏃\u200d♀\ufe0f",
        "♠\ufe0f ⚽\ufe0f 1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
    ids=ascii,
)
def test_joiners_and_selectors_that_show_are_kept(name):
    assert clean_name(name, 40) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("A\u200dn\u200cn", "Ann"),
        ("علی\u200c", "علی"),
        ("علی\u200c\u200cرضا", "علی\u200cرضا"),
        ("رضا\u200cپور", "رضاپور"),
        ("😀\u200d", "😀"),
        ("😀\ufe0f", "😀"),
        ("7\ufe0f", "7"),
        ("🏴\U000e0061\U000e007f", "🏴"),
        ("Zoe\u034f\u0308", "Zoë"),
    ],
    ids=ascii,
)
def test_those_that_do_nothing_are_dropped(typed, kept):
    assert clean_name(typed, 40) == kept


@given(st.text(UNSEEN + "Aیر्क😀♠ \u0301", max_size=8))
def test_a_cleaned_name_stays_as_it_is(text):
    assert visible(visible(text)) == visible(text)


def test_a_name_is_looked_up_as_typed_before_it_is_cleaned():
    assert spellings(" Ann\u2060") == ["Ann\u2060", "Ann"]
    assert searchable("علی\u200cرضا") == searchable("علیرضا")


def test_a_pile_of_marks_is_never_normalised(monkeypatch):
    lengths = []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or text)
    pile = "a" + "\u0301\u0316" * 30_000
    with pytest.raises(Refusal, match="at most 40"):
        clean_name(pile, 40)
    assert lengths == []
    tidy(pile)
    searchable(pile.replace("\u0316", "\u0316\u2060"))
    visible(pile.replace("\u0316", "\u0316\0"))
    assert lengths[0] == lengths[-1] == 31
