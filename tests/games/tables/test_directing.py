"""What a director can do to a table, and who is credited with its play. There is no database here."""

import pytest

from engine.records import replay
from games.tables.machine import log, timing
from games.tables.machine.directing import (
    NOTICES_KEPT,
    AddTime,
    Award,
    NoteConnection,
    Pause,
    StartWithStandIns,
    Substitute,
    Tell,
    Unpause,
)
from games.tables.machine.play import BotForfeit, BotMove, Resume
from games.tables.machine.seating import Arrive, GoAbsent, Join, Leave
from games.tables.machine.shares import shares_of
from games.tables.machine.state import Cause, SeatState, TableState
from games.tables.machine.step import Effect
from games.tables.sight import Scene
from games.tables.wording import shares_json
from tests.games.tables.test_machine import START, Game, after

CLOCK = {"clock_turn": 30, "clock_bank": 60, "tournament": True}


def shown(game, seat=None):
    return Scene(game.state).state(seat)


def said(game):
    return [notice["text"] for notice in shown(game)["notices"]]


def waiting(**settings):
    """Seat 0 is kept for account 1, who has not come. The rest are bots."""
    game = Game(people=0, **settings)
    seats = (SeatState(0, "Ann", user_id=1), *game.state.seats[1:])
    game.state = TableState(1, START, START, START, "1" * 64, seats, pace=0, **settings)
    return game


def test_a_pause_stops_moves_and_clocks_and_costs_nobody_any_time():
    game = Game(**CLOCK)
    game.wait(40)
    game.do(Pause())
    game.wait(3600)
    game.do(Pause())
    assert (game.refusal(game.own_move()), game.due, game.stand_ins) == ("paused", None, [""] * 4)
    assert (shown(game)["paused"], shown(game)["clock"]["bank_left"]) == (True, 50)
    game.do(Unpause())
    assert (game.due.at, said(game)) == (after(3690), ["The pause is over. Play goes on."])
    game.move()


def test_a_pause_stops_bots_and_deals():
    game = Game(people=0, pace=1)
    game.do(Pause())
    assert game.refusal(BotMove(game.state.seq, game.choice())) == "stale"
    assert game.refusal(BotForfeit(game.state.seq, "Too slow.")) == "stale"
    game.do(Unpause())
    game.play_out_the_deal()
    game.wait(2)
    game.do(Pause())
    assert (game.wait(100).deal, shown(game)["pause"]["seconds"]) == (1, 4)
    game.do(Unpause())
    assert (game.wait(3).deal, game.wait(1).deal) == (1, 2)


def test_a_table_that_fills_during_a_pause_deals_after_it():
    game = waiting(**CLOCK)
    game.do(Pause())
    game.wait(50)
    assert (game.do(Join(1, "ann", "Ann")).status, game.wait(50).deal) == ("playing", 0)
    assert (game.do(Unpause()).deal, game.state.turn_started_at) == (1, after(100))


def test_added_time_reaches_one_bank_or_all_and_lets_someone_back_in():
    game = Game(**CLOCK)
    late = game.mover
    game.wait(90)
    assert game.refusal(Resume(late.user_id)) == "timed_out"
    game.do(AddTime(120, late.number))
    game.do(Resume(late.user_id))
    assert sorted(seat.bank for seat in game.do(AddTime(5)).seats) == [65, 65, 65, 125]
    assert said(game) == [
        f"The director added 2 minutes to the clock of {late.name}.",
        "The director added 5 seconds to every clock.",
    ]
    assert Game().refusal(AddTime(5)) == "no_clock"


def test_a_message_sent_twice_shows_once_and_only_the_latest_are_kept():
    game = Game()
    for text in ["100% <tea>", "100% <tea>"]:
        game.do(Tell(text))
    assert said(game) == ["The director says: 100% <tea>"]
    for _ in range(9):
        game.wait(11)
        game.do(Tell("Tea"))
    assert said(game) == ["The director says: Tea"] * NOTICES_KEPT


