"""Carrying the new name of an account or a bot into events."""

from collections.abc import Collection, Mapping

from accounts.models import User
from tournaments import limits
from tournaments.models import AuditLine, Player
from tournaments.services import scrubbing
from tournaments.services.anonymity import rename_everywhere


def rename_account(user: User, before: Collection[str]) -> None:
    """Where a club knows them by another name, which a director typed, that stays."""
    name = user.name[: limits.PLAYER_NAME]
    written = {old[: limits.PLAYER_NAME].casefold() for old in before}
    for person in user.people.order_by("club"):
        if person.name.casefold() in written:
            rename_everywhere(person, name)
    places = Player.objects.filter(user=user)
    named = [pk for pk, old in places.values_list("pk", "name") if old.casefold() in written]
    scrubbing.rename_players(places.filter(pk__in=named), name)
    rename_substitute(user, name)


def rename_substitute(user: User, name: str) -> None:
    """A substitute has no entry, so the log's lines about seats name their account."""
    for key in ("player", "after"):
        lines = AuditLine.objects.filter(action__in=["substituted", "seat_time", "stood_in"])
        for line in lines.filter(**{f"details__{key}_user": user.pk}):
            line.details[key] = name
            line.save(update_fields=["details"])


def rename_bot(name: str, refs: Mapping[str, str]) -> None:
    """`refs` maps each of its versions' old references to the new."""
    for old, new in refs.items():
        Player.objects.filter(bot=old).update(bot=new)
    players = Player.objects.filter(bot__in=refs.values())
    scrubbing.rename_players(players.exclude(name=name), name)
