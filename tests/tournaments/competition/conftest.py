import pytest

from tests.support.competition import Contest


@pytest.fixture
def contest(api, make_user, director, run_jobs, monkeypatch):
    """A competition whose "uploads" are built-in bots, so that no test of its rules pays for a sandbox."""
    return Contest(api, make_user, director, run_jobs).without_sandboxes(monkeypatch)