def test_a_substitute_takes_over_the_cards_and_the_one_replaced_has_none():
    game = Game(**CLOCK)
    old = game.mover
    move = game.own_move()
    game.wait(80)
    game.do(Substitute(old.number, "Sue", 9, "sue"))
    assert (game.refusal(move), Scene(game.state).state_for(old.user_id)["view"]["hand"]) == ("no_seat", None)
    assert Effect.CALL_PLAYERS in game.effects and game.mover.stand_in == "absent"
    game.do(Arrive(9, in_browser=True))
    assert (game.mover.name, timing.time_left(game.state, game.mover)) == ("Sue", (30, 60))
    other = (old.number + 1) % 4
    assert game.refusal(Substitute(other, "Sue", 9, "sue")) == "seated"
    assert game.refusal(Substitute(other, old.name, old.user_id)) == "seen_cards"
    assert game.do(Substitute(old.number, old.name, old.user_id)).seat_of(9) is None
    assert Game(people=0, open_hands=True).refusal(Substitute(0, "Sue", 9, "sue")) == "open_hands"


@pytest.mark.parametrize("winner", [0, 1])
def test_an_awarded_match_has_a_record_that_any_reader_can_check(winner):
    game = Game(**CLOCK)
    game.move()
    game.do(Pause())
    state = game.do(Award(winner, Cause.AWARDED, "Rudeness."))
    assert (state.result["winner"], state.paused_at, Effect.SCORE_MATCH in game.effects) == (
        winner,
        None,
        True,
    )
    record = log.record_from(state, state.steps)
    assert (replay(record).winner, set(record["stopped"])) == (winner, {"reason", "seat", "detail"})
    assert Scene(state).news(None, state.steps[-1:])["lines"] == [
        f"The director awards the match to Name {winner} & Name {winner + 2}."
    ]
    assert game.do(Award(1 - winner, Cause.AWARDED)).result["winner"] == winner
    for command in (Pause(), Unpause(), AddTime(5), Tell("Hello"), Substitute(0, "Easy", bot="random")):
        assert game.refusal(command) == "not_playing"


def test_a_stand_in_starts_for_someone_who_can_then_take_the_seat():
    game = waiting(**CLOCK)
    assert (game.do(StartWithStandIns([0])).status, game.stand_ins[0]) == ("playing", "absent")
    game.do(Arrive(1, in_browser=True))
    assert game.stand_ins[0] == "" and shown(game, 0)["view"]["hand"]


def test_a_lost_connection_is_shown_and_changes_no_play_and_a_move_calls_nobody():
    game = Game(**CLOCK)
    game.do(NoteConnection(1, connected=False))
    assert (shown(game)["seats"][0]["disconnected"], game.stand_ins) == (True, [""] * 4)
    assert not game.do(NoteConnection(1, connected=True)).seats[0].disconnected
    game.move()
    assert game.effects == []


def played_with(commands):
    """The shares of a match of one deal, in which these commands came before those of seat 0's turns."""
    game = Game(rules={"deals": [5]}, tournament=True)
    turn = 0
    while game.state.status == "playing":
        number = game.mover.number
        if number == 0 and game.state.position.phase == "draw":
            if turn in commands:
                game.do(commands[turn])
            turn += 1
        game.move()
    assert turn > 4
    return shares_json(shares_of(game.state, game.state.steps), [seat.name for seat in game.state.seats])


@pytest.mark.parametrize(
    ("commands", "left"),
    [
        ({1: Leave(1), 2: Resume(1)}, False),
        ({4: Leave(1)}, True),
        ({4: GoAbsent([0], after(0))}, True),
    ],
)
def test_a_result_says_how_much_a_stand_in_played_and_who_left(commands, left):
    [share] = played_with(commands)
    turns = share["turns"] - 4 if left else 1
    assert (share["seat"], share["stand_in"], share["left"]) == (0, turns, left)
    assert share["text"].startswith(f"A stand-in played {turns} of {share['turns']} turns")


def test_coming_back_at_the_end_does_not_make_it_yours_and_a_substitute_is_named():
    [share] = played_with({0: Leave(1)})
    assert played_with({0: Leave(1), share["turns"] - 1: Resume(1)})[0]["left"]
    [share] = played_with({2: Substitute(0, "Greedy 1", bot="greedy")})
    assert (share["before_substitute"], share["stand_in"], share["left"]) == (2, 0, False)
    assert share["text"].startswith("Greedy 1 came in as a substitute after 2 of")
    assert played_with({}) == []
