"""Sending a bot to a competition, and what follows when it is checked or deleted."""

import secrets
from datetime import datetime

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import directs
from accounts.viewers import Viewer
from bots.models import Bot, Version
from bots.models.bot import key_of
from bots.services import authoring
from bots.services.availability import require_runnable
from bots.services.versions import find_version
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, NotFound, Refusal
from core.text import spellings
from tournaments import limits
from tournaments.models import BotSubmission, Entry, Tournament
from tournaments.services import audit, deadline, drawing, entering, entries, locking

Status = BotSubmission.Status
# How much of a username goes into the name of a bot that was given none.
NAME_STEM = 14


def upload_bot(
    user: User,
    tournament: Tournament,
    file: "UploadedFile[bytes]",
    name: str = "",
    share_source: bool = False,
) -> BotSubmission:
    """Uploads a bot and enters it. A new one is unlisted, and with no name it follows the entrant's last."""
    sent_at = timezone.now()
    _require_welcome(user, tournament, sent_at, share_source)
    bot = authoring.upload(user, name or _usual_name(user, tournament), file, unlisted=True)
    assert bot.latest
    return _submit(user, tournament, bot.latest, sent_at, share_source)


def choose_bot(user: User, tournament: Tournament, name: str, share_source: bool = False) -> BotSubmission:
    """Enters a bot that the entrant has already: `name@3`, or for `name` its newest version that is not rejected."""
    sent_at = timezone.now()
    _require_welcome(user, tournament, sent_at, share_source)
    return _submit(user, tournament, _own_version(user, name), sent_at, share_source)


def versions_to_offer(user: Viewer) -> list[Version]:
    """The version of each of this person's bots that is worth entering, newest first."""
    bots = Bot.objects.filter(owner=user.pk or 0, deleted=False, is_hidden=False)
    offered = bots.exclude(playing=None).values("playing")
    return list(Version.objects.filter(pk__in=offered).select_related("bot").order_by("-pk"))


def visible_submissions(user: Viewer, tournament: Tournament) -> QuerySet[BotSubmission]:
    """A director sees that each was sent, and how its check went. Anyone else sees their own."""
    sent = BotSubmission.objects.filter(entry__tournament=tournament).select_related("entry", "version__bot")
    return sent if directs(user, tournament.club) else sent.filter(version__bot__owner=user.pk or 0)


def find_submission(user: Viewer, tournament: Tournament, submission_id: int) -> BotSubmission:
    """One that this person may see."""
    submission = visible_submissions(user, tournament).filter(pk=submission_id).first()
    if submission is None:
        raise NotFound(_("This competition has no such submission."))
    return submission


def has_read_sources(user: Viewer, tournament: Tournament) -> bool:
    """Whether this person, as a director, has opened the source of another entrant's bot."""
    return tournament.audit_lines.filter(actor=user.pk or 0, action="sources_read").exists()


def playing_in(events: QuerySet[Tournament], refs: list[str], owner: Viewer) -> list[BotSubmission]:
    """The submissions that play for this author in these events, if their version is one of `refs`."""
    own = Entry.objects.filter(tournament__in=events, submissions__version__bot__owner=owner.pk or 0)
    sent = deadline.sent_bots(own.exclude(status__in=Entry.GONE).values_list("pk", flat=True))
    return [one.playing for one in sent.values() if one.playing and one.playing.version.ref in refs]


def _entry_of(user: User, tournament: Tournament) -> Entry | None:
    own = tournament.entries.filter(players__user=user, players__replaced=False)
    return own.exclude(status=Entry.Status.WITHDRAWN).first()


def _require_welcome(user: User, tournament: Tournament, sent_at: datetime, share_source: bool) -> None:
    if not tournament.venue_rules.takes_bots:
        raise Conflict(_("This event is not a bot competition."), code="not_a_competition")
    if not deadline.is_ahead(tournament, sent_at):
        raise Conflict(
            _("The deadline has passed, so no bot can be sent or changed."), code="deadline_passed"
        )
    if has_read_sources(user, tournament):
        raise Forbidden(
            _("You have read other entrants' sources, so you cannot send a bot."), code="sources_read"
        )
    if tournament.open_sources and not share_source:
        message = _("This competition's directors may read each bot's source. To enter, say that you agree.")
        raise Conflict(message, code="sources_open")
    entry = _entry_of(user, tournament)
    if entry and entry.status == Entry.Status.DISQUALIFIED:
        raise Forbidden(_("You have been disqualified from this competition."))
    if entry is None and not tournament.registration_open:
        raise Forbidden(_("This competition is for those whom its director has entered. Ask to be added."))


def _usual_name(user: User, tournament: Tournament) -> str:
    """Never that of a bot on the ladder, which would then get a new version unasked."""
    earlier = BotSubmission.objects.filter(
        entry__tournament=tournament, version__bot__owner=user, version__bot__is_unlisted=True
    )
    name = earlier.values_list("version__bot__name", flat=True).first()
    if name:
        return name
    try:
        name = authoring.clean_bot_name(f"{slugify(user.username)[:NAME_STEM] or 'bot'}-{tournament.pk}")
    except Refusal:  # an account may be called admin, and a bot may not
        name = f"bot-{tournament.pk}"
    others = Bot.objects.filter(key=key_of(name), deleted=False).exclude(owner=user, is_unlisted=True)
    return f"{name}-{secrets.token_hex(2)}" if others.exists() else name


