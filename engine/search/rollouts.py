"""Playing a position out, to see what it is worth."""

from engine.deal import Deal


def rollout(deal: Deal) -> Deal:
    """The deal's last position, with `greedy` in every seat. `play_deal` takes other players."""
    # Imported here so that a built-in player may itself import this package.
    from engine.players import Greedy, play_deal

    return play_deal(deal, [Greedy()] * 4, [])


def margin_for(seat: int, deal: Deal) -> int:
    """The other team's points less those of this seat's team, once the deal has ended. More is better."""
    points = deal.points
    return points[1 - seat % 2] - points[seat % 2]
