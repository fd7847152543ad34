"""Rounds, their matches, and who is on each side."""

import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.site_names import shown_name
from engine.scoring import totals_of
from tournaments import limits
from tournaments.formats.state import Flag, MatchOutcome, MatchStatus
from tournaments.models.entry import Entry, Player
from tournaments.models.stage import Stage
from tournaments.models.tournament import Tournament


def new_key() -> str:
    """The secret in the address of a score sheet."""
    return secrets.token_urlsafe(12)


def two_sides() -> list[list[int]]:
    """The first migration names this as a default."""
    return [[], []]


def _as_lined_up(entry: Entry, players: list[Player]) -> str:
    own = [player.name for player in players if player.entry_id == entry.pk]
    return entry.name if entry.has_own_name or not own else " & ".join(own)


class Round(models.Model):
    """Rounds are numbered through the whole event, whatever their stages."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="drawn_rounds")
    number = models.PositiveIntegerField()
    knockout = models.BooleanField(default=False)
    # Null while the round is a draft, which only directors see.
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_draw_a_round")]

    def __str__(self) -> str:
        return _("Round %(number)d") % {"number": self.number}

    @property
    def is_draft(self) -> bool:
        """True until it is published."""
        return self.published_at is None


class Pairing(models.Model):
    """A match or a bye in a tournament. Side 0 holds seats 0 and 2, side 1 seats 1 and 3."""

    Status = MatchStatus
    Outcome = MatchOutcome

    # At a table, or due there, with no accepted result.
    OPEN = (Status.READY, Status.PLAYING, Status.REPORTED, Status.DISPUTED)
    SETTLED = (Status.FINISHED, Status.BYE, Status.SKIPPED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pairings")
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table_number = models.PositiveIntegerField(null=True, blank=True)
    # Its place in a bracket, such as "W2.1"; empty in other rounds. A match with one must have a winner.
    slot = models.CharField(max_length=10, blank=True)
    status = models.CharField(max_length=10, choices=Status)
    flags = models.JSONField(default=list)
    # Counts changes, so that nobody saves over one they have not seen.
    version = models.PositiveIntegerField(default=0)

    # The score sheet as last written. It counts only once the scoring task has made it the result.
    key = models.CharField(max_length=16, unique=True, default=new_key)
    card = models.JSONField(default=list)
    # The card has one line, which is the totals: the deals were not written down.
    totals_only = models.BooleanField(default=False)
    reported_by = models.PositiveSmallIntegerField(null=True, blank=True)
    reported_from = models.CharField(max_length=64, blank=True)
    dispute = models.CharField(max_length=limits.REASON_LENGTH, blank=True)

    # The director who last set the result, and so has seen it.
    entered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    # The one match whose score is awaited or stands; scores of any other origin are stale.
    origin = models.CharField(max_length=60, blank=True, db_index=True)
    table = models.ForeignKey("games.Table", models.SET_NULL, null=True, blank=True, related_name="+")
    no_show_at = models.DateTimeField(null=True, blank=True)
    # Of an online fixture with no table yet: the side that has offered to play now, and when its offer lapses.
    ready_side = models.PositiveSmallIntegerField(null=True, blank=True)
    ready_until = models.DateTimeField(null=True, blank=True)

    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=14, choices=Outcome, blank=True)
    # Null unless played out: low wins, so a missing score must never read as 0.
    totals = models.JSONField(null=True, blank=True)
    # In a competition, how its series stands: a `SeriesScore`. `totals` are then of all its matches.
    series = models.JSONField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # The side that goes on in a bracket: the winner, unless a correction kept the bracket.
    advancing = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Filled in by `reading.Event`.
    entries: list[list[Entry]]
    players: list[list[Player]]

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["tournament", "status"]),
            models.Index(
                fields=["no_show_at"], condition=models.Q(no_show_at__isnull=False), name="pairing_no_show"
            ),
        ]

    def __str__(self) -> str:
        return self.slot or f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return f"{self.tournament.url}matches/{self.pk}/"

    @property
    def sheet_url(self) -> str:
        """Where its players report it. Whoever has this address may write on the sheet."""
        return reverse("tournaments:sheet", args=[self.key])

    @property
    def replay_url(self) -> str:
        """Where to watch it again, if it was played online."""
        if self.match is None or self.match.source != "table":
            return ""
        return self.match.get_absolute_url() + (f"?key={self.match.key}" if self.match.key else "")

    @cached_property
    def seated(self) -> list["SideMember"]:
        """Its `members`, read once. `services.sides` keeps this in step when it changes them."""
        return list(self.members.all())

    @property
    def sides(self) -> list[list[int]]:
        """The ids of the entries on each side."""
        sides: list[list[int]] = [[], []]
        for member in self.seated:
            if member.entry_id not in sides[member.team]:
                sides[member.team].append(member.entry_id)
        return sides

    @property
    def lineup(self) -> list[list[int]]:
        """The ids of the players on each side."""
        return [[member.player_id for member in self.seated if member.team == team] for team in (0, 1)]

    @property
    def absent(self) -> list[int]:
        """The ids of the entries that forfeited."""
        return sorted({member.entry_id for member in self.seated if member.absent})

    @property
    def entry_ids(self) -> list[int]:
        """The entries on either side."""
        return [entry for side in self.sides for entry in side]

    def entry_at(self, seat: int) -> int:
        """The id of the entry that holds one of the table's four seats."""
        return next(member.entry_id for member in self.seated if member.seat == seat)

    @property
    def deals(self) -> list[list[int]]:
        """Both sides' points in each deal, as far as they are known."""
        return [] if self.totals_only else self.card

    @property
    def card_totals(self) -> tuple[int, int]:
        """What the score sheet adds up to."""
        return totals_of(self.card)

    @property
    def given_totals(self) -> list[int] | None:
        """Those that were scored, or totals alone as soon as they are written, since no deals show them."""
        return list(self.card_totals) if self.totals_only and self.card else self.totals

    @property
    def score(self) -> list[int] | None:
        """What stands beside each side's name: its total, or the matches that it has won in a series."""
        return self.series["wins"] if self.series else self.totals

    @property
    def is_open(self) -> bool:
        """True while it is at a table, or due there, with no accepted result."""
        return self.status in self.OPEN

    @property
    def takes_result(self) -> bool:
        """Even one that an early end cut short, since it may have been played out all the same."""
        if self.status == self.Status.SKIPPED:
            return self.table_number is not None
        return self.status not in (self.Status.DRAFT, self.Status.WAITING, self.Status.BYE)

    @property
    def is_bye(self) -> bool:
        """True if one side went through with nobody to play."""
        return self.outcome == self.Outcome.BYE

    @property
    def has_begun(self) -> bool:
        """True once there is play or a result that a new draw would throw away."""
        return bool(self.card) or self.status in (
            self.Status.PLAYING,
            self.Status.SCORING,
            self.Status.FINISHED,
        )

    @property
    def names(self) -> list[str]:
        """An entry that is called after its players is shown as it lined up, whoever has joined it since."""
        return [
            shown_name(" & ".join(_as_lined_up(entry, players) for entry in side))
            for side, players in zip(self.entries, self.players, strict=True)
        ]

    @property
    def title(self) -> str:
        """What a match in a knockout or a group is called."""
        in_bracket = self.stage.format_class.match_title(self.slot, self.stage.size) if self.slot else ""
        return " · ".join(filter(None, [self.stage.title, in_bracket]))

    @property
    def shown_table(self) -> int | None:
        """The table that its players go to. A fixture that is played any time has one only if it is fixed."""
        if self.tournament.venue_rules.takes_bots:
            return None
        if not self.stage.format_class.any_order:
            return self.table_number
        return next(
            (entry.table_number for side in self.entries for entry in side if entry.table_number), None
        )

    @property
    def side_ready(self) -> int | None:
        """The side whose offer to play now still stands."""
        return self.ready_side if self.ready_until and self.ready_until > timezone.now() else None

    @property
    def notes(self) -> list[str]:
        """Its flags, in words."""
        return [str(Flag(flag).label) for flag in self.flags]


class SideMember(models.Model):
    """One player on one side of a pairing, and the entry that they play for."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="members", db_index=False)
    seat = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.CASCADE, related_name="appearances")
    # The entry forfeited. Where people enter alone, a partner is not to blame.
    absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["pairing", "seat"], name="one_member_a_seat")]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def team(self) -> int:
        """Its side: 0 or 1."""
        return self.seat % 2
