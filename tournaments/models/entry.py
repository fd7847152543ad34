from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.site_names import shown_name
from games.players import is_upload
from tournaments import limits
from tournaments.models.person import Person
from tournaments.models.tournament import Tournament, between

if TYPE_CHECKING:
    from tournaments.services.deadline import SentBots
    from tournaments.services.players import Slip


class Entry(models.Model):
    """A pair, or one player in a mixer. Only those checked in are drawn."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("On the waiting list")
        REGISTERED = "registered", _("Registered")
        CHECKED_IN = "checked_in", _("Checked in")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")
        # One of the site's bots, which completes tables where players drop in. It holds no place, and has no rank.
        FILLER = "filler", _("Fills in")

    # Drawn no more. Any match that is still theirs is forfeited.
    GONE = (Status.WITHDRAWN, Status.DISQUALIFIED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=limits.ENTRY_NAME)
    status = models.CharField(max_length=12, choices=Status)
    # While it is disqualified: what undoing that gives it back.
    status_before = models.CharField(max_length=12, choices=Status, blank=True)
    seed = models.PositiveIntegerField()
    table_number = models.PositiveIntegerField(
        _("fixed table"),
        null=True,
        blank=True,
        validators=between(1, limits.TABLE_NUMBER),
        help_text=_("For someone who cannot move. Their opponents come to them."),
    )
    apart = models.CharField(
        _("keep apart"),
        max_length=limits.APART_LABEL,
        blank=True,
        help_text=_(
            "A label, such as a family or a home club. Entries that share one are kept apart while the draw allows. "
            "It is not secret."
        ),
    )
    # The secret in the link by which a partner joins whoever registered. Empty if there is no place to take.
    partner_key = models.CharField(max_length=16, blank=True)
    # Where players drop in: when it last joined the queue for a table, if it did so after the start.
    queued_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # What looked wrong with its names. Filled in by `services.entering` on an entry that it has just made.
    slips: "list[Slip]"
    # In a competition, what it has sent. Filled in for the list of entries.
    sent: "SentBots | None"

    class Meta:
        ordering = ["seed", "id"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return shown_name(self.name)

    @property
    def has_own_name(self) -> bool:
        """False if it is called after its players."""
        return self.name != " & ".join(player.name for player in self.current_players)

    @property
    def current_players(self) -> list["Player"]:
        """Without those who have been replaced."""
        return [player for player in self.players.all() if not player.replaced]

    @property
    def uploads(self) -> list[str]:
        """The versions of uploaded bots that play for it, such as `mine@3`."""
        refs = (player.bot for player in self.current_players if player.bot and is_upload(player.bot))
        return list(dict.fromkeys(refs))

    @property
    def partner_url(self) -> str:
        """The link by which a partner joins, if there is a place to take."""
        return f"/tournaments/{self.tournament_id}/partner/{self.partner_key}/" if self.partner_key else ""

    @property
    def awaited(self) -> "Player | None":
        """The partner's place, while nobody has agreed to take it."""
        return next((player for player in self.current_players if player.is_awaited), None)


class Player(models.Model):
    """One place in an entry. A replaced player's row stays, because earlier line-ups name it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="players")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.PLAYER_NAME)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="tournament_players"
    )
    # Null for a bot, and for a place that is awaited.
    person = models.ForeignKey(Person, models.RESTRICT, null=True, blank=True, related_name="players")
    # Whose place this was before any merge, so that undoing one gives it back.
    merged_from = models.ForeignKey(Person, models.SET_NULL, null=True, blank=True, related_name="+")
    # A partner's place that nobody has agreed to yet, and the account that has been asked, if any.
    is_awaited = models.BooleanField(default=False)
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="partner_invitations"
    )
    # A built-in bot, or one version of an uploaded one; empty for a person.
    bot = models.CharField(max_length=limits.PLAYER_NAME, blank=True)
    replaced = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return shown_name(self.name)

    @property
    def written(self) -> str:
        """As a director would type it."""
        return f"bot:{self.bot}" if self.bot else self.name
