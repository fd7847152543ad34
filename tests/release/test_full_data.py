"""The second promise at full width: every format, table, bot and pending job that a release can leave."""

import zipfile

import pytest

from tests.release.stored import FULL_SETS, facts_of
from tests.release.whole import check_whole, differences
from tests.support.cluster import require_servers, running_cluster
from tests.support.server import Site
from tests.support.small_bots import require_sandbox

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(params=FULL_SETS, ids=lambda path: path.name)
def release(request):
    require_sandbox()
    return request.param


@pytest.mark.server
@pytest.mark.slow
def test_the_data_folder_opens_whole_and_plays_on(release, tmp_path):
    site = Site(tmp_path)
    with zipfile.ZipFile(release / "data-folder.zip") as archive:
        archive.extractall(site.data)
    try:
        check_whole(site.start(), release)
    finally:
        site.stop()


@pytest.mark.cluster
@pytest.mark.slow
def test_the_backup_opens_whole_and_plays_on_in_a_cluster(release):
    require_servers()
    with running_cluster(1, release / "backup.zip", SECRET_KEY=facts_of(release)["secret_key"]) as cluster:
        check_whole(cluster, release)


def test_a_changed_answer_would_be_noticed_and_an_added_key_would_not():
    recorded = {"rows": [{"points": 1, "note": None}]}
    assert list(differences(recorded, {"rows": [{"points": 1, "note": None, "stage": 1}]})) == []
    assert list(differences(recorded, {"rows": [{"points": 2}]})) == [
        ".rows[0].points: 1 became 2",
        ".rows[0].note is gone",
    ]
    assert len(list(differences(recorded, {"rows": recorded["rows"] * 2}))) == 1
