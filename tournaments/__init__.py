"""Entries, draws, brackets, scorecards and standings."""
