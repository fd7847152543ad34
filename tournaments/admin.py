"""Events and clubs' people in the admin, without the draw's seed or the score sheets' keys."""

from django.contrib import admin

from accounts.inspection import Inspected, site
from tournaments.models import Person, Tournament


@admin.register(Tournament, site=site)
class TournamentAdmin(Inspected):
    """Events, found by their name or their club's."""

    subject_kind = "tournament"
    list_display = ["name", "club", "status", "is_hidden", "moderate"]
    list_filter = ["status", "venue", "is_hidden"]
    search_fields = ["name", "club__name"]
    fields = [
        "moderate",
        "name",
        "club",
        "format",
        "status",
        "venue",
        "is_hidden",
        "starts_at",
        "place",
        "description",
    ]


@admin.register(Person, site=site)
class PersonAdmin(Inspected):
    """Clubs' people, with or without an account."""

    subject_kind = "person"
    list_display = ["name", "note", "club", "user", "moderate"]
    list_select_related = ["club", "user"]
    search_fields = ["name", "note", "club__name", "user__username"]
    fields = ["moderate", "name", "note", "club", "user"]
