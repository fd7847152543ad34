"""Live tables and finished matches."""
