"""schemathesis, against a real server that holds the first release's data, so that small ids find something."""

import os
import subprocess
import sys
from pathlib import Path

from tests.fuzz.mutations import EFFORT
from tests.release.stored import RELEASES, facts_of

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
SETTINGS = """
[parameters]
"path.id" = 1
"path.club_id" = 1
"path.entry_id" = 1
"path.number" = 1
"""


def test_no_500_and_no_mismatch(start_site, tmp_path):
    site = start_site(restore=RELEASES[0] / "backup.zip")
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    options = (
        f"--checks {CHECKS} --phases fuzzing --max-examples {6 * EFFORT} --seed 1 --generation-database none"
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
