"""Learns the expert's weights by playing: `python -m bots.tuning`. docs/benchmarks.md gives the method."""
