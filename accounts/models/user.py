"""Accounts."""

import re
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.lookups import IExact, IRegex
from django.utils.translation import gettext_lazy as _

from accounts.limits import NAME_LENGTH


class User(AbstractUser):
    """An account. A guest's has a name, but no password."""

    display_name = models.CharField(_("name at the table"), max_length=NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(default=False)

    @property
    def name(self) -> str:
        """What other people see."""
        return self.display_name or self.username


class SameName(IExact):
    """SQLite knows the case of A to Z only. It would let in both Émile and émile, who are one name to PostgreSQL."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        """Compare by a regular expression where the name is not ASCII."""
        if isinstance(self.rhs, str) and not self.rhs.isascii():
            return IRegex(self.lhs, f"^{re.escape(self.rhs)}$").as_sql(compiler, connection)
        return self.as_sql(compiler, connection)


User._meta.get_field("username").register_lookup(SameName)
