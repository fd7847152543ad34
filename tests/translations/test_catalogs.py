"""Every text has a whole translation in every language, and the compiled files are current."""

import gettext
import io
from functools import cache
from pathlib import Path

import pytest
from babel.messages import Catalog, Message
from django.conf import settings

from tests.translations import catalogs, checks, sources

TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
marked_texts = cache(sources.marked_texts)


def keys(catalog):
    return {(message.id, message.context) for message in catalogs.entries(catalog)}


def loaded(compiled):
    return gettext.GNUTranslations(io.BytesIO(compiled))._catalog


@pytest.mark.parametrize("domain", sources.DOMAINS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalog_is_whole_and_compiled(language, domain):
    known = catalogs.read(language, domain)
    current = catalogs.updated(language, marked_texts(domain), known)
    assert checks.faults(current) == []
    assert keys(known) == keys(current), "Run `make messages`."
    shipped = catalogs.po_path(language, domain).with_suffix(".mo").read_bytes()
    assert loaded(shipped) == loaded(catalogs.compiled(current)), "Run `make messages`."


@pytest.mark.parametrize("domain", sources.DOMAINS)
def test_uyghur_is_written_in_its_own_letters(domain):
    # Arabic and Persian keyboards give these look-alikes, which join differently and defeat a search.
    foreign = set("\u0647\u06cc\u06a9\u0629")
    for message in catalogs.entries(catalogs.read("ug", domain)):
        assert not foreign & set("".join(checks.forms(message.string))), message.id


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Take", "", "is missing"),
        ("%(name)s pushed", "%(nombre)s empujó", "differs in %(nombre)s, %(name)s"),
        ("%(name)s pushed", "%(name) empujó", "differs in a lone %, %(name)s"),
        ("Deal %(deal)d", "Reparto %(deal)s", "differs in %(deal)s, %(deal)d"),
        ("%(share)s%% won", "%(share)s% ganadas", "differs in a lone %"),
        ("%s of %d", "%d de %s", "differs in %d %s, %s %d"),
        ("Hello, {name}", "Hola", "differs in {name}"),
        ('<a href="%(url)s">Rules</a>', '<a href="%(url)s">Reglas', "differs in </a>"),
        ("ace|two", "as, dos", "differs in |"),
        ("Press Take", 'Pulsa "Tomar"', "has a straight double quote: use « »"),
        (("One card", "%(n)s cards"), ("Una carta", ""), "is missing"),
        (("One card", "%(n)s cards"), ("Una carta", "Cartas"), "differs in %(n)s"),
        (("One card", "%(n)s cards"), ("%(n)s carta", "%(n)s cartas"), None),
        ("%(rank)s of %(suit)s", "%(suit)s %(rank)s", None),
    ],
)
def test_a_broken_translation_is_named(english, translated, fault):
    assert checks.fault_of(Message(english, translated)) == fault


def test_a_new_text_is_missing_and_a_changed_plural_is_fuzzy():
    known = Catalog(locale="ug")
    known.add(("card", "cards"), ("قارتا", "قارتا"))
    marked = Catalog()
    marked.add(("card", "playing cards"))
    marked.add("Push")
    faults = checks.faults(catalogs.updated("ug", marked, known))
    assert faults == ["'card' is marked fuzzy", "'Push' is missing"]


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        ("games/words.py", 'label = gettext_lazy("Take")', "Take"),
        ("games/static/take.js", 'class A { #b = `${gettext("Take")}!`; }', "Take"),
        ("games/templates/take.html", '<p>\n    {% translate "Take" %}\n  </p>', "Take"),
        ("games/templates/take.html", '{% include "a.html" with label=_("Take") %}', "Take"),
        (
            "games/templates/take.txt",
            "{% blocktranslate trimmed count n=n %}\n A card\n{% plural %}{{ n }} cards{% endblocktranslate %}",
            ("A card", "%(n)s cards"),
        ),
    ],
)
def test_each_way_of_marking_a_text_is_found(name, source, text):
    assert [found[0] for found in sources.marked_in(Path(name), source)] == [text]
