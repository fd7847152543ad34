"""Standings and their tie-breaks, as pure functions of results."""
