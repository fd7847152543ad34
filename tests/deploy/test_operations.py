"""The staff page, the logs, and the files for servers."""

import configparser
import logging
import shlex
import subprocess

import pytest
import yaml
from django.core.management import get_commands, load_command_class
from django.utils import timezone

from core.models import Job
from deploy import logs
from deploy.cluster import installed, nginx
from tests.support import needs
from tests.support.server import ROOT

DEPLOY = ROOT / "deploy"


def test_only_staff_see_failed_jobs_and_can_retry_them(client, make_user):
    failed = {"status": "failed", "error": "Boom ['7H']", "due_at": timezone.now()}
    job = Job.objects.create(kind="score_matches", key="x", queue="scoring", **failed)
    for user, status in [(make_user("ann"), 403), (make_user("boss", is_staff=True), 200)]:
        client.force_login(user)
        assert client.get("/staff/").status_code == status
    assert "Boom [&#x27;[hidden]" in client.get("/staff/").text
    assert 'pushtable_failed_jobs{queue="scoring"} 1' in client.get("/metrics").text
    assert "/reset/key/" in client.post("/staff/", {"username": "ann"}).text
    client.post("/staff/", {"retry": job.pk})
    assert Job.objects.get().status == "queued"
    Job.objects.update(status="failed")
    assert "1 job is queued again" in client.post("/staff/", {"retry": "all"}, follow=True).text
    assert client.get("/readyz").json()["parts"]["workers"] == "none for: scoring, live, matches"


@pytest.mark.parametrize("formatter", [logs.Plain, logs.Json])
def test_logs_hold_no_secret_or_card(formatter):
    secrets = ["ab" * 32, "KEYKEYKEYKEYKEY1", "hunter2", "7H"]
    text = "{} /sheets/{}/ ?key={} postgres://me:{}@db/x ['{}']".format(*secrets[:2], *secrets[1:])
    line = formatter().format(logging.makeLogRecord({"msg": text}))
    assert "postgres://" in line and not [secret for secret in secrets if secret in line]


def assert_is_a_command(name, *arguments):
    load_command_class(get_commands()[name], name).create_parser("", name).parse_args(arguments)


def test_the_compose_file_and_the_units_run_real_commands():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    ours = [service["command"] for service in services.values() if service["image"] == "pushtable"]
    for unit in (DEPLOY / "systemd").glob("*.service"):
        parsed = configparser.ConfigParser(interpolation=None, strict=False)
        parsed.read(unit)
        ours.append(shlex.split(parsed["Service"]["ExecStart"].replace("%i", "8001"))[1:])
    assert len(ours) == 8
    for command in ours:
        assert_is_a_command(*command)


@pytest.mark.parametrize("name", ["compose.conf", "tls.conf"])
def test_nginx_accepts_its_files(name, tmp_path):
    if not installed.find("nginx"):
        needs.missing("nginx")
    (tmp_path / "tls").mkdir()
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout tls/privkey.pem -out tls/fullchain.pem"
    )
    subprocess.run(
        [needs.program("openssl"), *certificate.split()], cwd=tmp_path, check=True, capture_output=True
    )
    text = (DEPLOY / "nginx" / name).read_text().replace("web:8000", "127.0.0.1:8000")
    for port in ("80", "443"):
        text = text.replace(f"listen {port}", f"listen unix:{tmp_path}/{port}")
    (tmp_path / "pushtable-proxy.conf").write_text(nginx.PROXY_RULES.read_text())
    (tmp_path / "nginx.conf").write_text(nginx.main_config(text))
    done = subprocess.run([*nginx.command(tmp_path), "-t"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_probes_answer_at_a_processs_own_address_and_pages_do_not(client, db):
    statuses = [
        client.get(path, HTTP_HOST="10.0.0.7:8000").status_code for path in ("/healthz", "/metrics", "/")
    ]
    assert statuses == [200, 200, 400]
