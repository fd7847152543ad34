"""The site's own housekeeping."""

from django.core.management import call_command

from core import live, uptime  # noqa: F401
from core.jobs import periodic, sweeper, worker  # noqa: F401
from core.ratelimit import forget_old_windows


@periodic("tidy_accounts", every=3600)
def tidy_accounts() -> None:
    """Forgets lapsed sessions and rate limits."""
    forget_old_windows()
    call_command("clearsessions")
