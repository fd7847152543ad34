"""Django's PostgreSQL backend, with a pool that is quick to recover from a restart."""
