"""Rate limits kept in the database, so that they hold across processes."""

import contextlib
import hashlib
import ipaddress
import math
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import ngettext

from core.models import Allowance
from core.refusals import TooMany


def address_of(request: HttpRequest) -> str:
    """Who is asking, as far as limits go."""
    # uvicorn has already put a trusted proxy's word here, and ignored anyone else's.
    address = str(request.META.get("REMOTE_ADDR", ""))
    with contextlib.suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        # One household has a whole /64 of IPv6 addresses to choose from.
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return address


@transaction.atomic
def spend(key: str, limit: int, per_seconds: int) -> None:
    """Count one use of `key`, or raise TooMany if its window already holds `limit`."""
    now = timezone.now()
    window_end = now + timedelta(seconds=per_seconds)
    allowance, _ = Allowance.objects.select_for_update().get_or_create(
        key=_digest(key), defaults={"resets_at": window_end}
    )
    if allowance.resets_at <= now:
        allowance.used = 0
        allowance.resets_at = window_end
    if allowance.used >= limit:
        wait = math.ceil((allowance.resets_at - now).total_seconds())
        message = ngettext(
            "That is too many in a short time. Try again in %(wait)d second.",
            "That is too many in a short time. Try again in %(wait)d seconds.",
            wait,
        )
        raise TooMany(message % {"wait": wait}, retry_after=wait)
    allowance.used += 1
    allowance.save()


def forget_old_windows() -> None:
    """Delete the counts whose time has passed."""
    Allowance.objects.filter(resets_at__lt=timezone.now()).delete()


def forgive(key: str) -> None:
    """Start the count of `key` afresh."""
    Allowance.objects.filter(key=_digest(key)).delete()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
