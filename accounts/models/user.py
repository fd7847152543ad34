"""Accounts."""

import re
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.lookups import IExact, IRegex
from django.utils.translation import gettext_lazy as _

from accounts.likeness import likeness
from accounts.limits import NAME_LENGTH

# In English, since names are stored with results. `site_names` translates it for a reader.
GUEST_MARK = "guest"


class User(AbstractUser):
    """An account. A guest's has a name, but no password."""

    display_name = models.CharField(_("name at the table"), max_length=NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(default=False)
    # They began against bots, where nobody is asked, so they are asked when they first meet people.
    needs_name = models.BooleanField(default=False, db_default=False)
    is_moderator = models.BooleanField(default=False, db_default=False)
    # Another account went by this display name first, so it is shown with a mark that tells them apart.
    is_namesake = models.BooleanField(default=False, db_default=False)
    # A username that a moderator took away. It still signs in, since its owner may not know the new one.
    former_username = models.CharField(max_length=150, blank=True, db_default="")
    # The one that they picked. Until then, each browser's own is used.
    language = models.CharField(max_length=15, blank=True, default="", db_default="")
    # That of the browser in which they last signed in. It is for mail, which has no browser to ask.
    browser_language = models.CharField(max_length=15, blank=True, default="", db_default="")
    # Kept by `save`, for finding look-alikes.
    username_likeness = models.CharField(max_length=32, db_index=True, editable=False, db_default="")
    name_likeness = models.CharField(max_length=32, db_index=True, editable=False, db_default="")

    def save(self, **options: Any) -> None:
        """Store the likenesses with the names."""
        fields = options.get("update_fields")
        if fields is None or {"username", "display_name", "is_namesake"} & set(fields):
            self.username_likeness = likeness(self.username)
            self.name_likeness = likeness(self.name)
            if fields is not None:
                options["update_fields"] = [*fields, "username_likeness", "name_likeness"]
        super().save(**options)

    @property
    def name(self) -> str:
        """What other people see."""
        if self.display_name and self.is_namesake:
            return f"{self.display_name} ({GUEST_MARK if self.is_guest else self.username})"
        return self.display_name or self.username

    @property
    def mail_language(self) -> str:
        """The language in which to write to them, or empty if nothing is known."""
        return self.language or self.browser_language

    @property
    def moderates(self) -> bool:
        """Whether this is a moderator, as every administrator is."""
        return self.is_active and (self.is_moderator or self.is_staff)

    @property
    def page_url(self) -> str:
        """The page of this player's matches, which the games app serves."""
        return f"/players/{self.pk}/"


class SameName(IExact):
    """SQLite knows the case of A to Z only. It would let in both Émile and émile, who are one name to PostgreSQL."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        """Compare by a regular expression where the name is not ASCII."""
        if isinstance(self.rhs, str) and not self.rhs.isascii():
            return IRegex(self.lhs, f"^{re.escape(self.rhs)}$").as_sql(compiler, connection)
        return self.as_sql(compiler, connection)


User._meta.get_field("username").register_lookup(SameName)
