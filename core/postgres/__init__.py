"""The database backend for PostgreSQL, directly or through PgBouncer."""
