"""Learns the master's weights by self-play: `python -m bots.tuning.master`. docs/training.md gives the method."""
