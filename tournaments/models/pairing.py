import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.scoring import totals_of
from tournaments import limits
from tournaments.draws.bracket import FINAL, RESET, THIRD
from tournaments.models.entry import Entry, Player
from tournaments.models.tournament import Tournament


def new_key() -> str:
    return secrets.token_urlsafe(12)


def two_sides() -> list[list[int]]:
    return [[], []]


def _as_lined_up(entry: Entry, players: list[Player]) -> str:
    own = [player.name for player in players if player.entry_id == entry.pk]
    return entry.name if entry.has_own_name or not own else " & ".join(own)


class Round(models.Model):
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
        return self.published_at is None


class Pairing(models.Model):
    """A match or a bye in a tournament. Side 0 holds seats 0 and 2, side 1 seats 1 and 3."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        WAITING = "waiting", _("Waiting for earlier matches")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("Playing")
        REPORTED = "reported", _("Awaiting confirmation")
        DISPUTED = "disputed", _("Disputed")
        SCORING = "scoring", _("Being scored")
        FINISHED = "finished", _("Finished")
        BYE = "bye", _("Bye")
        SKIPPED = "skipped", _("Not played")

    class Outcome(models.TextChoices):
        PLAYED = "played", _("Played")
        FORFEIT = "forfeit", _("Forfeit")
        DOUBLE_FORFEIT = "double_forfeit", _("Double forfeit")
        BYE = "bye", _("Bye")

    class Flag(models.TextChoices):
        REMATCH = "rematch", _("These sides have met before.")
        SECOND_BYE = "second_bye", _("This is not their first bye.")
        REPEAT_PARTNERS = "repeat_partners", _("Two of these players have been partners before.")
        UNEVEN_POINTS = "uneven_points", _("The sides have different points.")
        ADJUSTED = "adjusted", _("A director changed this pairing.")
        ADDED = "added", _("This table was added after the draw.")
        KEPT = "kept", _("The result was corrected, and the bracket was kept as it stood.")

    # At a table, or due there, with no accepted result.
    OPEN = (Status.READY, Status.PLAYING, Status.REPORTED, Status.DISPUTED)
    SETTLED = (Status.FINISHED, Status.BYE, Status.SKIPPED)
    # In `advancing`, after a double forfeit.
    NEITHER = 2

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table_number = models.PositiveIntegerField(null=True, blank=True)
    # Its place in a bracket, such as "W2.1"; empty in other rounds.
    slot = models.CharField(max_length=10, blank=True)
    status = models.CharField(max_length=10, choices=Status)
    sides = models.JSONField(default=two_sides)  # entry ids
    lineup = models.JSONField(default=two_sides)  # player ids
    flags = models.JSONField(default=list)
    # Counts changes, so that nobody saves over one they have not seen.
    version = models.PositiveIntegerField(default=0)

    # The score sheet as last written. It counts only once the scoring task has made it the result.
    key = models.CharField(max_length=16, unique=True, default=new_key)
    card = models.JSONField(default=list)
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

    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=14, choices=Outcome, blank=True)
    # Null unless played out: low wins, so a missing score must never read as 0.
    totals = models.JSONField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # The entries that forfeited. In a mixer, their partners are not to blame.
    absent = models.JSONField(default=list)
    # The side that goes on in a bracket: the winner, unless a correction kept the bracket.
    advancing = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Filled in by reading.Event.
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
    def replay_url(self) -> str:
        if self.match is None or self.match.source != "table":
            return ""
        return self.match.get_absolute_url() + (f"?key={self.match.key}" if self.match.key else "")

    @property
    def entry_ids(self) -> list[int]:
        return [*self.sides[0], *self.sides[1]]

    @property
    def card_totals(self) -> tuple[int, int]:
        return totals_of(self.card)

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def takes_result(self) -> bool:
        """Even one that an early end cut short, since it may have been played out all the same."""
        if self.status == self.Status.SKIPPED:
            return self.table_number is not None
        return self.status not in (self.Status.DRAFT, self.Status.WAITING, self.Status.BYE)

    @property
    def is_bye(self) -> bool:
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
            " & ".join(_as_lined_up(entry, players) for entry in side)
            for side, players in zip(self.entries, self.players, strict=True)
        ]

    @property
    def stage(self) -> str:
        """What a knockout match is called."""
        if not self.slot:
            return ""
        letter, depth = self.slot[0], self.slot[1:].partition(".")[0]
        if named := {FINAL: _("Final"), RESET: _("Second final"), THIRD: _("Third place")}.get(self.slot):
            return str(named)
        if self.tournament.is_double_elimination:
            half = _("Winners' stage %(number)s") if letter == "W" else _("Losers' stage %(number)s")
            return half % {"number": depth}
        left = len(self.tournament.bracket_seeds) >> (int(depth) - 1)
        names = {0: "", 2: _("Final"), 4: _("Semi-final"), 8: _("Quarter-final")}
        return str(names.get(left, _("Last %(count)d") % {"count": left}))

    @property
    def notes(self) -> list[str]:
        return [str(self.Flag(flag).label) for flag in self.flags]
