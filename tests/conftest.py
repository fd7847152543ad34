import random
from datetime import timedelta

import pytest
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

pytest_plugins = [
    "tests.support.server",
    "tests.support.browser",
    "tests.support.phones",
    "tests.support.jobs",
    "tests.support.small_bots",
    "tests.support.any_bots",
    "tests.support.cluster",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if {"site", "start_site"} & set(item.fixturenames):
            item.add_marker(pytest.mark.server)
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.database)


@pytest.fixture(autouse=True)
def _forget_tables():
    """The next test's database will give the same ids to other tables."""
    from games.tables import store

    yield
    store.forget_all()


@pytest.fixture(autouse=True)
def _seeded_decks(request, monkeypatch):
    """Now and then someone goes out on their first turn. A test in this process gets the same cards at every run."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr("games.tables.store.new_secret", lambda: chance.randbytes(32).hex())


@pytest.fixture(autouse=True)
def _forget_language():
    """A request leaves its language active on the thread that sent it."""
    yield
    translation.deactivate()


@pytest.fixture
def steady_site_time(db, monkeypatch):
    """For counting queries: the site's time is read again every few seconds, which a slow machine would see."""
    from core import uptime

    monkeypatch.setattr(uptime, "LONGEST_GAP", timedelta(days=1))
    monkeypatch.setattr(uptime, "_known", uptime.Beat(timezone.now(), 0))


@pytest.fixture
def make_user(db, django_user_model):
    def make(name, **fields):
        return django_user_model.objects.create_user(name, password="a long password", **fields)

    return make


@pytest.fixture
def api(db):
    """Makes an API client, signed in with a real token if given a user."""
    from accounts.models import ApiToken

    def client_for(user=None):
        client = APIClient()
        if user is not None:
            client.credentials(HTTP_AUTHORIZATION=f"Token {ApiToken.issue(user, 'test')}")
        return client

    return client_for
