"""People and clubs in the admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.inspection import Inspected, InspectedInline, site
from accounts.models import Club, Membership, User


class MembershipInline(InspectedInline):
    """A person's clubs, or a club's members."""

    model = Membership
    fields = ["club", "user", "role", "joined_at"]


@admin.register(User, site=site)
class UserAdmin(Inspected):
    """Accounts and guests. Only an administrator sees e-mail addresses, or can search by one."""

    subject_kind = "user"
    list_display = ["username", "display_name", "is_guest", "is_active", "date_joined", "moderate"]
    list_filter = ["is_guest", "is_active", "is_moderator", "is_staff"]
    search_fields = ["username", "display_name", "former_username"]
    fields = [
        "moderate",
        "username",
        "display_name",
        "is_guest",
        "is_active",
        "is_moderator",
        "is_staff",
        "date_joined",
        "last_login",
    ]
    inlines = [MembershipInline]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """The fields, and for an administrator the address."""
        return [*self.fields, "email"] if request.user.is_staff else self.fields

    def get_search_fields(self, request: HttpRequest) -> Any:
        """The names, and for an administrator the address."""
        return [*self.search_fields, "email"] if request.user.is_staff else self.search_fields


@admin.register(Club, site=site)
class ClubAdmin(Inspected):
    """Clubs, without their invitations' keys."""

    subject_kind = "club"
    list_display = ["name", "is_public", "is_hidden", "created_at", "moderate"]
    list_filter = ["is_public", "is_hidden"]
    search_fields = ["name", "about"]
    fields = ["moderate", "name", "about", "is_public", "is_hidden", "time_zone", "created_at"]
    inlines = [MembershipInline]
