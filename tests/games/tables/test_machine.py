"""The table's clocks, stand-ins and pauses. There is no database here, and time passes only when a test says so."""

from datetime import UTC, datetime, timedelta

import pytest

from core.refusals import Refusal
from engine.players import Greedy, finish_turn
from games.tables.machine import timing
from games.tables.machine.play import BotForfeit, BotMove, Move, Ready, Resume, Stop, Tick
from games.tables.machine.seating import Arrive, Close, CloseIfDeserted, ForgetAccount, GoAbsent, Join, Leave
from games.tables.machine.state import SeatState, TableState
from games.tables.machine.step import Effect, step
from games.tables.machine.timing import Due, DueFor

START = datetime(2026, 3, 1, 19, tzinfo=UTC)
BOT = {"bot": "greedy", "joined": True}


class Game:
    """Seat N's person is the account N + 1. The secrets are fixed, so the cards are too."""

    def __init__(self, people=4, in_browser=False, bot=BOT, **settings):
        bank = settings.get("clock_bank", 0)
        seats = tuple(
            SeatState(number, bank=bank, **(bot if number >= people else {})) for number in range(4)
        )
        settings = {"rules": {"deals": [5, 5]}, "pace": 0, "maker_id": 1, **settings}
        self.state = TableState(1, START, START, START, "1" * 64, seats, **settings)
        self.now = START
        for number in range(people):
            self.do(Join(number + 1, f"user{number}", f"Name {number}", number, in_browser))
        if not people:
            self.do(Tick())

    def do(self, command):
        self.state, self.effects = step(self.state, command, self.now, f"{self.state.revision:064x}")
        return self.state

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        return self.do(Tick())

    def refusal(self, command):
        with pytest.raises(Refusal) as refused:
            self.do(command)
        return refused.value.code

    @property
    def mover(self):
        return self.state.seat_to_play

    @property
    def due(self):
        return timing.next_due(self.state)

    @property
    def stand_ins(self):
        return [seat.stand_in for seat in self.state.seats]

    def choice(self):
        return finish_turn(Greedy(), self.state.position.view(self.mover.number))

    def own_move(self):
        return Move(self.mover.user_id, self.state.seq, [action.to_json() for action in self.choice()])

    def move(self):
        self.do(BotMove(self.state.seq, self.choice()) if self.mover.played_by_bot else self.own_move())

    def play_out_the_deal(self):
        deals = len(self.state.sheet)
        while len(self.state.sheet) == deals:
            self.move()


def after(seconds):
    return START + timedelta(seconds=seconds)


def test_a_turn_spends_its_own_time_and_then_the_bank():
    game = Game(clock_turn=10, clock_bank=100)
    slow = game.mover.number
    assert game.due == Due(after(110), DueFor.TICK)
    assert timing.time_left(game.wait(4), game.mover) == (6, 100)
    game.move()
    assert timing.time_left(game.wait(36), game.mover) == (0, 70)
    game.move()
    assert [seat.bank for seat in game.state.seats] == [70 if number == slow else 100 for number in range(4)]
    assert game.due == Due(after(150), DueFor.TICK)


def test_time_runs_out_at_the_deadline_and_not_before():
    game = Game(clock_turn=10, clock_bank=5, pace=1)
    game.wait(14.999)
    assert game.stand_ins == [""] * 4
    game.wait(0.001)
    assert (game.mover.stand_in, game.mover.bank, game.due.what) == ("timeout", 0, DueFor.BOT)


def test_the_turn_on_which_time_ran_out_is_the_stand_ins_to_finish():
    game = Game(clock_turn=10)
    late, move = game.mover, game.own_move()
    game.wait(10)
    assert [game.refusal(move), game.refusal(Resume(late.user_id))] == ["timed_out"] * 2
    game.do(Leave(late.user_id))
    assert game.refusal(move) == "timed_out"
    game.move()
    game.move()
    assert game.do(Resume(late.user_id)).seats[late.number].stand_in == ""


@pytest.mark.parametrize(("in_browser", "stand_in"), [(True, "timeout"), (False, "")])
def test_after_a_time_out_a_program_is_back_when_it_asks_but_a_person_must_say_so(in_browser, stand_in):
    game = Game(clock_turn=10, in_browser=in_browser)
    late = game.mover
    game.wait(10)
    game.move()
    game.move()
    assert game.do(Arrive(late.user_id, in_browser)).seats[late.number].stand_in == stand_in


