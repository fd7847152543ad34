"""One player in Uyghur and one in English, at one table."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from core.direction import apart
from engine.words import card_name
from tests.support.browser import assert_accessible
from tests.support.server import wait_for
from tests.support.table_page import TablePage
from tests.translations.wording import said, said_by_script

ARABIC_LETTER = re.compile("[\u0620-\u06ff]")
NAMES = {"Ann", "Gul", "Greedy", "Pushtable"}


def english_words(page):
    return set(re.findall("[A-Za-z]{3,}", page.locator("main").inner_text())) - NAMES


@pytest.mark.slow
def test_a_table_in_uyghur_and_english_plays_to_its_scorecard(site, new_page):
    ann = new_page(reduced_motion="reduce", locale="en-GB")
    gul = new_page(phone=True, reduced_motion="reduce", locale="en-GB")
    ann.goto(f"{site.url}/tables/new/")
    ann.fill("[name=name]", "Ann")
    ann.get_by_text("Clock and house rules").click()
    for deal in "1234":
        ann.uncheck(f"[name=deals][value='{deal}']")
    ann.get_by_role("button", name="Make the table").click()

    gul.goto(ann.input_value("#invite"))
    gul.locator(".site-header .language-link").click()
    assert_accessible(gul)
    gul.click("button[lang=ug]")
    expect(gul.locator("html")).to_have_attribute("dir", "rtl")
    gul.fill("[name=name]", "Gul")
    gul.get_by_role("button", name=said("ug", "Join"), exact=True).click()
    expect(ann.locator(".chair.taken")).to_have_count(2)
    ann.click("button[name=act][value=bots]")
    for page in (ann, gul):
        expect(page.locator(".hand-card").first).to_be_visible()
    tables = {table.state["seat"]: table for table in (TablePage(ann), TablePage(gul))}
    table_id = TablePage(ann).state["id"]
    site.python(f"from games.models import Table; Table.objects.filter(pk={table_id}).update(pace=0.001)")
    expect(gul.locator("[data-control=take]")).to_contain_text(said("ug", "Take"))
    expect(gul.locator(".table-bar .language-link")).to_be_visible()

    def turn_of_a_person():
        state = tables[min(tables)].state
        return (state["status"] == "finished" or state["view"]["turn"] in tables) and state

    heard = False
    while (state := wait_for(turn_of_a_person))["status"] != "finished":
        table = tables[state["view"]["turn"]]
        if heard:
            table.step()
            continue
        table.take_and_discard()
        for page, language in ((ann, "en"), (gul, "ug")):
            with translation.override(language):
                card = card_name(state["view"]["upcard"])
                name = apart(state["seats"][state["view"]["turn"]]["name"])
            line = said(language, "%(seat)s takes the %(card)s.", seat=name, card=card)
            expect(page.locator("#table-commentary")).to_contain_text(line)
        heard = True

    for page in (ann, gul):
        expect(page.locator("[data-scored]")).to_be_visible()
    totals = TablePage(ann).state["scorecard"]["totals"]
    for page, language in ((ann, "en"), (gul, "ug")):
        expect(page.locator("#table-score")).to_contain_text(said_by_script(language, "Total"))
        shown = page.locator("#table-score .score-sheet tfoot td").all_inner_texts()
        assert sorted(map(int, shown)) == sorted(totals)
    assert english_words(gul) == set()
    assert not ARABIC_LETTER.search(ann.locator("main").inner_text())
    assert_accessible(gul)
