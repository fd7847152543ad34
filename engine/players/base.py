"""What a player is, and how four of them play in one process."""

import random
from collections.abc import Sequence
from functools import cached_property

from engine.actions import Action, Push, TablePlay, Take
from engine.deal import Deal
from engine.errors import Illegal
from engine.events import Event, seen_by
from engine.match import Match, shuffled
from engine.rules import STANDARD, Rules
from engine.view import DRAW, View


class Player:
    """One seat for one match. Give it `draw` and `play`, and `see` if it should remember."""

    # The time for this reply. `botkit.run` keeps it true; with no clock it stays what a ladder gives at first.
    time_left_ms = 10_500

    def __init__(self, seed: int = 0) -> None:
        self.__seed = seed

    @cached_property
    def chance(self) -> random.Random:
        """Its own random numbers, from its seed. They are made when first wanted, since seeding is slow."""
        return random.Random(self.__seed)

    def see(self, events: list[Event]) -> None:
        """What this seat has seen since the last call."""

    def draw(self, view: View) -> Take | Push:
        """TAKE or PUSH, at the start of its turn."""
        raise NotImplementedError

    def play(self, view: View) -> Sequence[Action]:
        """One action or more. It is asked again until it discards or goes out."""
        raise NotImplementedError

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """The match is over."""


def finish_turn(player: Player, view: View) -> list[Action]:
    """Its draw or, once it has drawn, all the rest of its turn. A wrong play ends it, for the deal to refuse."""
    if view.phase == DRAW:
        drawn = player.draw(view)
        if not isinstance(drawn, Action):
            raise TypeError(f"draw() must return TAKE or PUSH, not {drawn!r}.")
        return [drawn]
    actions: list[Action] = []
    while view.hand:
        chosen = player.play(view)
        if not (isinstance(chosen, Sequence) and chosen and all(isinstance(one, Action) for one in chosen)):
            raise TypeError(f"play() must return a list of one action or more, not {chosen!r}.")
        actions += chosen
        for action in chosen:
            if not isinstance(action, TablePlay):
                return actions
            try:
                view = view.after(action)
            except Illegal:
                return actions
    return actions


def play_deal(game: Match | Deal, players: Sequence[Player], events: list[Event]) -> Deal:
    """Play on to the end of the deal, and give its last position. `events` are those not yet seen."""
    watchers = [(seat, player) for seat, player in enumerate(players) if type(player).see is not Player.see]
    match = game if isinstance(game, Match) else None
    deal = game.deal if isinstance(game, Match) else game
    while True:
        for seat, player in watchers:
            player.see(seen_by(seat, events))
        if deal.end:
            return deal
        player = players[deal.turn]
        view = deal.view(deal.turn)
        events = []
        for action in (player.draw(view),) if deal.phase == DRAW else player.play(view):
            if match:
                events += match.apply(action)
                deal = match.deal
            else:
                deal, news = deal.apply(action)
                events += news


def play_match(
    players: Sequence[Player], chance: random.Random, rules: Rules = STANDARD, tie_break: bool = False
) -> Match:
    """Play a whole match between four players, with decks that `chance` shuffles."""
    match = Match(rules, chance.randrange(4), tie_break)
    while not match.is_over:
        play_deal(match, players, match.start_deal(shuffled(chance)))
    for player in players:
        player.end(match.totals, match.winner)
    return match
