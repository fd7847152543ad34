"""How a match moves its players' ratings."""

from typing import NamedTuple

from openskill.models import PlackettLuce

# Puts OpenSkill's 25 ± 8.3 on a scale that people know.
SCALE = 60
# One match of Push is mostly luck, so a result says less than the library assumes.
MODEL = PlackettLuce(beta=12.5)
FIRST_RATING = SCALE * MODEL.mu


class Skill(NamedTuple):
    """OpenSkill's belief about one player."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma


class RatedMatch(NamedTuple):
    """A match that was played out. `order` sorts it among its day's, and `sides` hold players' keys."""

    order: str
    pairing: int
    sides: list[list[str]]
    totals: list[int]

    def column_for(self, team: int) -> int:
        """Where it counts for this side among wins, draws and losses. Low wins."""
        margin = self.totals[1 - team] - self.totals[team]
        return 0 if margin > 0 else 1 if margin == 0 else 2


def rate(skills: dict[str, Skill], match: RatedMatch) -> None:
    """Moves the skills of a match's players, unless one bot holds several seats so that the sides do not compare."""
    first, second = match.sides
    if len(first) != len(second) or not set(first).isdisjoint(second):
        return
    teams = [[MODEL.rating(*skills[key]) for key in side] for side in match.sides]
    ranks = [float(total > min(match.totals)) for total in match.totals]
    for side, team in zip(match.sides, MODEL.rate(teams, ranks=ranks), strict=True):
        for key, rated in zip(side, team, strict=True):
            skills[key] = Skill(rated.mu, rated.sigma)


def chance_of_winning(skill: Skill) -> float:
    """With an average partner, against an average pair."""
    average = MODEL.rating()
    return MODEL.predict_win([[MODEL.rating(*skill), average], [average, average]])[0]
