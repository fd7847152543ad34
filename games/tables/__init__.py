"""Live tables. `machine` holds their rules, `store` saves each change, and `sight` decides who sees what."""
