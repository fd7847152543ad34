"""Whatever talks to Redis refuses a bad certificate, and says why. `test_cluster.py` runs on a good one."""

import json

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis import ConnectionPool

from deploy.cluster.redis import Redis
from deploy.launch.supervisor import Supervisor
from deploy.settings.redis_tls import with_certificate_checks
from tests.support.cluster import certificates, require_servers
from tests.support.server import wait_for

# How each begins its complaint: the channel layer's two ends, then Celery's.
COMPLAINTS = (
    "Redis gives no hints",
    "Redis takes no hints",
    "The broker takes no",
    "consumer: Cannot connect",
)


@pytest.mark.cluster
@pytest.mark.parametrize(
    ("fault", "reason"),
    [({"trusted": False}, "certificate verify failed"), ({"name": "elsewhere.test"}, "mismatch")],
    ids=["unknown authority", "wrong name"],
)
def test_a_bad_certificate_is_refused_by_each_part(fault, reason, tmp_path, start_site):
    require_servers()
    redis = Redis(tmp_path, certificates(tmp_path, **fault))
    with Supervisor() as supervisor:
        redis.start(supervisor)
        site = start_site(REDIS_URL=redis.url, SECRET_KEY="k" * 50)
        client = site.client(site.add_user("ann"))
        client.post("tables/", json={"seats": ["bot:greedy"] * 4, "pace": 0}).raise_for_status()

        def refusals():
            return [json.loads(line)["message"] for line in site.log.split("\n")[:-1] if reason in line]

        for start in COMPLAINTS:
            wait_for(lambda start=start: any(line.startswith(start) for line in refusals()), start)
        readiness = httpx.get(f"{site.url}/readyz", verify=False).json()
        assert "certificate is refused" in readiness["parts"]["redis"]
        assert redis.password not in site.log


@pytest.mark.parametrize("query", ["", "?ssl_cert_reqs=CERT_REQUIRED", "?ssl_certfile=/client.pem"])
def test_both_libraries_are_told_to_check_the_certificate_and_its_name(query):
    address = with_certificate_checks(f"rediss://:a%2Fb@127.0.0.1:1/0{query}")
    celery, channels = Connection(address), ConnectionPool.from_url(address).connection_kwargs
    assert (celery.ssl["ssl_cert_reqs"].name, celery.ssl["ssl_check_hostname"]) == ("CERT_REQUIRED", True)
    assert (channels["ssl_cert_reqs"], channels["ssl_check_hostname"]) == ("required", True)
    assert celery.password == channels["password"] == "a/b"


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("redis://127.0.0.1:1?ssl_ca_certs=/ca.pem", "must begin with rediss://"),
        ("rediss://127.0.0.1:1?ssl_cert_reqs=yes", "required, optional or none"),
        ("rediss://127.0.0.1:1?ssl_ca_certs=/no/such.pem", "No such file"),
        (f"rediss://127.0.0.1:1?ssl_ca_certs={__file__}", "holds no certificate"),
    ],
    ids=["no TLS", "unknown demand", "no file", "no certificate"],
)
def test_a_mistake_in_the_options_is_named(address, reason):
    with pytest.raises(ImproperlyConfigured, match=reason):
        with_certificate_checks(address)
