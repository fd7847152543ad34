"""Results: as a director or a scorer enters or corrects them, and as the scoring task hands them back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.services.access import directs, require_director, require_scorer
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden, Refusal
from engine import PushError, Rules, scoring
from games.models import Match
from games.services.matches import submit_card
from tournaments.formats.state import NEITHER, Flag, winner_without
from tournaments.models import Entry, Pairing
from tournaments.models.audit import shown_result
from tournaments.services import audit, drawing, locking, outcomes, seating, sides
from tournaments.services.access import reread
from tournaments.services.change import changing
from tournaments.services.snapshot import Snapshot

Status = Pairing.Status
# What becomes of later matches. REDRAW replays them if none is known to have begun, and otherwise asks.
KEEP = "keep"
REPLAY = "replay"
REDRAW = "redraw"
Card = Sequence[Sequence[int]]


def check_card(pairing: Pairing, card: Card, whole: bool = True, totals_only: bool = False) -> None:
    """Refuses a card that no match could give. Unless `whole`, it may stop part of the way."""
    if pairing.tournament.venue_rules.takes_bots:
        message = _("A series is scored from its matches. Record a forfeit, or have it played again.")
        raise Conflict(message, code="is_a_series")
    rules = Rules.from_json(pairing.tournament.rules)
    try:
        if totals_only:
            scoring.check_totals(card[0], rules, tie_break=bool(pairing.slot))
        elif whole:
            scoring.check_card(card, rules, tie_break=bool(pairing.slot))
        else:
            scoring.check_scores(card)
    except PushError as error:
        raise Refusal(str(error), code="impossible_score") from None


def require_seen(pairing: Pairing, version: int) -> None:
    """Refuses a change from someone who has not seen the latest."""
    if version != pairing.version:
        message = _("Someone else has changed this result since you looked. It now reads: %(result)s.")
        raise Conflict(
            message % {"result": shown_result(audit.result_text(pairing))},
            code="changed",
            version=pairing.version,
        )


def write_card(pairing: Pairing, card: Card, totals_only: bool = False) -> None:
    """Puts a card on the pairing's sheet. With `totals_only`, its one line is the totals."""
    pairing.card = [list(deal) for deal in card]
    pairing.totals_only = totals_only


def send_for_scoring(pairing: Pairing) -> None:
    """Hands its card to the scoring job, in place of any table or earlier card."""
    outcomes.close_table(pairing)
    pairing.status = Status.SCORING
    pairing.dispute = ""
    # Each version of a card is a match of its own, so a late score of an old one is known for what it is.
    pairing.origin = f"card:{pairing.pk}.{pairing.key[:6]}.{pairing.version}"
    tournament = pairing.tournament
    submit_card(
        pairing.deals,
        tournament.rules,
        origin=pairing.origin,
        title=tournament.name,
        account=tournament.url,
        totals=pairing.card_totals if pairing.totals_only else None,
    )


def affected_by(pairing: Pairing) -> list[Pairing]:
    """The later matches whose draw rested on who won this one."""
    stage = pairing.stage
    others = pairing.tournament.pairings.select_related("round")
    if pairing.slot:
        slots = Snapshot(pairing.tournament).format_of(stage).slots_after(pairing.slot)
        # With real cards nothing shows that play has begun, so one that has been called to its table counts.
        return [one for one in others.filter(stage=stage, slot__in=slots) if one.has_begun or one.is_open]
    resting_on_it = Q(stage__phase__gt=stage.phase)
    if stage.format_class.draws_from_results:
        resting_on_it |= Q(stage=stage, round__number__gt=pairing.round.number)
    later = others.filter(resting_on_it).exclude(status=Status.DRAFT)
    # The first seat of each side: a bye rests on nothing.
    return list(later.filter(members__seat=0).filter(members__seat=1))


@contextmanager
def _editing(user: Viewer, pairing: Pairing) -> Iterator[Pairing]:
    require_scorer(user, pairing.tournament.club)
    with changing(pairing.tournament_id) as tournament:
        pairing = reread(pairing, tournament)
        if not pairing.takes_result:
            raise Conflict(
                _("This match has no two sides at a table, so it takes no result."), code="not_ready"
            )
        if pairing.status == Status.PLAYING and not directs(user, tournament.club):
            raise Forbidden(_("This match is being played online. Only a director can stop it."))
        yield pairing


def _require_fresh(user: Viewer, pairing: Pairing, version: int | None) -> None:
    # With no version given, a director may write on a blank sheet, or over what they wrote themselves.
    if version is not None or ((pairing.card or pairing.outcome) and pairing.entered_by_id != user.pk):
        require_seen(pairing, -1 if version is None else version)


def _upset_by(pairing: Pairing, winner: int | None, totals: Sequence[int] | None) -> list[Pairing] | None:
    """The later matches that a new result would upset, or None if it changes nothing that counts."""
    if pairing.slot:
        going_on = NEITHER if winner is None else winner
        return None if pairing.advancing in (None, going_on) else affected_by(pairing)
    if not pairing.outcome or pairing.winner != winner:
        return affected_by(pairing)
    if pairing.totals == (totals and list(totals)):
        return None
    # Margins break ties, so they can move a cut though the winner stands.
    return [one for one in affected_by(pairing) if one.stage_id != pairing.stage_id]


