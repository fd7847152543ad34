"""Whether uploads can be run safely."""

from django.db import models


class SandboxReport(models.Model):
    """What a host's match worker found when it started. The web tier cannot try the sandbox for it."""

    host = models.CharField(max_length=255, primary_key=True)
    # Whether Python can be confined there, and if not, why.
    holds = models.BooleanField()
    reason = models.TextField(blank=True)
    runs_wasm = models.BooleanField(default=True, db_default=True)
    tried_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.host
