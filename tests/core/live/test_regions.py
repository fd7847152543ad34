"""How often a region is drawn, and what it can see."""

import json
import secrets

import pytest
from django.core.cache import cache
from django.utils import translation

from core.live import Personal, Shared, Subject, publish

TEMPLATES = {
    "number.html": '<p id="n" data-live>{{ half|floatformat }} {{ page }} {{ user }} {{ request.GET.q }}</p>',
    "text.html": '<div id="t" data-live>{{ text }}</div>',
}


class Board(Subject):
    @classmethod
    def topic_of(cls, id):
        return f"board.{id}"


@pytest.fixture(autouse=True)
def templates(settings):
    loaders = [("django.template.loaders.locmem.Loader", TEMPLATES)]
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "APP_DIRS": False, "OPTIONS": {**engine["OPTIONS"], "loaders": loaders}}]
    cache.clear()


def test_a_shared_region_is_drawn_once_for_each_change_language_and_variant(transactional_db):
    draws = []

    def context(board, page):
        draws.append(page)
        return {"half": len(draws) + 0.5}

    def read(language="en", page=1, board=1):
        with translation.override(language):
            return Shared("number.html", context, page=page).draw(Board(board, []), language).html

    publish("board.1")
    publish("board.2")
    assert read() == read() == '<p id="n" data-live>1.5 1 AnonymousUser </p>'
    assert ">2,5 1 " in read("es")
    assert ">3.5 2 " in read(page=2)
    assert ">4.5 1 " in read(board=2)
    assert ">1.5 1 " in read()
    publish("board.1")
    assert ">5.5 1 " in read()
    assert len(draws) == 5


def test_a_personal_region_follows_its_language_and_takes_only_plain_values(db, make_user):
    board = Board(1, [])
    for language, shown in [("en", ">0.5 "), ("es", ">0,5 ")]:
        with translation.override(language):
            assert shown in Personal("number.html", half=0.5).draw(board, language).html
    with pytest.raises(TypeError, match="not JSON serializable"):
        Personal("text.html", text=make_user("ann")).draw(board, "en")


@pytest.mark.parametrize(
    ("text", "plain", "packed"),
    [("short", "html", "html"), ("x" * 9000, "html", "gzip"), ("x" * 200_000, None, "gzip")],
    ids=["small", "middling", "large"],
)
def test_a_region_is_packed_if_that_helps_and_fetched_if_it_is_too_large(db, text, plain, packed):
    drawing = Personal("text.html", text=text).draw(Board(1, []), "en")
    for message, content in [(drawing.plain_message, plain), (drawing.packed_message, packed)]:
        assert set(json.loads(message)) == {"type", "id", "digest", content} - {None}


def test_no_message_passes_the_limit_even_if_it_will_not_pack(db):
    drawing = Personal("text.html", text=secrets.token_hex(100_000)).draw(Board(1, []), "en")
    assert set(json.loads(drawing.packed_message)) == {"type", "id", "digest"}
