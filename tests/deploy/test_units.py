"""The systemd units and the compose file."""

import configparser
import os
import shlex
import subprocess
import sys

import pytest
import yaml
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands, load_command_class

from deploy.settings import server
from tests.support.server import ROOT

DEPLOY = ROOT / "deploy"
UNITS = sorted((DEPLOY / "systemd").glob("*.service"))


def read(unit):
    parsed = configparser.ConfigParser(interpolation=None)
    parsed.optionxform = str
    parsed.read(unit)
    return parsed


def test_the_compose_file_and_the_units_run_real_commands():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    ours = [service["command"] for service in services.values() if service["image"] == "pushtable"]
    ours += [shlex.split(read(unit)["Service"]["ExecStart"].replace("%i", "8001"))[1:] for unit in UNITS]
    assert len(ours) == 8
    for name, *arguments in ours:
        load_command_class(get_commands()[name], name).create_parser("", name).parse_args(arguments)


def test_the_compose_file_gives_nginx_every_file():
    volumes = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["proxy"]["volumes"]
    given = {DEPLOY / volume.partition(":")[0] for volume in volumes}
    assert given == set((DEPLOY / "nginx").iterdir()) - {DEPLOY / "nginx" / "tls.conf"}


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.stem)
def test_no_unit_gives_up_on_a_service_that_starts_late(unit):
    parsed = read(unit)
    if parsed["Service"].get("Type") == "oneshot":
        assert parsed["Service"]["ExecStart"].endswith(" --wait")
    else:
        assert (parsed["Service"]["Restart"], parsed["Unit"]["StartLimitIntervalSec"]) == ("always", "0")


def test_a_command_gets_the_units_settings_and_its_arguments_whole(tmp_path):
    (tmp_path / "systemd-run").write_text(f"#!{sys.executable}\nimport sys\nprint(*sys.argv[1:], sep='\\n')")
    (tmp_path / "systemd-run").chmod(0o755)
    as_root = (DEPLOY / "systemd" / "pushtable").read_text().replace("EUID", "0")
    command = ["bash", "-c", as_root, "pushtable", "adduser", "ann", "--password", "$HOME and ${a}"]
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    given = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert given[-4:] == ["adduser", "ann", "--password", "$$HOME and $${a}"]
    for unit in UNITS:
        service = read(unit)["Service"]
        assert service["EnvironmentFile"] == str(server.SETTINGS_FILE)
        assert service["ExecStart"].split()[0] == given[-5]
        for name in ("EnvironmentFile", "Environment", "User", "StateDirectory", "StateDirectoryMode"):
            assert f"--property={name}={service[name]}" in given


def test_on_a_server_a_command_without_its_settings_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "SETTINGS_FILE", tmp_path / "pushtable.env")
    monkeypatch.delenv("PUSHTABLE_DATA", raising=False)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    server.require_its_settings()
    server.SETTINGS_FILE.touch()
    with pytest.raises(ImproperlyConfigured, match="was run without them"):
        server.require_its_settings()
    monkeypatch.setenv("PUSHTABLE_DATA", str(tmp_path))
    server.require_its_settings()
