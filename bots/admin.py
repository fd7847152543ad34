"""Bots in the admin, without their source, their logs or the reports that may quote either."""

from django.contrib import admin

from accounts.inspection import Inspected, InspectedInline, site
from bots.models import Bot, Version


class VersionInline(InspectedInline):
    """A bot's uploads."""

    model = Version
    fk_name = "bot"
    fields = ["number", "status", "reason", "size", "created_at"]


@admin.register(Bot, site=site)
class BotAdmin(Inspected):
    """Bots, found by their name or their author's."""

    subject_kind = "bot"
    list_display = ["name", "owner", "paused", "is_hidden", "deleted", "moderate"]
    list_filter = ["paused", "is_hidden", "deleted", "built_in"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username", "owner__display_name"]
    fields = [
        "moderate",
        "name",
        "owner",
        "paused",
        "is_hidden",
        "deleted",
        "built_in",
        "pause_reason",
        "created_at",
    ]
    inlines = [VersionInline]
