"""Learns the expert's weights by playing: `python -m bots.tuning`. docs/training.md gives the method."""
