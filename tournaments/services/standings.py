"""A tournament's standings, worked out afresh from its results."""

from django.db.models import Max, Min

from tournaments.models import Entry, Pairing, Tournament
from tournaments.ranking.scores import DRAW, WIN, Result, Scores
from tournaments.ranking.table import Row, rank, with_knockout
from tournaments.services import knockout

Format = Tournament.Format
USUAL_TIEBREAKS = {
    Format.SWISS: ["buchholz_cut1", "buchholz", "head_to_head", "average_margin"],
    Format.ROUND_ROBIN: ["head_to_head", "sonneborn_berger", "average_margin"],
    Format.MIXER: ["average_margin", "average_points"],
}
# In a mixer several sit out at once, and it is no achievement.
BYE_POINTS = {Format.SWISS: WIN, Format.MIXER: DRAW}


def tiebreaks_of(tournament: Tournament) -> list[str]:
    return (
        []
        if tournament.is_knockout
        else list(tournament.tiebreaks or USUAL_TIEBREAKS[Format(tournament.format)])
    )


def scores_of(tournament: Tournament) -> Scores:
    """Of the rounds before any cut, or of the whole of a knockout."""
    pairings = tournament.pairings.exclude(status=Pairing.Status.DRAFT)
    if not tournament.is_knockout:
        pairings = pairings.filter(slot="")
    decided = pairings.exclude(outcome="").values_list("round__number", "sides", "winner", "totals", "absent")
    results = [Result(*row) for row in decided]
    unfinished = pairings.filter(outcome="").aggregate(first=Min("round__number"))["first"]
    last = pairings.aggregate(last=Max("round__number"))["last"] or 0
    seen = {entry for result in results for side in result.sides for entry in side} | set(
        tournament.bracket_seeds
    )
    entries = tournament.entries.values_list("pk", "status")
    return Scores(
        [entry for entry, status in entries if status == Entry.Status.CHECKED_IN or entry in seen],
        results,
        whole_rounds=unfinished - 1 if unfinished else last,
        bye_points=BYE_POINTS.get(Format(tournament.format), 0),
        scheduled=tournament.format not in BYE_POINTS,
    )


def standings_of(tournament: Tournament) -> list[Row]:
    rows = rank(scores_of(tournament), tiebreaks_of(tournament))
    if tournament.bracket_seeds:
        return with_knockout(rows, knockout.how_far(tournament, knockout.by_slot(tournament)))
    return rows
