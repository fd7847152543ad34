"""Reports, and what moderators do about them. Each app's `subjects.py` says what of its own can be reported."""
