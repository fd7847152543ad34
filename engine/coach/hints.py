"""What a good player would do next, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions import TAKE, Action, Discard, Lay, LayOff, Open, Push, Swap, Take
from engine.cards import POINTS, Card, is_wild
from engine.coach.decisions import after_plays, goes_out
from engine.events import Event
from engine.finder import find_meld, find_play, going_out, layoffs, shortfall, swap_places
from engine.players import Master, Player, finish_turn
from engine.players.memory import Memory
from engine.plays import without
from engine.view import DRAW, PLAY, View
from engine.words import card_name, contract_name, joined
from engine.words import gettext as _


class Hint(NamedTuple):
    """The rest of the draw or of the turn. The reason is for its first action."""

    actions: list[Action]
    reason: str


def hint_for(view: View, events: list[Event], adviser: type[Player] = Master) -> Hint:
    """`events` are those of the deal so far, as this seat saw them."""
    actions = advised(view, events, adviser)
    return Hint(actions, reason_for(actions, view, events))


def advised(view: View, events: list[Event], adviser: type[Player] = Master) -> list[Action]:
    """A hint's actions. Whoever the adviser is, they go out if the hand can."""
    if view.phase == DRAW and take_goes_out(view):
        return [TAKE]
    player = adviser()
    player.see(events)
    actions = finish_turn(player, view)
    if view.phase == DRAW or goes_out(view, actions):
        return actions
    return going_out(view) or actions


def take_goes_out(view: View) -> bool:
    """Whether the hand could go out with the upcard."""
    assert view.upcard
    return going_out(view._replace(hand=(*view.hand, view.upcard), upcard=None, phase=PLAY)) is not None


def reason_for(actions: Sequence[Action], view: View, events: list[Event]) -> str:
    """The first of these actions as advice, and why."""
    memory = Memory()
    memory.see(events)
    return f"{describe(actions[0], view)} {_reason(actions, view, memory)}"


def describe_all(actions: Sequence[Action], view: View) -> str:
    """A sentence of advice for each action."""
    sentences = []
    for action in actions:
        sentences.append(describe(action, view))
        view = after_plays(view, [action])
    return " ".join(sentences)


def describe(action: Action, view: View) -> str:
    """The action as a sentence of advice."""
    match action:
        case Take() | Push():
            text = _("Take the %(card)s.") if isinstance(action, Take) else _("Push the %(card)s.")
            return text % {"card": card_name(view.upcard or "")}
        case Open(melds):
            return _("Open with %(melds)s.") % {
                "melds": joined([_("a %(meld)s") % {"meld": m.name} for m in melds])
            }
        case Lay(meld):
            return _("Lay a %(meld)s.") % {"meld": meld.name}
        case LayOff(card, onto):
            return _("Lay off the %(card)s on the %(meld)s.") % {
                "card": card_name(card),
                "meld": view.melds[onto].name,
            }
        case Swap(card, source, index, then):
            meld = view.melds[source]
            names = {"card": card_name(card), "wild": card_name(meld.cards[index]), "meld": meld.name}
            if isinstance(then, Lay):
                text = _("Swap the %(card)s for the %(wild)s in the %(meld)s, and lay a %(into)s with it.")
                into = then.meld
            else:
                text = _(
                    "Swap the %(card)s for the %(wild)s in the %(meld)s, and lay that off on the %(into)s."
                )
                into = view.melds[then.onto]
            return text % {**names, "into": into.name}
    return _("Discard the %(card)s.") % {"card": card_name(action.card)}


def _reason(actions: Sequence[Action], view: View, memory: Memory) -> str:
    first = actions[0]
    if isinstance(first, Take | Push):
        return _why_draw(isinstance(first, Take), view)
    if goes_out(view, actions):
        return _("You can go out this turn.")
    if isinstance(first, Discard):
        return _why_discard(first.card, view, memory)
    if isinstance(first, Open):
        return _("That makes the contract, and from then on you can shed cards on any meld.")
    if isinstance(first, Swap):
        return _("That frees a wild, which you can use at once.")
    return _("Cards on the table cannot count against you.")


def _use_of(card: Card, others: tuple[Card, ...], view: View) -> str | None:
    if is_wild(card):
        return _("It is wild, so it fits anywhere.")
    if not view.is_open:
        before = shortfall(others, view.contract, view.rules)
        if shortfall((*others, card), view.contract, view.rules) >= before:
            return None
        if before <= 1:
            return _("With it you can open.")
        return _("It brings you closer to %(contract)s.") % {"contract": contract_name(view.contract)}
    if any(swap_places(card, view.melds, view.rules)):
        return _("You can swap it for a wild on the table.")
    if any(layoffs(card, view.melds, view.rules)):
        return _("You can lay it off at once.")
    meld = find_meld((card, *others), view.rules, wilds=1)
    return _("It makes a meld with cards that you hold.") if meld and card in meld.cards else None


def _why_draw(take: bool, view: View) -> str:
    assert view.upcard
    use = _use_of(view.upcard, view.hand, view)
    left = (view.seat + 1) % 4
    if take and take_goes_out(view):
        return _("With it you can go out.")
    if take:
        return use or _(
            "It is of little use to you, but two more cards would do more for the opponent on your left."
        )
    if view.opened[left] and view.hand_sizes[left] <= 4:
        return _("The opponent on your left is close to going out, and two more cards will slow them.")
    if use:
        return _("You could use it, but it is worth more to give the opponent on your left two extra cards.")
    return _("It does nothing for your hand, and the opponent on your left gets two more cards to be rid of.")


def _why_discard(card: Card, view: View, memory: Memory) -> str:
    left = (view.seat + 1) % 4
    if view.is_open and find_play(view):
        return _("Keep what you could still play: it will take more cards with it later.")
    if _use_of(card, without(view.hand, (card,)), view):
        return _("Every card has a use, and this is the one you can best spare.")
    if any(other[0] == card[0] for other in memory.refused[left]):
        return _("You do not need it, and the opponent on your left has turned down that rank before.")
    if POINTS[card] >= 10:
        return _("You do not need it, and it would cost %(points)d if you were caught with it.") % {
            "points": POINTS[card]
        }
    return _("It has the least to do with your other cards.")
