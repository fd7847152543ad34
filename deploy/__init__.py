"""The site assembled and run."""
