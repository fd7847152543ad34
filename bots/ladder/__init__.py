"""The ladder. `bradley_terry`, `fitting` and `opponents` are pure functions; the rest feeds them from the database."""
