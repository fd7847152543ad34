"""What moderators do. Each act is one line of the log, answers the subject's open reports, and can be undone."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Act, Report, User
from accounts.moderation import suspensions
from accounts.moderation.kinds import LARGEST_ID, Fields, SubjectKind, kind_named, missing
from accounts.moderation.reports import QUEUE_TOPIC, clean_reason, reports_for, require_moderator
from accounts.services import names
from accounts.viewers import Viewer
from core.live import publish
from core.refusals import Conflict, Forbidden, NotFound, Refusal

Action = Act.Action
CHANGES = (Action.RENAME, Action.HIDE)


def log_for(user: Viewer) -> QuerySet[Act]:
    """Every act, newest first."""
    require_moderator(user)
    return Act.objects.select_related("moderator", "account", "undoes")


@transaction.atomic
def perform(
    user: Viewer,
    action: str,
    kind: SubjectKind[Any],
    subject_id: int,
    reason: str = "",
    name: str = "",
    username: str = "",
    hours: int | None = None,
) -> Act:
    """Act on a subject, or with a mute or a suspension on its account. What is in force already is not done again."""
    moderator = require_moderator(user)
    reason = clean_reason(reason, required=action in (Action.MUTE, Action.SUSPEND))
    if subject_id > LARGEST_ID:
        raise missing()
    answered = Report.objects.filter(kind=kind.name, subject_id=subject_id, answer=None)
    if action in (Action.MUTE, Action.SUSPEND, Action.APPOINT):
        subject_id = _account_behind(kind, subject_id).pk
        kind = kind_named("user")
        answered |= Report.objects.filter(kind=kind.name, subject_id=subject_id, answer=None, of_name=False)
    if action == Action.DISMISS:
        act = _dismiss(moderator, kind, subject_id)
    else:
        subject = kind.find(subject_id, lock=True)
        account = kind.account(subject)
        _require_rank(moderator, kind.bearer(subject), action)
        label = kind.label(subject)[: limits.LABEL_LENGTH]
        act = Act(action=action, kind=kind.name, subject_id=subject_id, label=label, account=account)
        if action == Action.RENAME:
            act = _change(act, kind, subject, _new_names(kind, subject, name, username))
        elif action == Action.HIDE:
            act = _change(act, kind, subject, kind.hidden(subject))
        else:
            act = _in_force(act) or _impose(act, subject, hours)
    if act.pk is None:
        act.moderator = moderator
        act.reason = reason
        act.save()
    if action != Action.APPOINT:
        answered.update(answer=act)
    publish(QUEUE_TOPIC)
    return act


@transaction.atomic
def undo(user: Viewer, act_id: int, reason: str = "") -> Act:
    """Take an act back, and give the log's line for that. Undoing it twice changes nothing."""
    moderator = require_moderator(user)
    act = Act.objects.select_for_update().filter(pk=min(act_id, LARGEST_ID)).first()
    if act is None:
        raise NotFound(_("The log has no such line."))
    _require_rank(moderator, act.account, act.action)
    if act.undone_at:
        return Act.objects.get(undoes=act)
    if not act.can_be_undone:
        raise Conflict(_("There is nothing there to undo."))
    act.undone_at = timezone.now()
    act.save(update_fields=["undone_at"])
    if act.action == Action.DISMISS:
        act.reports.update(answer=None)
    else:
        _take_back(moderator, act)
    publish(QUEUE_TOPIC)
    return Act.objects.create(
        moderator=moderator,
        action=Action.UNDO,
        undoes=act,
        kind=act.kind,
        subject_id=act.subject_id,
        label=act.label,
        account=act.account,
        reason=clean_reason(reason, required=False),
    )


def lift(user: Viewer, action: str, account: User, reason: str = "") -> None:
    """Undo the mute, suspension or appointment that an account is under, if it is."""
    require_moderator(user)
    for act in account.acts_on.in_force().filter(action=action):
        undo(user, act.pk, reason)


