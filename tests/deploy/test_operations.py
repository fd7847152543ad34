"""The staff page, the logs and the probes."""

import logging

import pytest
from django.utils import timezone

from core.models import Job
from deploy import logs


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


def test_probes_answer_at_a_processs_own_address_and_pages_do_not(client, db):
    statuses = [
        client.get(path, HTTP_HOST="10.0.0.7:8000").status_code for path in ("/healthz", "/metrics", "/")
    ]
    assert statuses == [200, 200, 400]
