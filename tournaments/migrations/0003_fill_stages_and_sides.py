"""Turns each event's format into stages, its settings into options, and its sides into rows."""

from typing import Any

from django.db import migrations

KNOCKOUTS = ("single_elimination", "double_elimination")
OPTIONS = ("rounds", "cut", "cut_format", "third_place")


def fill(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        tournament.options = {name: getattr(tournament, name) for name in OPTIONS}
        tournament.save(update_fields=["options"])
        _make_stages(apps, tournament)
        _make_members(apps, tournament)


def _make_stages(apps: Any, tournament: Any) -> None:
    main = {"name": "main", "format": tournament.format, "usual_rounds": tournament.usual_rounds}
    if tournament.format in KNOCKOUTS:
        _make_stage(apps, tournament, 1, tournament.pairings.all(), **main)
        return
    _make_stage(apps, tournament, 1, tournament.pairings.filter(slot=""), **main)
    if tournament.cut:
        in_bracket = tournament.pairings.exclude(slot="")
        _make_stage(apps, tournament, 2, in_bracket, name="knockout", format=tournament.cut_format)


def _make_stage(apps: Any, tournament: Any, number: int, pairings: Any, **fields: Any) -> None:
    stage = tournament.stages.create(number=number, phase=number, **fields)
    pairings.update(stage=stage)
    first = pairings.order_by("round__number").first()
    if first is None:
        return
    opening = pairings.filter(round=first.round).order_by("pk").values_list("sides", flat=True)
    sides = [side for both in opening for side in both]
    if first.round.published_at:
        stage.started_at = first.round.published_at
        stage.size = sum(map(len, sides))
        stage.save()
    if stage.format in KNOCKOUTS:
        StageEntry = apps.get_model("tournaments", "StageEntry")
        StageEntry.objects.bulk_create(
            StageEntry(stage=stage, entry_id=side[0], seed=seed)
            for side, seed in zip(sides, _seeds_in_bracket_order(len(sides)), strict=True)
            if side
        )


def _seeds_in_bracket_order(leaves: int) -> list[int]:
    order = [1]
    while len(order) < leaves:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def _make_members(apps: Any, tournament: Any) -> None:
    SideMember = apps.get_model("tournaments", "SideMember")
    players = apps.get_model("tournaments", "Player").objects.filter(entry__tournament=tournament)
    entry_of = dict(players.values_list("pk", "entry"))
    SideMember.objects.bulk_create(
        SideMember(
            pairing_id=pairing,
            seat=team + 2 * place,
            entry_id=entry_of[player],
            player_id=player,
            absent=entry_of[player] in absent,
        )
        for pairing, lineup, absent in tournament.pairings.values_list("pk", "lineup", "absent")
        for team, side in enumerate(lineup)
        for place, player in enumerate(side)
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_stages_and_sides")]

    operations = [migrations.RunPython(fill)]
