"""Makes a club's people from the names and accounts in its entries."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from core.text import searchable

ANONYMOUS = "Former player"


def fill(apps: Any, schema_editor: Any) -> None:
    for club in apps.get_model("accounts", "Club").objects.values_list("pk", flat=True):
        _fill_club(apps, club)


def _fill_club(apps: Any, club: int) -> None:
    Person = apps.get_model("tournaments", "Person")
    Player = apps.get_model("tournaments", "Player")
    in_club = Player.objects.filter(entry__tournament__club=club, bot="")
    players = list(in_club.select_related("entry", "user").order_by("pk"))
    times = _times_of(apps, club, players)
    busy: dict[int, set[Any]] = defaultdict(set)

    def make(name: str, **fields: Any) -> Any:
        return Person.objects.create(club_id=club, name=name, search_key=searchable(name), **fields)

    def give(player: Any, person: Any) -> None:
        player.person = person
        busy[person.pk] |= times[player.pk]

    by_account: dict[int, Any] = {}
    accounts_called: dict[str, set[Any]] = defaultdict(set)
    for player in players:
        if player.user:
            if player.user_id not in by_account:
                by_account[player.user_id] = make(player.name, user=player.user)
            give(player, by_account[player.user_id])
            for name in (player.name, player.user.display_name or player.user.username):
                accounts_called[name.casefold()].add(player.user)

    # A name is an account's if no other account could be meant. A guest's counts only where there is no other.
    called: dict[str, list[Any]] = defaultdict(list)
    for name, accounts in accounts_called.items():
        likely = [user for user in accounts if not user.is_guest] or list(accounts)
        if len(likely) == 1:
            called[name].append(by_account[likely[0].pk])

    for player in players:
        if player.user:
            continue
        if player.name == ANONYMOUS:
            give(player, make(ANONYMOUS, is_anonymous=True))
            continue
        namesakes = called[player.name.casefold()]
        person = next((one for one in namesakes if busy[one.pk].isdisjoint(times[player.pk])), None)
        if person is None:
            person = make(player.name)
            namesakes.append(person)
        give(player, person)
    Player.objects.bulk_update(players, ["person"], 200)


def _times_of(apps: Any, club: int, players: list[Any]) -> dict[int, set[Any]]:
    """When each player was in their event. Two who were in at once are two people; one who came back is one."""
    times: dict[int, set[Any]] = defaultdict(set)
    members = apps.get_model("tournaments", "SideMember").objects.filter(pairing__tournament__club=club)
    for player, drawn in members.filter(absent=False).values_list("player", "pairing__round"):
        times[player].add(("round", drawn))
    for player in players:
        if not player.replaced and player.entry.status != "withdrawn":
            times[player.pk].add(("end of event", player.entry.tournament_id))
    return times


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_people")]

    operations = [migrations.RunPython(fill)]
