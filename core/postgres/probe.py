"""Finding out quickly whether PostgreSQL is there."""

import contextlib
import selectors
from typing import Any

import psycopg


def probe(parameters: dict[str, Any]) -> None:
    """Raises OperationalError unless a query is answered within the time that is allowed for connecting."""
    with (
        contextlib.closing(psycopg.connect(**parameters)) as connection,
        selectors.DefaultSelector() as selector,
    ):
        # PgBouncer lets a client in while PostgreSQL is down, and holds its query. `execute` has no time limit.
        connection.pgconn.send_query(b"SELECT 1")
        selector.register(connection, selectors.EVENT_READ)
        if not selector.select(float(parameters["connect_timeout"]) or None):
            raise psycopg.OperationalError("The connection was accepted, but a query was not answered.")
        result = connection.pgconn.get_result()
        if result is None or result.status != psycopg.pq.ExecStatus.TUPLES_OK:
            raise psycopg.OperationalError(connection.pgconn.get_error_message())
