"""Looks translations up, so that no test depends on their wording."""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation


@cache
def _scripts_catalog(language):
    return DjangoTranslation(language, domain="djangojs", localedirs=[])


def said(language, text, **words):
    """What the server says. It must differ from the English, or a test would pass with no translation."""
    with translation.override(language):
        translated = translation.gettext(text)
    assert translated != text or language == settings.LANGUAGE_CODE
    return translated % words


def said_by_script(language, text):
    """As `said`, for what a page's scripts say."""
    translated = _scripts_catalog(language).gettext(text)
    assert translated != text or language == settings.LANGUAGE_CODE
    return translated
