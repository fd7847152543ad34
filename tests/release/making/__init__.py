"""What goes into a stored data set. `tests.release.make_stored` runs it."""
