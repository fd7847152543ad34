"""All that there is to know of a table at one revision. It is never changed: each command gives a new one."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from django.db.models import TextChoices

from engine import Deal, Event, Meld, Rules

Json = dict[str, Any]


class TableStatus(TextChoices):
    """How far a table's match has got."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class StandIn(TextChoices):
    """Why a bot is playing a person's seat."""

    TIMEOUT = "timeout"
    ABSENT = "absent"
    LEFT = "left"


class Cause(TextChoices):
    """Why an event gave a match to one team, without its being played out."""

    NO_SHOW = "no_show"
    FORFEIT = "forfeit"
    AWARDED = "awarded"


class NoticeKind(TextChoices):
    """What a director did, of which a table is told."""

    PAUSED = "paused"
    UNPAUSED = "unpaused"
    TIME = "time"
    WAIT = "wait"
    MESSAGE = "message"
    SUBSTITUTE = "substitute"


class StepKind(TextChoices):
    """What a line of a table's log records."""

    DEAL = "deal"
    MOVE = "move"
    STOP = "stop"
    SCORE = "score"


@dataclass(frozen=True, slots=True)
class Step:
    """A line of the log, with its events and the melds after them. Only `sight` may pass on its hidden cards."""

    seq: int
    deal: int
    kind: str
    seat: int | None
    move_id: str
    data: Json
    events: list[Event]
    melds: tuple[Meld, ...]


@dataclass(frozen=True, slots=True)
class SeatState:
    """One seat, and whoever holds it. `joined` is false while it is open, or kept for someone."""

    number: int
    name: str = ""
    user_id: int | None = None
    username: str | None = None
    bot: str = ""
    uploaded: bool = False
    joined: bool = False
    present: bool = False
    in_browser: bool = False
    stand_in: str = ""
    bank: float = 0
    ready: bool = False
    shuffle_value: str = ""
    disconnected: bool = False

    @property
    def is_open(self) -> bool:
        """Anyone may take it."""
        return not self.joined and self.user_id is None

    @property
    def played_by_bot(self) -> bool:
        """A bot holds it, or stands in for its person."""
        return bool(self.bot or self.stand_in)


@dataclass(frozen=True, slots=True)
class TableState:
    """A table at the site time `now`. Fields that share a name with a column of `Table` are stored in it."""

    id: int
    now: datetime
    created_at: datetime
    seen_at: datetime
    next_secret: str
    seats: tuple[SeatState, ...]

    maker_id: int | None = None
    title: str = ""
    rules: Json = field(default_factory=dict)
    pace: float = 1
    clock_turn: int | None = None
    clock_bank: int = 0
    private: bool = False
    key: str = ""
    tournament: bool = False
    event_url: str = ""
    lesson: bool = False
    tie_break: bool = False
    open_hands: bool = False
    fixed_deals: list[Json] = field(default_factory=list)
    retry: Json | None = None

    status: str = TableStatus.WAITING
    revision: int = 0
    seq: int = 0
    deal: int = 0
    # The end of the log: at least as far back as the start of the latest deal.
    steps: tuple[Step, ...] = ()
    position: Deal | None = None
    waiting_since: datetime | None = None
    turn_started_at: datetime | None = None
    sheet: list[list[int]] = field(default_factory=list)
    summary: Json | None = None
    result: Json | None = None
    match_id: int | None = None
    scorecard: Json | None = None
    next_table_id: int | None = None
    bot_job: str = ""
    hosted: bool = False
    watchers: int = 0
    last_chat: int = 0
    redactions: int = 0

    paused_at: datetime | None = None
    notices: list[Json] = field(default_factory=list)
    substitutions: list[Json] = field(default_factory=list)
    cause: str = ""
    decided_at: datetime | None = None
    # The match's, once it has its scorecard.
    stand_ins: list[Json] = field(default_factory=list)

    @property
    def clock_time(self) -> datetime:
        """The time that the table's clocks show, which stands still during a pause."""
        return self.paused_at or self.now

    @property
    def url(self) -> str:
        """The path of the table's page."""
        return f"/tables/{self.id}/"

    @property
    def house_rules(self) -> Rules:
        """`rules`, as the engine takes them."""
        return self.position.rules if self.position else Rules.from_json(self.rules)

    @property
    def this_deal(self) -> tuple[Step, ...]:
        """The log from the start of the latest deal."""
        if not self.steps or self.steps[0].deal == self.deal:
            return self.steps
        return tuple(step for step in self.steps if step.deal == self.deal)

    @property
    def seat_to_play(self) -> SeatState | None:
        """Whose turn it is. Nobody's before, between and after the deals."""
        if self.status != TableStatus.PLAYING or self.position is None or self.position.end:
            return None
        return self.seats[self.position.turn]

    def seat_of(self, user_id: int | None) -> SeatState | None:
        """The seat that this account has taken."""
        if user_id is not None:
            for seat in self.seats:
                if seat.joined and seat.user_id == user_id:
                    return seat
        return None

    def with_seat(self, number: int, **changes: Any) -> Self:
        """The same table with one seat changed."""
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))
