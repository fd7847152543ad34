"""Retakes the manual's pictures from a real site: `make pictures`."""
