"""What the graphs of the chance of winning are drawn from. Each chance is team 0's."""

from collections.abc import Sequence

from django.core.cache import cache
from django.utils.translation import ngettext

from core.live.regions import digest_of
from engine.evaluation import chances_along, public_chance, turning_points
from engine.evaluation.course import Positions
from games.services.review import frames_by_deal
from games.tables import rows, sight, store
from games.tables.machine import log
from games.tables.machine.state import Json, StepKind, TableState
from games.teams import names_in_team, team_name

KEPT_SECONDS = 60


def chances_json(deals: Sequence[Positions], names: Sequence[str]) -> Json:
    """With every hand known, so only for deals that are over: a chance for each position, and the turning points."""
    chances = [chances_along(positions) for positions in deals]
    points = turning_points(deals, chances, names)
    return {"deals": chances, "turning_points": [point._asdict() for point in points]}


def public_chances(table: TableState) -> Json:
    """A spectator's chance after each dealing and move so far. A crowd that asks at once is served by one replay."""

    def along_the_log() -> Json:
        deals: list[list[float]] = []
        position = None
        for step in rows.read_log(table.id, 0, table.seq):
            if step.kind == StepKind.DEAL:
                deals.append([])
            if step.kind in (StepKind.DEAL, StepKind.MOVE):
                position = log.replay([step], table.house_rules, position)[1]
                assert position
                deals[-1].append(round(public_chance(position.view(None)), 3))
        return {"seq": table.seq, "deals": deals}

    key = f"public-chances.{digest_of(repr((table.id, table.created_at, table.seq)))}"
    return dict(cache.get_or_set(key, along_the_log, KEPT_SECONDS) or {})


def turns_to_list(chances: Json, names: Sequence[str]) -> list[Json]:
    """The turning points of `chances_json`, each with its `swing` in words, from the side that gained."""
    turns = []
    for turn in chances["turning_points"]:
        team = int(turn["after"] < turn["before"])
        before, after = (round(100 * abs(team - turn[moment])) for moment in ("before", "after"))
        text = ngettext(
            "Deal %(deal)d: %(team)s goes from %(before)d%% to %(after)d%%.",
            "Deal %(deal)d: %(team)s go from %(before)d%% to %(after)d%%.",
            names_in_team(names, team),
        )
        words = {"team": team_name(names, team), "before": before, "after": after}
        turns.append({**turn, "swing": text % {**words, "deal": turn["deal"]}})
    return turns


def broadcast_with_chances(table: TableState, number: int) -> Json:
    """A finished deal with open hands, and the `chances` up to its end. No later deal has any part in them."""
    shown = sight.broadcast(table, number)
    record = store.record_of(table)
    return {**shown, "chances": chances_json(frames_by_deal(record)[: shown["deal"]], record["players"])}
