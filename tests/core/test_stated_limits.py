"""Every serializer and form states a limit for each of its texts and lists."""

import importlib

from django import forms
from django.conf import settings
from drf_spectacular.generators import SchemaGenerator
from rest_framework import serializers

from core.api.schema import SchemaWithErrors
from core.api.serializers import Shape, SizesFirst
from core.body_limit import MOST_BYTES
from tests.support.server import ROOT
from tournaments.roster.limits import FILE_BYTES, KEPT_LENGTH

APPS = ("accounts", "bots", "core", "deploy", "games", "tournaments")


def unlimited(field, path):
    """The paths of the texts and lists in a serializer or form that have no limit."""
    if isinstance(field, serializers.Serializer):
        if not isinstance(field, SizesFirst):
            yield f"{path} is not a Shape or a ModelShape"
        for name, inner in field.fields.items():
            if not inner.read_only:
                yield from unlimited(inner, f"{path}.{name}")
    lists = serializers.ListField | serializers.ListSerializer
    if isinstance(field, lists | serializers.CharField | forms.CharField) and field.max_length is None:
        yield path
    if isinstance(field, lists | serializers.DictField):
        yield from unlimited(field.child, f"{path}[]")


def descendants(base):
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def test_every_serializer_that_reads_a_request_limits_its_texts_and_lists(db, monkeypatch):
    read = {}
    resolve = SchemaWithErrors.resolve_serializer

    def note(schema, serializer, direction, *more, **options):
        if direction == "request":
            read[type(serializer).__name__] = type(serializer)()
        return resolve(schema, serializer, direction, *more, **options)

    monkeypatch.setattr(SchemaWithErrors, "resolve_serializer", note)
    SchemaGenerator().get_schema(public=True)
    read |= {one.__name__: one() for one in descendants(Shape) if "Filter" in one.__name__}
    assert {"NewTableSerializer", "MoveSerializer", "ResultSerializer", "ClubSerializer"} <= set(read)
    assert [path for name, one in read.items() for path in unlimited(one, name)] == []


def test_every_form_limits_its_texts():
    for path in (path for app in APPS for path in ROOT.glob(f"{app}/**/*.py")):
        if "forms" in path.read_text(encoding="utf-8"):
            importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    own = [form for form in descendants(forms.BaseForm) if form.__module__.partition(".")[0] in APPS]
    assert {"ClubForm", "TableForm", "ImportForm", "UploadForm"} <= {form.__name__ for form in own}
    fields = {
        f"{form.__name__}.{name}": field
        for form in own
        for name, field in getattr(form, "base_fields", {}).items()  # a mixin has none
        if not type(field).__module__.startswith("allauth")  # held by the limit that all forms share
    }
    assert [path for name, field in fields.items() for path in unlimited(field, name)] == []
    for name, field in fields.items():
        if isinstance(field, forms.FileField):
            assert field.widget.attrs.get("data-most-bytes", MOST_BYTES) < MOST_BYTES, name
    assert settings.LONG_FORM_FIELDS == {"text": FILE_BYTES, "kept": KEPT_LENGTH}


def test_the_walk_finds_what_has_no_limit():
    class Careless(serializers.Serializer):
        words = serializers.ListField(child=serializers.CharField())

    assert list(unlimited(Careless(), "C")) == ["C is not a Shape or a ModelShape", "C.words", "C.words[]"]
