import pytest
from django.db import connection


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL has a pool.")
def test_the_first_query_succeeds_after_every_pooled_connection_has_died(transactional_db):
    connection.close()
    pool = connection.pool
    last, *others = [pool.getconn() for _ in range(8)]
    for other in others:
        last.execute("select pg_terminate_backend(%s, 5000)", [other.info.backend_pid])
        pool.putconn(other)
    try:
        with connection.cursor() as cursor:
            cursor.execute("select 1")
            assert cursor.fetchone() == (1,)
        assert pool.get_stats()["connections_lost"] >= len(others) - 1
    finally:
        pool.putconn(last)
