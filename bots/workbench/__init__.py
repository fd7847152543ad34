"""A bot author's commands. `pushtable` and the kit both run them, so they need only the standard library."""
