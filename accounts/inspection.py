"""Django's admin, as a place where moderators find and inspect things. It changes nothing."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation.kinds import page_of
from accounts.moderation.reports import require_moderator


class InspectionSite(admin.AdminSite):
    """The admin, entered through the site's own sign-in page and its limits on guessing."""

    site_header = _("Pushtable: find and inspect")
    site_title = "Pushtable"
    index_title = _("Find and inspect")

    def has_permission(self, request: HttpRequest) -> bool:
        """Moderators may look."""
        return isinstance(request.user, User) and request.user.moderates

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """It takes no password itself."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        require_moderator(request.user)
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Signing out is the site's too."""
        return redirect("account_logout")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without the pages that change an account, or that look rows up outside their model's own admin."""
        dropped = {"password_change", "password_change_done", "autocomplete", "view_on_site"}
        return [url for url in super().get_urls() if getattr(url, "name", None) not in dropped]


site = InspectionSite()


class ReadOnly:
    """The permissions of every model and inline in the admin."""

    view_on_site = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Moderators may look."""
        return site.has_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Changes go through the services."""
        return False

    has_change_permission = has_add_permission
    has_delete_permission = has_add_permission

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """All that are shown."""
        return self.get_fields(request, obj)  # type: ignore[attr-defined]


class InspectedInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg, misc, unused-ignore]
    """Rows that are listed on their parent's page. Name the `fields` to show."""


class Inspected(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg, misc, unused-ignore]
    """The base of every model's admin. Only the `fields` that it names are shown, so a new column is not."""

    # The kind of subject that its rows are, for the link to the moderators' page.
    subject_kind = ""
    actions = None
    ordering = ["-id"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert self.fields, "without fields, Django would show every column"

    def has_module_permission(self, request: HttpRequest) -> bool:
        """Moderators may look."""
        return site.has_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the page's own filters. Django would allow ?password__startswith=, which reads out a column."""
        return lookup in {f"{name}__exact" for name in self.list_filter}

    @admin.display(description=_("moderation"))
    def moderate(self, row: Any) -> str:
        """A link to the page on which something can be done about the row."""
        url = page_of(self.subject_kind, row.pk)
        return format_html('<a href="{}">{}</a>', url, _("Moderate"))
