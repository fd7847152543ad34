"""What every app needs, and that knows nothing of Push or clubs."""
