"""The ladder. `ratings` and `matchmaking` are pure functions; the rest keeps them fed from the database."""
