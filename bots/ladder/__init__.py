"""The ladder. `bradley_terry` and `opponents` are pure functions; the rest feeds them from the database."""
