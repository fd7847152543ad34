"""An event's final places, for whatever is awarded by them."""

from dataclasses import dataclass

from tournaments.models import Entry, Tournament
from tournaments.services.snapshot import Snapshot


@dataclass(frozen=True)
class FinalPlace:
    """Where one entry finished. Those whom no tie-break separates share a place, and the disqualified are last."""

    entry: int
    place: int
    disqualified: bool
    withdrawn: bool


@dataclass(frozen=True)
class FinalPlaces:
    """Best first. `champion` is None until the event is over, and if first place is shared or empty."""

    places: list[FinalPlace]
    champion: int | None


def final_places(tournament: Tournament) -> FinalPlaces:
    """The places that an event's results give. If nobody won its knockout, nobody has place 1."""
    snapshot = Snapshot(tournament)
    rows = snapshot.standings()
    places = [
        FinalPlace(
            entry=row.entry,
            place=row.rank,
            disqualified=row.entry in snapshot.disqualified,
            withdrawn=snapshot.statuses[row.entry] == Entry.Status.WITHDRAWN,
        )
        for row in rows
    ]
    return FinalPlaces(places, snapshot.champion_among(rows))
