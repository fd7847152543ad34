"""Two people have one form open."""

import ast
import importlib
import re
from pathlib import Path

import pytest
from django import forms

from accounts.models import Club
from core.editing import EditForm
from tests.support.events import Night
from tests.support.forms import form_in

APPS = ("core", "accounts", "games", "bots", "tournaments", "deploy")
ROOT = Path(__file__).parents[2]
EXCUSED = {
    "CardForm": "A card is one whole, and carries its match's version.",
    "UploadForm": "It makes a new version, and its name comes from the address.",
}


def forms_that_show_stored_values(source, names):
    """The model forms that `source` defines, and the forms that it gives an `instance` or `initial`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef):
            found = names.get(node.name)
            fills_itself = re.search(r"self\.initial|__init__\(.*initial=", ast.unparse(node))
            shows = fills_itself or (isinstance(found, type) and issubclass(found, forms.BaseModelForm))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            found = names.get(node.func.id)
            shows = any(keyword.arg in ("instance", "initial") for keyword in node.keywords)
        else:
            continue
        if shows and isinstance(found, type) and issubclass(found, forms.BaseForm):
            yield found


def test_every_form_that_shows_stored_values_is_an_edit_form():
    found = set()
    for path in (path for app in APPS for path in (ROOT / app).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "Form" in source and "migrations" not in path.parts:
            module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            found.update(forms_that_show_stored_values(source, vars(module)))
    assert {"ClubForm", "ProfileForm", "SettingsForm", "EntryChangeForm"} <= {form.__name__ for form in found}
    without = {form.__name__ for form in found if not issubclass(form, EditForm)} - set(EXCUSED)
    assert not without, "Put core.editing.EditForm first among the bases of these."


@pytest.fixture
def night(api, make_user, run_jobs, client):
    director = make_user("director")
    client.force_login(director)
    return Night(api(director), run_jobs).open("swiss", 3)


def two_tabs(client, address, field):
    page = client.get(address).text
    return form_in(page, field), form_in(page, field)


@pytest.mark.parametrize(
    ("address", "first", "second"),
    [
        ("/tournaments/{event}/settings/", {"rounds": ["5"]}, {"name": ["Cup"]}),
        ("/tournaments/{event}/settings/", {"deals": ["1", "2"]}, {"registration_open": ["on"]}),
        (
            "/tournaments/{event}/settings/",
            {"starts_at": ["2030-01-02T19:30"]},
            {"tiebreak1": ["average_points"]},
        ),
        ("/tournaments/{event}/entries/{entry}/", {"player1": ["Cy"]}, {"name": ["Aces"]}),
        ("/clubs/{club}/settings/", {"is_public": []}, {"about": ["Mondays\nat seven"]}),
        ("/clubs/{club}/settings/", {"about": ["Mondays\nat seven"]}, {"name": ["Hall"]}),
        ("/account/", {"email": ["d@example.com"]}, {"display_name": ["Di"]}),
    ],
)
def test_both_changes_hold(night, client, address, first, second):
    address = address.format(event=night.id, entry=night.entries[0], club=night.club)
    field = next(iter(first))
    for tab, change in zip(two_tabs(client, address, field), (first, second), strict=True):
        assert client.post(address, {**tab, **change}).status_code == 302
    now = form_in(client.get(address).text, f"seen-{field}")
    assert {name: now.get(name, []) for name in first | second} == first | second


def test_two_changes_to_one_field_are_a_warning_and_saving_again_decides(night, client):
    address = f"/clubs/{night.club}/settings/"
    first, second = two_tabs(client, address, "about")
    client.post(address, {**first, "name": "Hall", "time_zone": "Europe/Paris"})
    page = client.post(address, {**second, "name": "Pub", "about": "Mondays"}).text
    assert "Someone else has changed this to “Hall”" in page
    assert Club.objects.values_list("name", "about").get() == ("Hall", "")
    client.post(address, form_in(page, "about"))
    assert Club.objects.values_list("name", "about", "time_zone").get() == ("Pub", "Mondays", "Europe/Paris")


def test_a_setting_that_play_has_fixed_meanwhile_is_not_silently_dropped(night, client):
    address = f"/tournaments/{night.id}/settings/"
    before, _ = two_tabs(client, address, "rounds")
    night.draw(1)
    during, _ = two_tabs(client, address, "rounds")
    assert "can no longer be changed" in client.post(address, {**before, "format": "round_robin"}).text
    night.do("delete", "rounds/1/")
    assert client.post(address, {**during, "name": "Cup"}).status_code == 302
    assert [night.do("get", "")[key] for key in ("name", "format", "rules")] == ["Cup", "swiss", {}]


def test_two_directors_seed_at_once(night, client):
    address = f"/tournaments/{night.id}/entries/"
    ids = [*night.entries, night.enter("Y", "Z")]
    tab, _ = two_tabs(client, address, f"seed{ids[0]}")
    client.post(f"{address}seeding/", {**tab, f"seed{ids[1]}": 1})
    client.post(f"{address}seeding/", {**tab, f"seed{ids[3]}": 3})
    assert "someone else" in client.post(f"{address}seeding/", {**tab, f"seed{ids[0]}": 4}, follow=True).text
    assert [entry["id"] for entry in night.do("get", "entries/")["results"]] == [ids[n] for n in (1, 0, 3, 2)]
