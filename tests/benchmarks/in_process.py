"""A site in this process, on a fresh SQLite database, for benchmarks that need no server."""

import os
import statistics
import time

import django
from django.core.management import call_command


def set_up():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "ALLOWED_HOSTS": "testserver"}
    django.setup()
    call_command("migrate", verbosity=0)


def page_cost(client, address):
    """Milliseconds, as the median of five, and queries."""
    from django.db import connection

    times, queries = [], []
    for _ in range(5):
        queries.clear()
        began = time.perf_counter()
        with connection.execute_wrapper(lambda execute, *query: queries.append(1) or execute(*query)):
            assert client.get(address).status_code == 200, address
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times), len(queries)
