"""A whole cluster on loopback, for trying, testing and drilling: `python -m deploy.cluster`."""
