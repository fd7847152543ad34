"""Uploaded bots: versions, the sandbox, the match runner and the ladder."""
