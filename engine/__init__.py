"""Push itself."""
