"""Who plays whom. Pure and seeded: the same field and history always give the same draw."""
