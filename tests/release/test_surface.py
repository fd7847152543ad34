"""The first promise: a program written against a release keeps working."""

import json
import subprocess
import sys

from django.core.management import call_command

from tests.release import surface
from tests.support.server import ROOT


def test_no_public_name_argument_or_flag_has_gone():
    recorded = set(surface.SNAPSHOT.read_text(encoding="utf-8").splitlines())
    assert sorted(recorded - surface.lines()) == []
    assert sorted(surface.lines() - recorded) == [], "New and deliberate? Run python -m tests.release.surface"


def test_the_schema_has_no_warnings_and_breaks_nothing(tmp_path):
    """On SQLite, as it was recorded: the bounds of a plain integer column differ by database."""
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", str(tmp_path / "schema"))
    assert list(surface.breaks(json.loads(surface.SCHEMA.read_text()), surface.schema())) == []


def test_a_break_in_the_schema_would_be_noticed():
    old, new = (json.loads(surface.SCHEMA.read_text()) for _ in range(2))
    del new["paths"]["/api/v1/ladder/"], new["components"]["schemas"]["Table"]["properties"]["seq"]
    new["components"]["schemas"]["MoveRequest"]["required"].append("id")
    assert len(list(surface.breaks(old, new))) == 3


def test_the_engine_imports_with_the_standard_library_alone():
    modules = ", ".join(name for name in surface.MODULES if name.startswith("engine"))
    code = f"import sys; sys.path.append({str(ROOT)!r}); import {modules}, engine.coach"
    subprocess.run([sys.executable, "-I", "-S", "-c", code], check=True)
