"""The API of bots and the ladder."""
