"""One archive of the whole site, the same from SQLite and from PostgreSQL.

Rows are read and written through the models as the database's own migrations define them, not as today's
code does. So new code can back up an old database before migrating it, and restore an old release's archive.
"""
