"""The conventions that every app's API shares."""
