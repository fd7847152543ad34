from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.match import Match
from games.tables.machine.state import Cause, StandIn, StepKind, TableStatus
from games.tables.machine.timing import DueFor


class TableQuerySet(models.QuerySet["Table"]):
    """Tables, as the ORM reaches them."""

    def update(self, **changes: Any) -> int:
        """Any change is a new revision, by which every process knows that its copy is out of date."""
        return super().update(**{"revision": models.F("revision") + 1, **changes})


class Table(models.Model):
    """A table's settings and what it is waiting for. The play is in its log. Change it through `games.tables.store`.

    Deadlines and `seen_at` are in site time (`core.uptime`), which stands still while the site is down.
    """

    Status = TableStatus
    UNFINISHED = (TableStatus.WAITING, TableStatus.PLAYING)

    status = models.CharField(max_length=10, choices=TableStatus, default=TableStatus.WAITING)
    seq = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=200, blank=True)
    rules = models.JSONField(default=dict)
    pace = models.FloatField(default=1)
    clock_turn = models.PositiveIntegerField(null=True)
    clock_bank = models.PositiveIntegerField(default=0)
    private = models.BooleanField(default=False)
    key = models.CharField(max_length=32, blank=True)
    tournament = models.BooleanField(default=False)
    event_url = models.CharField(max_length=200, blank=True)
    lesson = models.BooleanField(default=False)
    tie_break = models.BooleanField(default=False)
    # Decided when the table is made, so that no stand-in or later bot can ever open a person's hand.
    open_hands = models.BooleanField(default=False)
    # A list of {"deck", "dealer"} that replaces the first shuffles, for lessons and tests.
    fixed_deals = models.JSONField(default=list)
    # The `match`, `deal`, `action` and `seat` of a position that is tried again here, and the coach's `mark` on it.
    # `seq` is where the copied play ends, and `points` are what that deal scored. Such a table makes no match.
    retry = models.JSONField(null=True)

    deal = models.PositiveSmallIntegerField(default=0)
    sheet = models.JSONField(default=list)
    summary = models.JSONField(null=True)
    result = models.JSONField(null=True)
    next_secret = models.CharField(max_length=64)
    watchers = models.PositiveIntegerField(default=0)
    last_chat = models.PositiveBigIntegerField(default=0)
    # How often something that it showed has been taken back: a name, its title or a line of chat.
    redactions = models.PositiveIntegerField(default=0, db_default=0)
    # The kind of job that plays all of this table's bots, if one does.
    bot_job = models.CharField(max_length=30, blank=True)
    # A worker has given its uploaded bots their sandboxes.
    hosted = models.BooleanField(default=False, db_default=False)
    # Since when the table has waited for this move, or for the next deal.
    waiting_since = models.DateTimeField(null=True)
    turn_started_at = models.DateTimeField(null=True)
    # When something next happens by itself: a bot's move, a time-out or a deal.
    due_at = models.DateTimeField(null=True)
    due_for = models.CharField(max_length=10, choices=DueFor, default=DueFor.TICK)
    seen_at = models.DateTimeField()

    paused_at = models.DateTimeField(null=True)
    # The latest things that a director did or said here.
    notices = models.JSONField(default=list)
    # A {"seat", "seq", "user"} for each time that a seat was given away: when, and whose it had been.
    substitutions = models.JSONField(default=list)
    # Why and when an event gave the match to one team, if it did.
    cause = models.CharField(max_length=10, choices=Cause, blank=True)
    decided_at = models.DateTimeField(null=True)

    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="table")
    next_table = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "-id"]),
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="tables_due"),
            models.Index(
                fields=["decided_at"], condition=models.Q(decided_at__isnull=False), name="tables_decided"
            ),
        ]

    def __str__(self) -> str:
        return self.origin

    def get_absolute_url(self) -> str:
        return f"/tables/{self.pk}/"

    @property
    def origin(self) -> str:
        """The origin of the match played here."""
        return f"table:{self.pk}"

    @property
    def called_off(self) -> bool:
        """Closed before any cards were dealt."""
        return bool(self.result) and not self.deal

    @property
    def invite_path(self) -> str:
        """The path to pass on, with the key if the table needs one."""
        return self.get_absolute_url() + (f"?key={self.key}" if self.private else "")


class Seat(models.Model):
    """One of a table's four places. `SeatState` says what its fields mean."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="table_seats")
    # A built-in bot's name or, if `uploaded`, whatever the bots app knows its bot by.
    bot = models.CharField(max_length=100, blank=True)
    uploaded = models.BooleanField(default=False)
    joined = models.BooleanField(default=False)

    present = models.BooleanField(default=False)
    # Until a seat that an event keeps is taken, this is when its person was last on any page of the site.
    seen_at = models.DateTimeField(null=True)
    disconnected = models.BooleanField(default=False)
    in_browser = models.BooleanField(default=False)
    stand_in = models.CharField(max_length=10, choices=StandIn, blank=True)
    bank = models.FloatField(default=0)
    ready = models.BooleanField(default=False)
    shuffle_value = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number")]
        indexes = [models.Index(fields=["seen_at"], condition=models.Q(present=True), name="seats_present")]

    def __str__(self) -> str:
        return f"seat {self.number} at table {self.table_id}"

    @property
    def is_open(self) -> bool:
        """Anyone may take it."""
        return not self.joined and self.user_id is None


class LogEntry(models.Model):
    """One line of a table's log. It holds hidden cards: only `games.tables.sight` may pass it on."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    deal = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=StepKind)
    seat = models.PositiveSmallIntegerField(null=True)
    move_id = models.CharField(max_length=64, blank=True)
    data = models.JSONField(default=dict)

    class Meta:
        db_table = "games_entry"
        verbose_name_plural = "log entries"
        constraints = [models.UniqueConstraint(fields=["table", "seq"], name="one_entry_a_seq")]

    def __str__(self) -> str:
        return f"entry {self.seq} at table {self.table_id}"


class ChatLine(models.Model):
    """Something said at a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # None for a line in the spectators' room.
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.CharField(max_length=300, blank=True)
    preset = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"chat line {self.pk}"


class Crowd(models.Model):
    """The spectators that one web process has at one table. The row lapses if the process dies."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="crowds", db_index=False)
    process = models.CharField(max_length=32)
    watchers = models.PositiveIntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "process"], name="one_crowd_a_process")]

    def __str__(self) -> str:
        return f"{self.watchers} watching table {self.table_id}"


class SeenDecks(models.Model):
    """Someone has downloaded a backup, and so may know the cards of every table up to `last_table`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    last_table = models.PositiveBigIntegerField()

    class Meta:
        verbose_name_plural = "seen decks"

    def __str__(self) -> str:
        return f"decks up to table {self.last_table}"
