from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        pool: Any = self.pool
        if not pool:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            # One dead means all dead. CONN_HEALTH_CHECKS would find them singly, with a doubling sleep after each.
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
