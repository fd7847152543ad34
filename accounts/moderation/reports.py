"""Making reports, and the moderators' queue of them."""

from typing import Any

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Report, User
from accounts.moderation.kinds import SubjectKind, missing
from accounts.viewers import Viewer
from core.live import publish
from core.ratelimit import address_of, spend
from core.refusals import Forbidden, Refusal
from core.text import visible

QUEUE_TOPIC = "moderation"


def require_moderator(user: Viewer) -> User:
    """Refuse anyone but a moderator or an administrator."""
    if not (isinstance(user, User) and user.moderates):
        raise Forbidden(_("Only a moderator may do that."))
    return user


def clean_reason(text: str, required: bool = True) -> str:
    """A reason as it is stored."""
    reason = visible(text)
    if len(reason) > limits.REASON_LENGTH:
        raise Refusal(_("A reason may have at most %(most)d characters.") % {"most": limits.REASON_LENGTH})
    if required and not reason:
        raise Refusal(_("Give a reason."))
    return reason


def find_reportable(request: HttpRequest, kind: SubjectKind[Any], subject_id: int) -> Any:
    """A subject that the asker can see."""
    subject = kind.find(subject_id)
    if not kind.is_visible(request, subject):
        raise missing()
    return subject


@transaction.atomic
def report(
    request: HttpRequest, kind: SubjectKind[Any], subject_id: int, reason: str, of_name: bool = False
) -> Report:
    """Put a complaint in the queue. The same one sent twice counts once."""
    subject = find_reportable(request, kind, subject_id)
    reporter = request.user if isinstance(request.user, User) else None
    account = kind.account(subject)
    if reporter and reporter == account:
        raise Refusal(_("You cannot report yourself, or what is your own."))
    reason = clean_reason(reason)
    # These also make one person's reports take turns.
    spend(f"report-from:{address_of(request)}", limits.REPORTS_PER_ADDRESS_PER_HOUR, 3600)
    spend(f"report:{reporter.pk if reporter else address_of(request)}", limits.REPORTS_PER_HOUR, 3600)
    same = {
        "kind": kind.name,
        "subject_id": subject.pk,
        "reporter": reporter,
        "reason": reason,
        "of_name": of_name,
    }
    earlier = Report.objects.filter(answer=None, **same).first()
    if earlier:
        return earlier
    publish(QUEUE_TOPIC)
    return Report.objects.create(account=account, label=kind.label(subject)[: limits.LABEL_LENGTH], **same)


def reports_for(user: Viewer) -> QuerySet[Report]:
    """Every report, oldest first. A moderator is not shown who reported them, so those are left to the others."""
    moderator = require_moderator(user)
    reports = Report.objects.select_related("reporter", "account", "answer")
    return reports if moderator.is_staff else reports.exclude(account=moderator)


def queue_for(user: Viewer) -> QuerySet[Report, Any]:
    """The `kind` and `subject_id` of each subject with open reports: the most reported first, then the oldest."""
    subjects = reports_for(user).filter(answer=None).values("kind", "subject_id")
    return subjects.annotate(count=Count("pk"), first=Min("pk")).order_by("-count", "first")
