"""People, clubs, roles and API tokens."""
