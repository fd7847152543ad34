"""Imported at start-up by every process: the site's own housekeeping."""

from django.core.management import call_command

from accounts.ratelimit import forget_old_windows
from games.jobs import periodic


@periodic("tidy_accounts", every=3600)
def tidy_accounts() -> None:
    forget_old_windows()
    call_command("clearsessions")
