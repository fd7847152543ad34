import pytest

from tests.support.events import Night


@pytest.fixture
def director(make_user):
    return make_user("director")


@pytest.fixture
def night(api, director, run_jobs):
    return Night(api(director), run_jobs)
