from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.limits import NAME_LENGTH


class User(AbstractUser):
    display_name = models.CharField(_("name at the table"), max_length=NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(default=False)

    @property
    def name(self) -> str:
        return self.display_name or self.username