def forget_subject(kind: str, subject_id: int, label: str) -> None:
    """A subject is deleted. Its reports go, and its lines of the log stay under `label`."""
    Report.objects.filter(kind=kind, subject_id=subject_id).delete()
    Act.objects.filter(kind=kind, subject_id=subject_id).update(label=label, before={}, after={})
    publish(QUEUE_TOPIC)


def _account_behind(kind: SubjectKind[Any], subject_id: int) -> User:
    account = kind.account(kind.find(subject_id))
    if account is None:
        raise Refusal(_("No one account answers for this. Choose a person."))
    return account


def _require_rank(moderator: User, account: User | None, action: str) -> None:
    if action == Action.APPOINT and not moderator.is_staff:
        raise Forbidden(_("Only an administrator may choose moderators."))
    if account is None:
        return
    if account == moderator and action in (Action.MUTE, Action.SUSPEND):
        raise Forbidden(_("You cannot do that to your own account."))
    # Not `moderates`, which is false while they are suspended.
    if (account.is_staff or account.is_moderator) and not moderator.is_staff:
        raise Forbidden(_("Only an administrator may act on a moderator."))


def _in_force(act: Act) -> Act | None:
    return Act.objects.in_force().filter(action=act.action, kind=act.kind, subject_id=act.subject_id).first()


def _dismiss(moderator: User, kind: SubjectKind[Any], subject_id: int) -> Act:
    """The subject may be gone by now, so this goes by its reports."""
    first = reports_for(moderator).filter(kind=kind.name, subject_id=subject_id, answer=None).first()
    if first is None:
        raise Conflict(_("These reports have been answered already."))
    _require_rank(moderator, first.account, Action.DISMISS)
    return Act(
        action=Action.DISMISS, kind=kind.name, subject_id=subject_id, label=first.label, account=first.account
    )


def _new_names(kind: SubjectKind[Any], subject: Any, name: str, username: str) -> Fields:
    if username and not isinstance(subject, User):
        raise Refusal(_("Only an account has a username."))
    fields = kind.renamed(subject, name) if name or not username else {}
    if username and username != subject.username:
        fields["username"] = names.clean_new_username(username, subject)
    return fields


def _change(act: Act, kind: SubjectKind[Any], subject: Any, fields: Fields) -> Act:
    act.after = {field: value for field, value in fields.items() if value != getattr(subject, field)}
    act.before = {field: getattr(subject, field) for field in act.after}
    if act.after:
        kind.change(subject, act.after)
        return act
    earlier = _in_force(act)
    if earlier is None:
        raise Conflict(_("That would change nothing."))
    return earlier


def _impose(act: Act, account: User, hours: int | None) -> Act:
    if act.action == Action.MUTE:
        act.until = timezone.now() + timedelta(hours=hours) if hours else None
    elif act.action == Action.SUSPEND:
        suspensions.begin(account)
    elif account.is_guest:
        raise Refusal(_("A guest cannot be a moderator. They must keep their account first."))
    else:
        _set_moderator(account, True)
    return act


def _take_back(moderator: User, act: Act) -> None:
    kind = kind_named(act.kind)
    subject = kind.find(act.subject_id, lock=True)
    _require_rank(moderator, kind.bearer(subject), act.action)
    if act.action == Action.SUSPEND:
        suspensions.end(subject)
    elif act.action == Action.APPOINT:
        _set_moderator(subject, False)
    elif act.action in CHANGES:
        changes = Act.objects.in_force().filter(kind=act.kind, subject_id=act.subject_id, action__in=CHANGES)
        if changes.filter(pk__gt=act.pk).exists():
            raise Conflict(_("It has been changed again since. Undo the later change first."))
        # What its owner has changed since is left as they have it.
        fields = {
            field: old for field, old in act.before.items() if getattr(subject, field) == act.after[field]
        }
        if fields:
            kind.change(subject, fields)


def _set_moderator(account: User, is_moderator: bool) -> None:
    account.is_moderator = is_moderator
    account.save(update_fields=["is_moderator"])
