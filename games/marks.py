"""A stored mark of the coach's, in its reader's language and with today's names.

Release 1.0 stored sentences, with no `cause`. Those are shown as they are.
"""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from engine import Push, Rules, Take
from engine.coach import Cause, Mistake
from engine.coach.decisions import after_plays, discard_of, goes_out
from engine.coach.hints import describe, describe_all
from engine.words import card_name, contract_name

Json = dict[str, Any]

# A mark's view does not say which house rules held, and whatever was played is legal under these.
ANY_RULES = Rules(all_wild_melds=True)

WHY = {
    Cause.PUSHED_WAY_OUT: gettext_lazy("With that card there was a way to go out."),
    Cause.PUSHED_OPENING: gettext_lazy("That card would have made %(contract)s, to open with."),
    Cause.PUSH_LET_OPEN: gettext_lazy("This push let %(name)s open."),
    Cause.PUSHED_WILD: gettext_lazy("This push gave %(name)s a wild card."),
    Cause.PUSHED_PLAYABLE: gettext_lazy("That card fitted a meld on the table."),
    Cause.PUSHED_NEEDED: gettext_lazy("That card was a step toward %(contract)s."),
    Cause.PUSH_FED: gettext_lazy("This push gave %(name)s two more cards to build with."),
    Cause.TAKE_LET_OUT: gettext_lazy(
        "%(name)s went out next. A push would have added two cards to that hand."
    ),
    Cause.TOOK_AND_DISCARDED: gettext_lazy("That card was thrown straight back. A push draws a new one."),
    Cause.TAKE_SPARED: gettext_lazy("A push would have drawn a new card, and given %(name)s two more."),
    Cause.MISSED_OUT: gettext_lazy("There was a way to play the whole hand."),
    Cause.MISSED_OUT_AND_LOST: gettext_lazy("The whole hand could be played. %(name)s went out instead."),
    Cause.DISCARD_LET_OUT: gettext_lazy("This discard let %(name)s go out."),
    Cause.DISCARD_LET_OPEN: gettext_lazy("This discard let %(name)s open."),
    Cause.MISSED_OPENING: gettext_lazy("The hand already held %(contract)s."),
    Cause.GAVE_WILD: gettext_lazy("This discard gave %(name)s a wild card."),
    Cause.DISCARDED_WILD: gettext_lazy("That card is wild, so it fits anywhere."),
    Cause.DISCARDED_PLAYABLE: gettext_lazy("That card fitted a meld on the table."),
    Cause.DISCARDED_NEEDED: gettext_lazy("That card was needed for %(contract)s."),
    Cause.DISCARD_FED: gettext_lazy("%(name)s took that card and played it at once."),
    Cause.HELD_BACK_AND_CAUGHT: ngettext_lazy(
        "Cards that could be played stayed in hand, and it ended with %(count)d point.",
        "Cards that could be played stayed in hand, and it ended with %(count)d points.",
        "count",
    ),
    Cause.HELD_BACK: ngettext_lazy(
        "%(count)d more card could have gone on the table.",
        "%(count)d more cards could have gone on the table.",
        "count",
    ),
    Cause.SPENT_WILD: gettext_lazy("This spent a wild card that was worth keeping."),
    Cause.PLAYED_TOO_SOON: gettext_lazy("This played cards that were worth keeping for now."),
    Cause.CAUGHT_WITH: ngettext_lazy(
        "The %(kept)s stayed in hand, and cost %(count)d point at the end.",
        "The %(kept)s stayed in hand, and cost %(count)d points at the end.",
        "count",
    ),
    Cause.KEPT_WORSE: gettext_lazy("That card was more useful than the %(kept)s."),
    Cause.OTHER_PLAYS: gettext_lazy("Other plays would have left a better hand."),
}


def in_words(stored: Json, names: Sequence[str]) -> Json:
    """The mark as docs/api-replays.md describes it."""
    if "cause" not in stored:
        return {**stored, **_from_sentences(stored)}
    mistake = Mistake.from_json(stored, ANY_RULES)
    why = _why(mistake, names)
    return {
        **stored,
        "played": describe_all(mistake.played, mistake.view),
        "better": describe_all(mistake.better, mistake.view),
        "reason": f"{describe(mistake.better[0], mistake.view)} {why}",
        "why": why,
        "advice": _advice(mistake),
    }


def advice_of(stored: Json) -> str:
    """For whoever tries the position again: what was done, and what would have been better."""
    if "cause" not in stored:
        return _from_sentences(stored)["advice"]
    mistake = Mistake.from_json(stored, ANY_RULES)
    first = mistake.played[0]
    if isinstance(first, Take):
        done = _("In the match, the %(card)s was taken.")
    elif isinstance(first, Push):
        done = _("In the match, the %(card)s was pushed.")
    else:
        done = _("In the match, the %(card)s was discarded.")
    card = discard_of(mistake.played) or mistake.view.upcard
    assert card
    return f"{done % {'card': card_name(card)}} {_advice(mistake)}"


def _from_sentences(stored: Json) -> Json:
    # Its reason opens with the first action and speaks only of that, so it suits a choice of one.
    reason = stored["reason"]
    why = reason.removeprefix(stored["better"]).strip() if reason.startswith(stored["better"]) else ""
    return {"cause": None, "why": why, "advice": _("Better: %(advice)s") % {"advice": stored["better"]}}


def _why(mistake: Mistake, names: Sequence[str]) -> str:
    details = mistake.details
    words = {**details, "contract": contract_name(mistake.view.contract)}
    if "seat" in details:
        words["name"] = names[details["seat"]]
    if "kept" in details:
        words["kept"] = card_name(details["kept"])
    return WHY[mistake.cause] % words


def _advice(mistake: Mistake) -> str:
    view = mistake.view
    better = mistake.better
    if isinstance(better[0], Take):
        return _("Better: take it.")
    if isinstance(better[0], Push):
        return _("Better: push it.")
    card = discard_of(better)
    if card is None or goes_out(view, better):
        return _("Better: go out.")
    after = after_plays(view, better)
    count = len(view.hand) - len(after.hand)
    if after.is_open and not view.is_open:
        text = _("Better: open, and discard the %(card)s.")
    elif count:
        text = ngettext(
            "Better: play %(count)d card, and discard the %(card)s.",
            "Better: play %(count)d cards, and discard the %(card)s.",
            count,
        )
    elif mistake.played[1:]:
        text = _("Better: play nothing yet, and discard the %(card)s.")
    else:
        text = _("Better: discard the %(card)s.")
    return text % {"card": card_name(card), "count": count}
