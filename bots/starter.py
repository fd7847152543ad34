"""A Push bot. Try it with `pushtable match THIS_FILE greedy`; what it prints goes to its log."""

from engine import PUSH, TAKE, Action, Card, Discard, Push, Take, View, is_wild, points
from engine.botkit import Player, run
from engine.finder import find_play, layoffs, shortfall


class Starter(Player):
    def draw(self, view: View) -> Take | Push:
        """Take the upcard if it helps. Otherwise push it on the next opponent."""
        assert view.upcard
        if view.is_open:
            helps = any(layoffs(view.upcard, view.melds, view.rules))
        else:
            helps = self.missing(view, [*view.hand, view.upcard]) < self.missing(view, list(view.hand))
        return TAKE if helps else PUSH

    def play(self, view: View) -> list[Action]:
        """Called until it discards: make any play to the table that there is, and then discard."""
        if play := find_play(view):
            return [play]
        return [Discard(min(view.hand, key=lambda card: self.worth(view, card)))]

    def worth(self, view: View, card: Card) -> tuple[int, ...]:
        rest = list(view.hand)
        rest.remove(card)
        needed = 0 if view.is_open else self.missing(view, rest)
        return is_wild(card), needed, -points([card])

    def missing(self, view: View, hand: list[Card]) -> int:
        return shortfall(hand, view.contract, view.rules)


if __name__ == "__main__":
    run(Starter)