def _settle_later(
    user: Viewer, pairing: Pairing, winner: int | None, totals: Sequence[int] | None, later: str | None
) -> None:
    """Before a result is changed: decides what becomes of the matches that followed from it."""
    pairing.flags = [flag for flag in pairing.flags if flag != Flag.KEPT]
    affected = _upset_by(pairing, winner, totals)
    if affected is None:
        return
    if affected and not directs(user, pairing.tournament.club):
        message = _("Later matches were drawn from the old result, so only a director can change it.")
        raise Forbidden(message, code="later_matches")
    drawing.drop_draft(pairing.tournament)
    if later == REDRAW:
        affected = [one for one in affected if one.has_begun]
        later = None
    if affected and later is None:
        message = _("Later matches were drawn from the old result. Say whether to keep or replay them.")
        raise Conflict(message, code="later_matches", affected=[one.pk for one in affected])
    if affected and later == KEEP:
        pairing.flags += [Flag.KEPT] if pairing.slot else []
        audit.note_on(pairing, user, "kept")
    elif pairing.slot:
        outcomes.send_on(pairing, winner)
    elif affected:
        drawing.take_back_after(pairing.tournament, min(one.round.number for one in affected) - 1, user)


def enter_result(
    user: Viewer,
    pairing: Pairing,
    card: Card,
    version: int | None = None,
    later: str | None = None,
    totals_only: bool = False,
) -> Pairing:
    """Enters or corrects a card. `later` says what becomes of matches that followed from the old result."""
    with _editing(user, pairing) as pairing:
        check_card(pairing, card, totals_only=totals_only)
        is_entered = pairing.status in (Status.SCORING, Status.FINISHED)
        if is_entered and pairing.card == [list(deal) for deal in card]:
            return pairing
        _require_fresh(user, pairing, version)
        totals = scoring.totals_of(card)
        _settle_later(user, pairing, scoring.winner_of(totals), totals, later)
        action = "corrected" if pairing.outcome or pairing.status == Status.SCORING else "result"
        before = audit.result_text(pairing)
        write_card(pairing, card, totals_only)
        audit.note_on(pairing, user, action, before=before, card=audit.result_text(pairing))
        pairing.entered_by_id = user.pk
        send_for_scoring(pairing)
        outcomes.save(pairing)
    return pairing


def enter_totals(
    user: Viewer,
    pairing: Pairing,
    totals: Sequence[int],
    version: int | None = None,
    later: str | None = None,
) -> Pairing:
    """As `enter_result`, for a match whose deals were not written down."""
    return enter_result(user, pairing, [totals], version, later, totals_only=True)


def enter_forfeit(
    user: Viewer,
    pairing: Pairing,
    absent: Sequence[int],
    version: int | None = None,
    later: str | None = None,
) -> Pairing:
    """`absent` are the entries at fault: with one from each side, it is a double forfeit."""
    with _editing(user, pairing) as pairing:
        if not absent or not set(absent) <= set(pairing.entry_ids):
            raise Refusal(_("Name the entries of this match that forfeit."))
        _require_fresh(user, pairing, version)
        winner = winner_without(pairing.sides, absent)
        _settle_later(user, pairing, winner, None, later)
        audit.note_on(
            pairing,
            user,
            "double_forfeit" if winner is None else "forfeit",
            None if winner is None else 1 - winner,
        )
        pairing.entered_by_id = user.pk
        outcomes.forfeit(pairing, set(absent))
        outcomes.save(pairing)
    return pairing


def clear_result(user: Viewer, pairing: Pairing, version: int | None = None) -> Pairing:
    """The match is to be played, or played again. That is for a director to say."""
    require_director(user, pairing.tournament.club)
    with _editing(user, pairing) as pairing:
        _require_fresh(user, pairing, version)
        if any(one.has_begun or not pairing.slot for one in affected_by(pairing)):
            raise Conflict(
                _("Later matches followed from this one. Correct its result instead."), code="later_matches"
            )
        gone = pairing.tournament.entries.filter(pk__in=pairing.entry_ids, status__in=Entry.GONE)
        entry = gone.first()
        if entry:
            message = _(
                "%(entry)s has withdrawn or is disqualified. Reinstate them first, or correct the result instead."
            )
            raise Conflict(message % {"entry": entry.name}, code="withdrawn")
        drawing.drop_draft(pairing.tournament)
        audit.note_on(pairing, user, "cleared", before=audit.result_text(pairing))
        outcomes.wipe(pairing)
        pairing.status = Status.READY
        seating.seat_again(Snapshot(pairing.tournament), pairing)
        outcomes.save(pairing)
    # Online, it has been given a new table since.
    pairing.refresh_from_db()
    return pairing


def take_score(tournament_id: int, match: Match) -> None:
    """Makes a scorecard its pairing's result, in the scoring job's transaction. The next job goes on from it."""
    with locking.holding(tournament_id) as tournament:
        pairing = tournament.pairings.select_related("round").filter(origin=match.origin).first()
        if pairing is None:
            return
        if match.stopped and match.winner is None:
            # The site's fault, not theirs. The director's board offers to play it again.
            pairing.status = Status.READY
            audit.note_on(pairing, None, "abandoned")
        elif match.stopped:
            seat = match.stopped["seat"]
            audit.note_on(pairing, None, "forfeit", seat % 2)
            outcomes.forfeit(pairing, [pairing.entry_at(seat)])
        else:
            write_card(pairing, match.deals or [match.totals or (0, 0)], totals_only=not match.deals)
            pairing.totals = match.totals
            sides.mark_absent(pairing, ())
            outcomes.conclude(pairing, Pairing.Outcome.PLAYED, match.winner)
            audit.note_on(pairing, None, "scored", card=audit.card_text([match.totals or (0, 0)]))
        pairing.match = match
        # Scoring a card that someone has just seen changes nothing that they could overwrite.
        pairing.version += match.source != "card"
        pairing.save()
