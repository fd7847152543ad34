"""A stored match as its bots met it: each call that they were sent, and what they wrote after it."""
