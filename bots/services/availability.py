"""Whether this site can run uploaded bots, as its match workers report."""

import logging
import socket
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from bots import sandbox
from bots.models import SandboxReport
from core.refusals import Conflict

# A report this much older than the newest is taken to be from a host that has gone.
STALE_AFTER = timedelta(hours=1)

logger = logging.getLogger(__name__)


def try_sandbox() -> bool:
    """Try the sandbox on this host, and tell the site."""
    status = sandbox.status()
    found = {"holds": status.holds, "reason": status.reason or "", "tried_at": timezone.now()}
    SandboxReport.objects.update_or_create(host=socket.gethostname(), defaults=found)
    if not status.holds:
        logger.warning("Uploaded bots will not run on this host: %s", status.reason)
    return status.holds


def why_no_uploads() -> str | None:
    """Why uploads cannot run. None if they can, or if no worker has said yet."""
    if not settings.UPLOADS:
        return _("This site takes no uploaded bots: its operator has turned them off.")
    newest = SandboxReport.objects.order_by("-tried_at").first()
    if newest is None or newest.holds:
        return None
    if SandboxReport.objects.filter(holds=True, tried_at__gte=newest.tried_at - STALE_AFTER).exists():
        return None
    message = _("This site does not run uploaded bots, because it cannot confine them safely. %(reason)s")
    return message % {"reason": newest.reason}


def require_uploads() -> None:
    """Refuse, with the reason, on a site that cannot run uploads."""
    if reason := why_no_uploads():
        raise Conflict(reason, code="no_sandbox" if settings.UPLOADS else "uploads_off")
