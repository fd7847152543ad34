"""Tables in the admin: who sat where, and never their logs, keys or secrets."""

from django.contrib import admin

from accounts.inspection import Inspected, InspectedInline, site
from games.models import Seat, Table


class SeatInline(InspectedInline):
    """A table's seats."""

    model = Seat
    fields = ["number", "name", "user", "bot"]


@admin.register(Table, site=site)
class TableAdmin(Inspected):
    """Tables, found by their title or by who sits at them."""

    list_display = ["id", "title", "status", "private", "created_at"]
    list_filter = ["status", "private", "tournament"]
    search_fields = ["title", "seats__name", "seats__user__username"]
    fields = ["title", "status", "maker", "private", "tournament", "created_at"]
    inlines = [SeatInline]
