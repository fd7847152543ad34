"""Learns the master's weights by self-play: `python -m bots.tuning.master`. docs/benchmarks.md gives the method."""
