"""The names that are offered while one is typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.services.access import directs, find_club
from core.text import searchable
from tournaments import limits
from tournaments.models import Entry, Player, Tournament
from tournaments.services import people
from tournaments.views.base import event_page

MOST_OFFERED = 8
# So many matches are read to find those that begin with what was typed.
MOST_READ = 100


def _words(request: HttpRequest) -> str:
    return searchable(request.GET.get("q", "")[: limits.PLAYER_NAME])


def _holds(name: str, words: str) -> bool:
    key = searchable(name)
    return all(word in key for word in words.split())


def _best_first(name: str, words: str) -> tuple[int, str]:
    key = searchable(name)
    return 0 if key.startswith(words) else 1 if f" {words}" in key else 2, key


@require_safe
def in_club(request: HttpRequest, club_id: int) -> HttpResponse:
    """The club's people and, for a director, its members who have not played yet."""
    club = find_club(request.user, club_id)
    people.require_may_see_people(request.user, club)
    words = _words(request)
    found = list(people.search(club, words)[:MOST_READ]) if words else []
    found = sorted(found, key=lambda person: _best_first(person.label, words))[:MOST_OFFERED]
    labels = [person.search_key for person in found]
    names = [
        {"id": one.pk, "name": one.label, "hint": one.reminder if labels.count(one.search_key) > 1 else ""}
        for one in found
    ]
    if words and directs(request.user, club):
        for member in people.members_without_a_person(club):
            if _holds(member.name, words) and searchable(member.name) not in labels:
                names.append({"id": None, "name": member.name, "hint": _("member")})
    return JsonResponse({"names": names[:MOST_OFFERED]})


@require_safe
@event_page
def in_event(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """An event's players, for whoever is looking for their table."""
    words = _words(request)
    players = Player.objects.filter(entry__tournament=tournament, replaced=False, is_awaited=False)
    names = set(players.exclude(entry__status=Entry.Status.WITHDRAWN).values_list("name", flat=True))
    found = [name for name in names if words and _holds(name, words)]
    found.sort(key=lambda name: _best_first(name, words))
    return JsonResponse({"names": [{"name": name} for name in found[:MOST_OFFERED]]})
