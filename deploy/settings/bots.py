"""How uploaded bots are found and run."""

UPLOADED_BOTS_BACKEND = "bots.services.backend.SandboxBackend"
