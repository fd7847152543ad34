"""Template tags for reports and blocks."""
