import pytest

from core.refusals import Refusal
from core.text import clean_name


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
