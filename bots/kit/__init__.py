"""The kit: the engine and the workbench as one download, which needs only Python."""
