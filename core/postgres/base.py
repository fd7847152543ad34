"""Django's backend, made to outlast a restart and to keep nothing in a session.

Behind PgBouncer, each transaction may run in another session, which other clients use too.
"""

import time
from functools import cached_property
from typing import Any

import psycopg
from django.db import OperationalError
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from django.db.utils import DatabaseErrorWrapper

IDLE_LIMIT = "idle_in_transaction_session_timeout"
RETRY_SECONDS = 0.25


class ErrorWrapper(DatabaseErrorWrapper):
    """Makes an outage of any error that ends the connection. psycopg calls some of those internal errors."""

    wrapper: "DatabaseWrapper"

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        connection = self.wrapper.connection
        if isinstance(error, psycopg.Error) and connection is not None and connection.broken:
            self.wrapper.errors_occurred = True
            raise OperationalError(*error.args).with_traceback(traceback) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    """What `ENGINE = "core.postgres"` loads."""

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        """Turns psycopg's errors into Django's."""
        return ErrorWrapper(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Takes a connection that works, waiting for one as long as the pool would."""
        pool: Any = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        deadline = time.monotonic() + pool.timeout
        while True:
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
                return connection
            except psycopg.OperationalError:
                pool.putconn(connection)
                # PgBouncer goes on accepting connections while PostgreSQL is down.
                if time.monotonic() > deadline:
                    raise
            # After a restart all are dead. CONN_HEALTH_CHECKS would find them singly, with a doubling sleep.
            pool.check()
            time.sleep(RETRY_SECONDS)

    def _set_autocommit(self, autocommit: bool) -> None:
        """Begins each transaction with a limit. By default, a machine that vanishes keeps its locks for hours."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit and IDLE_LIMIT not in self.settings_dict["OPTIONS"].get("options", ""):
            with self.wrap_database_errors:
                self.connection.execute(f"SET LOCAL {IDLE_LIMIT} = '60s'")

    def chunked_cursor(self) -> CursorWrapper:
        """Streams rows only inside a transaction. Outside one, the cursor would have to live in the session."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