def test_a_stand_ins_time_is_not_taken_from_the_bank():
    game = Game(clock_turn=10, clock_bank=100)
    away = game.mover
    game.do(Leave(away.user_id))
    game.wait(50)
    game.move()
    game.move()
    assert game.state.seats[away.number].bank == 100


def test_a_bot_stands_in_for_the_absent_only_while_someone_waits():
    game = Game()
    game.do(GoAbsent(range(4), START))
    assert (game.stand_ins, game.due) == ([""] * 4, None)
    game.do(Arrive(1, in_browser=True))
    assert game.stand_ins == ["", "absent", "absent", "absent"]
    game.do(Arrive(3, in_browser=True))
    assert game.stand_ins == ["", "absent", "", "absent"]


def test_in_an_event_bots_stand_in_even_if_everyone_has_gone():
    game = Game(tournament=True)
    game.do(GoAbsent(range(4), START))
    assert (game.stand_ins, game.due.what) == (["absent"] * 4, DueFor.UNATTENDED_BOT)


def test_a_stand_ins_move_is_dropped_if_the_person_came_back_while_it_thought():
    game = Game()
    user_id = game.mover.user_id
    game.do(Leave(user_id))
    thought = BotMove(game.state.seq, game.choice())
    game.do(Resume(user_id))
    assert [game.refusal(thought), game.refusal(BotForfeit(thought.seq, ""))] == ["stale"] * 2


def test_bots_keep_their_pace():
    game = Game(people=0, pace=2)
    game.wait(3)
    game.move()
    assert game.due == Due(after(5), DueFor.UNATTENDED_BOT)


def test_the_first_deal_waits_for_a_browsers_value():
    game = Game(people=1, in_browser=True, pace=1)
    assert (game.state.status, game.state.deal, game.due) == ("playing", 0, Due(after(2), DueFor.TICK))
    assert game.wait(2).deal == 1


@pytest.mark.parametrize(("clock", "deal"), [(None, 1), (60, 2)])
def test_a_summary_is_waited_for_but_with_a_clock_only_for_two_minutes(clock, deal):
    game = Game(people=2, in_browser=True, pace=1, clock_turn=clock)
    game.wait(2)
    game.play_out_the_deal()
    game.do(Ready(1))
    assert game.wait(119).deal == 1
    assert game.wait(1).deal == deal
    assert game.do(Ready(2)).deal == 2


def test_a_whole_match_has_each_effect_once_and_leaves_earlier_states_alone():
    game = Game(people=1, pace=0)
    first = game.state
    as_it_was = repr(first)
    effects = list(game.effects)
    while game.state.status == "playing":
        game.move()
        effects += game.effects
    assert effects == [Effect.TELL_STARTED, Effect.REDRAW_LOBBY, Effect.SCORE_MATCH, Effect.REDRAW_LOBBY]
    totals = [sum(points) for points in zip(*game.state.sheet, strict=True)]
    assert game.state.result == {"winner": totals.index(min(totals)), "stopped": None}
    assert (repr(first), game.due) == (as_it_was, None)
    assert game.do(Stop("abandoned")).result["stopped"] is None


@pytest.mark.parametrize(
    ("table", "job"),
    [
        ({"people": 0, "tournament": True}, "play_bot_match"),
        ({"people": 0, "tournament": True, "pace": 1}, ""),
        ({"people": 0, "tournament": True, "bot": {**BOT, "uploaded": True}}, "host_table"),
        ({"people": 1, "tournament": True, "bot": {**BOT, "uploaded": True}}, "host_table_with_people"),
        ({"people": 1, "bot": {**BOT, "uploaded": True}}, "host_friendly_table"),
    ],
)
def test_a_table_asks_once_for_the_job_that_plays_its_bots(table, job):
    game = Game(**table)
    assert (game.state.bot_job, Effect.QUEUE_BOT_JOB in game.effects) == (job, bool(job))
    game.do(ForgetAccount(1, "Former player"))
    assert (game.state.bot_job, Effect.QUEUE_BOT_JOB in game.effects) == (job, False)
    assert (game.due is None) == bool(job)


def test_a_forfeit_is_a_win_for_the_other_team():
    game = Game(people=0)
    loser = game.mover.number
    assert game.do(BotForfeit(game.state.seq, "It crashed.")).result["winner"] == 1 - loser % 2


def test_a_table_is_closed_only_if_nobody_else_would_lose_by_it():
    game = Game(people=2, clock_turn=10)
    game.do(CloseIfDeserted())
    assert [game.refusal(Close(1)), game.refusal(Close(2))] == ["conflict", "forbidden"]
    game.do(Leave(2))
    assert game.do(Close(1)).result["stopped"]["reason"] == "abandoned"
