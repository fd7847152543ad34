"""What Django, allauth and the REST framework can say to a user here is translated, by them or in our catalogs."""

import gettext
from functools import cache
from pathlib import Path

import allauth
import django
import pytest
import rest_framework
from allauth.account import forms as allauth_forms
from django.urls import get_resolver
from django.utils import translation
from django.utils.functional import Promise
from rest_framework import exceptions, serializers
from rest_framework.pagination import PageNumberPagination

from deploy import library_texts
from tests.translations import catalogs, sources

DJANGO, ALLAUTH, REST = (Path(library.__file__).parent for library in (django, allauth, rest_framework))
# Any text of these may be shown.
WHOLE_FILES = [
    *(DJANGO / f"{name}.py" for name in ("forms/fields", "forms/models", "forms/widgets", "core/validators")),
    *(DJANGO / f"utils/{name}.py" for name in ("dates", "timesince")),
    *(DJANGO / f"contrib/auth/{name}.py" for name in ("password_validation", "validators")),
    DJANGO / "contrib/humanize/templatetags/humanize.py",
    DJANGO / "template/defaultfilters.py",
    *(ALLAUTH / f"templates/account/messages/{name}.txt" for name in ("logged_out", "password_changed")),
]
API_ERRORS = (
    *(exceptions.ParseError, exceptions.NotAuthenticated, exceptions.PermissionDenied),
    *(exceptions.NotFound, exceptions.MethodNotAllowed, exceptions.UnsupportedMediaType),
)
# JSON has no dates, only text.
NEVER_SAID = {"Expected a datetime but got a date.", "Expected a date but got a datetime."}


def texts_in(path):
    return {(text, context) for text, _notes, context in sources.marked_in(path, path.read_text("utf-8"))}


@cache
def our_texts():
    return {(message.id, message.context) for message in catalogs.entries(sources.marked_texts("django"))}


def untranslated(texts):
    """Those that some language lacks, and that are not ours. `test_catalogs` sees to ours."""
    missing = set()
    for text, context in set(texts) - our_texts():
        key = text if isinstance(text, str) else (text[0], 0)
        if context:
            key = f"{context}\x04{key}" if isinstance(key, str) else (f"{context}\x04{key[0]}", 0)
        if not all(translation.trans_real.translation(code)._catalog.get(key) for code in ("es", "ug")):
            missing.add(text)
    return missing


def plain(messages):
    return [(str(message), None) for message in messages if isinstance(message, Promise)]


def subclasses(base):
    return {base}.union(*map(subclasses, base.__subclasses__()))


def messages_of(field):
    if field.read_only:
        return []
    inner = [*getattr(field, "fields", {}).values(), *filter(None, [getattr(field, "child", None)])]
    return [*field.error_messages.values(), *(message for one in inner for message in messages_of(one))]


def test_forms_dates_and_passwords():
    assert untranslated(text for path in WHOLE_FILES for text in texts_in(path)) == set()


def test_every_field_and_error_of_the_api():
    assert get_resolver().url_patterns  # which imports every serializer
    shapes = [
        one for one in subclasses(serializers.Serializer) if one.__module__.split(".")[0] in sources.APPS
    ]
    whole = [
        one for one in shapes if hasattr(one, "Meta") or not issubclass(one, serializers.ModelSerializer)
    ]
    messages = [message for shape in whole for message in messages_of(shape())]
    messages += [error.default_detail for error in API_ERRORS]
    messages.append(PageNumberPagination.invalid_page_message)
    assert len(set(plain(messages))) > 30
    assert untranslated(plain(messages)) - NEVER_SAID == set()


def test_the_forms_for_signing_in(make_user, rf):
    user = make_user("ann")
    forms = [
        allauth_forms.LoginForm(request=rf.get("/")),
        allauth_forms.SignupForm(),
        allauth_forms.ResetPasswordForm(),
        allauth_forms.ChangePasswordForm(user=user),
        allauth_forms.ResetPasswordKeyForm(user=user),
    ]
    fields = [field for form in forms for field in form.fields.values()]
    words = [word for field in fields for word in (field.label, field.widget.attrs.get("placeholder"))]
    assert untranslated((str(word), None) for word in words if word) == set()


@pytest.mark.parametrize(
    ("texts", "folder"), [(library_texts.ALLAUTH, ALLAUTH), (library_texts.REST_FRAMEWORK, REST)]
)
def test_the_libraries_still_spell_them_so(texts, folder):
    spanish = folder / "locale" / "es" / "LC_MESSAGES" / "django.mo"
    with spanish.open("rb") as file:
        known = set(gettext.GNUTranslations(file)._catalog)
    # The framework has yet to translate its newest texts.
    source = (REST / "fields.py").read_text("utf-8")
    assert [text for text in texts if text not in known and text not in source] == []
