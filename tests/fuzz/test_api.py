"""schemathesis, against a real server that holds the first release's data, so that small ids find something."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz.mutations import EFFORT
from tests.release import surface
from tests.release.stored import RELEASES, facts_of

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
SETTINGS = """
[parameters]
"path.id" = 1
"path.club_id" = 1
"path.entry_id" = 1
"path.number" = 1
"""


@pytest.mark.slow
def test_no_500_and_no_mismatch(start_site, tmp_path):
    site = start_site(restore=RELEASES[0] / "backup.zip")
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    phases = "fuzzing" if EFFORT == 1 else "coverage,fuzzing"  # coverage takes minutes
    options = (
        f"--checks {CHECKS} --phases {phases} --max-examples {6 * EFFORT} --seed 1 --generation-database none"
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{site.url}/api/v1/schema/",
        *options.split(),
    ]
    command += [
        "--header",
        f"Authorization: Token {facts_of(RELEASES[0])['token']}",
        "--suppress-health-check",
        "all",
    ]
    # Deleting goes last, or there would be nothing left for the rest to find.
    for methods in ("--exclude-method", "--include-method"):
        environment = {**os.environ, "NO_PROXY": "127.0.0.1"}
        done = subprocess.run(
            [*command, methods, "DELETE"], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-6000:]
    assert "Traceback" not in site.log, site.log


def test_every_route_answers_every_method_and_refuses_in_the_one_shape(api, make_user):
    client = api(make_user("ann"))
    for route in [*surface.schema()["paths"], "/api/v1/schema/", "/api/v1/nowhere/"]:
        for method in ("OPTIONS", "TRACE", "GET", "PUT", "POST", "PATCH", "DELETE"):
            answer = client.generic(method, re.sub("{.*?}", "1", route), "[]", "application/json")
            assert answer.status_code < 500, (method, route)
            if answer.status_code >= 400:
                assert answer.json().keys() == {"detail", "code", "fields"}, (method, route)


@pytest.mark.parametrize(
    ("query", "status"),
    [("page_size=0", 400), ("page_size=many", 400), ("page=9", 404), ("format=swiss", 200)],
)
def test_a_lists_query(api, query, status):
    assert api().get(f"/api/v1/tournaments/?{query}", HTTP_ACCEPT="text/html").status_code == status


def test_a_body_is_not_lost_for_coming_in_chunks_or_to_an_address_with_no_slash(site):
    client = site.client(site.add_user("chunks"))
    chunks = iter([b'{"name": ', b'"In chunks"}'])
    made = client.post("clubs/", content=chunks, headers={"Content-Type": "application/json"})
    assert made.json()["name"] == "In chunks"
    assert client.post("clubs", json={"name": "No slash"}, follow_redirects=True).status_code == 201
