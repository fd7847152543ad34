"""Fits `engine.evaluation` to matches between the built-in bots: `python -m bots.fitting`."""
