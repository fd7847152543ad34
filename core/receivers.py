"""What the site adds to Django's own database backends."""

from typing import Any

from django.db.backends.signals import connection_created
from django.dispatch import receiver


@receiver(connection_created)
def replace_dead_connections(connection: Any, **kwargs: Any) -> None:
    """After PostgreSQL restarts, every connection in the pool is dead, so the first one found replaces them all.

    CONN_HEALTH_CHECKS would find them singly, with a doubling sleep after each, until the request timed out.
    """
    pool = getattr(connection, "pool", None)
    if pool is None:
        return
    try:
        pool.check_connection(connection.connection)
    except connection.Database.OperationalError:
        connection.close()
        pool.check()
        connection.connect()
