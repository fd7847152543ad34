"""Which kinds of uploaded bot this site can run, as its match workers report."""

import logging
import socket
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bots import sandbox
from bots.models import SandboxReport, Upload, Version
from bots.uploads import PYTHON, WASM, kind_of
from core.refusals import Conflict

# A report this much older than the newest is taken to be from a host that has gone.
STALE_AFTER = timedelta(hours=1)

logger = logging.getLogger(__name__)


def try_sandbox() -> None:
    """Try the sandboxes on this host, and tell the site."""
    status = sandbox.status()
    wasm_status = sandbox.wasm_status()
    found = {
        "holds": status.holds,
        "reason": status.reason,
        "runs_wasm": wasm_status.holds,
        "tried_at": timezone.now(),
    }
    SandboxReport.objects.update_or_create(host=socket.gethostname(), defaults=found)
    for language, tried in (("Python", status), ("WebAssembly", wasm_status)):
        if not tried.holds:
            logger.warning("Uploads in %s will not run on this host: %s", language, tried.reason)


def refused_kinds() -> dict[str, str]:
    """Why each kind of upload that cannot run here cannot. Until a worker has said, all can."""
    if not settings.UPLOADS:
        turned_off = _("This site takes no uploaded bots: its operator has turned them off.")
        return {PYTHON: turned_off, WASM: turned_off}
    newest = SandboxReport.objects.order_by("-tried_at").first()
    if newest is None or (newest.holds and newest.runs_wasm):
        return {}
    reports = SandboxReport.objects.filter(tried_at__gte=newest.tried_at - STALE_AFTER)
    runs_python = any(report.holds for report in reports)
    runs_wasm = any(report.runs_wasm for report in reports)
    if runs_python:
        return {} if runs_wasm else {WASM: _("This site runs Python bots only: its workers lack wasmtime.")}
    if runs_wasm:
        message = _(
            "This site runs WebAssembly bots only, because it cannot confine Python safely: %(reason)s."
        )
        return {PYTHON: message % {"reason": newest.reason}}
    message = _("This site does not run uploaded bots, because it cannot confine them safely. %(reason)s")
    return dict.fromkeys([PYTHON, WASM], message % {"reason": newest.reason})


def why_no_uploads() -> str | None:
    """Why no kind of upload can run. None if one can."""
    refused = refused_kinds()
    return refused[PYTHON] if refused.keys() == {PYTHON, WASM} else None


def require_uploads(kind: str | None = None) -> None:
    """Refuse, with the reason, on a site that cannot run this kind of upload, or else any."""
    reason = refused_kinds().get(kind) if kind else why_no_uploads()
    if reason:
        raise Conflict(reason, code="no_sandbox" if settings.UPLOADS else "uploads_off")


def require_runnable(version: Version) -> None:
    """Refuse, with the reason, an uploaded version of a kind that this site cannot run."""
    entry = Upload.objects.filter(version=version).values_list("entry", flat=True).first()
    require_uploads(entry and kind_of(entry))


def runnable_here() -> Q:
    """A filter that keeps the built-in versions, and the uploads of a kind that this site can run."""
    refused = refused_kinds()
    built_in = Q(bot__built_in=True)
    is_wasm = Q(upload__entry__iendswith=".wasm")
    if PYTHON in refused:
        return built_in if WASM in refused else built_in | is_wasm
    return built_in | ~is_wasm if WASM in refused else Q()