def _own_version(user: User, name: str) -> Version:
    usable = Version.objects.filter(bot__owner=user, bot__deleted=False).exclude(
        status=Version.Status.REJECTED
    )
    for spelling in spellings(name):
        pinned = find_version(spelling) if "@" in spelling else None
        named = usable.filter(pk=pinned.pk) if pinned else usable.filter(bot__key=key_of(spelling))
        version = named.select_related("bot").order_by("-number").first()
        if version and version.bot.barred_because:
            raise Conflict(version.bot.barred_because, code="hidden")
        if version:
            require_runnable(version)
            return version
    message = _("You have no bot called “%(name)s”, or it did not pass its check.")
    raise Refusal(message % {"name": name}, code="unknown_bot")


def _submit(
    user: User, tournament: Tournament, version: Version, sent_at: datetime, share_source: bool
) -> BotSubmission:
    with locking.holding(tournament.pk) as locked:
        # Asked again, since the rules may have changed while the file was read.
        _require_welcome(user, locked, sent_at, share_source)
        entry = _entry_of(user, locked) or _enter(user, locked)
        latest = entry.submissions.first()
        if latest and (latest.version, latest.source_shared) == (version, locked.open_sources):
            return latest
        spend(f"submission:{user.pk}", limits.SUBMISSIONS_A_DAY, 24 * 3600)
        submission = entry.submissions.create(
            version=version, source_shared=locked.open_sources, sent_at=sent_at
        )
        audit.note(locked, user, "bot_sent", entry=entry.name)
        drawing.drop_draft(locked)
        _take_verdicts(locked)
        submission.refresh_from_db()
    return submission


def _enter(user: User, tournament: Tournament) -> Entry:
    waits = entering.places_left(tournament, tournament.capacity or limits.ENTRIES) <= 0
    unsaved = entering.build(
        tournament, [("", [user])], Entry.Status.WAITING if waits else Entry.Status.REGISTERED
    )
    [entry] = entering.store(tournament, user, unsaved, "wait_listed" if waits else "registered")
    return entry


def _newly_checked() -> QuerySet[BotSubmission]:
    return BotSubmission.objects.filter(status=Status.CHECKING).exclude(
        version__status=Version.Status.CHECKING
    )


def take_all_verdicts() -> None:
    """Tells each competition of the checks that have ended since it last heard."""
    for tournament_id in set(_newly_checked().values_list("entry__tournament", flat=True)):
        with locking.holding(tournament_id, advances=False) as tournament:
            _take_verdicts(tournament)


def _take_verdicts(tournament: Tournament) -> None:
    """An entry is checked in by its first bot to pass."""
    for submission in (
        _newly_checked().filter(entry__tournament=tournament).select_related("version").reverse()
    ):
        entry = submission.entry
        has_passed = submission.version.status != Version.Status.REJECTED
        submission.status = Status.ACCEPTED if has_passed else Status.REJECTED
        submission.save(update_fields=["status"])
        audit.note(tournament, None, "bot_passed" if has_passed else "bot_rejected", entry=entry.name)
        if has_passed and entry.status == Entry.Status.REGISTERED and not entering.is_late(tournament):
            entry.status = Entry.Status.CHECKED_IN
            entry.save(update_fields=["status"])
            entering.join_play(tournament, [entry])


def forget_bot(bot: Bot) -> None:
    """Before the deadline, an entry goes back to what it sent before this deleted bot. After it, the entry leaves."""
    sent = BotSubmission.objects.filter(version__bot=bot)
    for entry in Entry.objects.filter(pk__in=sent.values("entry")).order_by("tournament"):
        with locking.holding(entry.tournament_id) as tournament:
            entry.refresh_from_db()
            last = entry.submissions.exclude(status=Status.REJECTED).first()
            was_its_bot = last is not None and last.version.bot_id == bot.pk
            if was_its_bot:
                audit.note(tournament, None, "bot_deleted", entry=entry.name)
            if deadline.is_ahead(tournament):
                sent.filter(entry=entry).delete()
                _check_out_if_empty(tournament, entry)
                continue
            # Its check will never end.
            sent.filter(entry=entry, status=Status.CHECKING).update(status=Status.REJECTED)
            if (
                was_its_bot
                and entry.status not in Entry.GONE
                and tournament.status != Tournament.Status.FINISHED
            ):
                _withdraw(tournament, entry)


def _check_out_if_empty(tournament: Tournament, entry: Entry) -> None:
    empty = deadline.without_bots(tournament).filter(pk=entry.pk, status=Entry.Status.CHECKED_IN)
    if empty.update(status=Entry.Status.REGISTERED):
        drawing.drop_draft(tournament)


def _withdraw(tournament: Tournament, entry: Entry) -> None:
    entry.status = Entry.Status.WITHDRAWN
    entry.save(update_fields=["status"])
    audit.note(tournament, None, "withdrew", entry=entry.name)
    drawing.drop_draft(tournament)
    entries.forfeit_open_matches(tournament, entry, None)
