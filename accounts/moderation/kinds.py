"""The kinds of thing that can be reported. Accounts lie below the other apps, so each registers its own."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import NotFound, Refusal

LARGEST_ID = 2**63 - 1

M = TypeVar("M", bound=Model)
Fields = dict[str, Any]

_registered: dict[str, "SubjectKind[Any]"] = {}


@dataclass(frozen=True)
class Fact:
    """One line of what a moderator is shown. `marked` picks out the reported line among its neighbours."""

    label: str
    text: str
    url: str = ""
    marked: bool = False


class SubjectKind(Generic[M]):
    """What moderation needs to know of one kind of subject. Subclass it in an app's `subjects.py`."""

    # Its key in the API and in addresses.
    name: str
    title: str | Promise
    model: type[M]
    # What hiding one does, in a sentence for the moderator.
    hiding: str | Promise
    can_be_renamed = True

    def find(self, subject_id: int, lock: bool = False) -> M:
        """The subject, whoever may see it."""
        rows = self.model._default_manager.all()
        if lock:
            rows = rows.select_for_update(no_key=True)
        subject = rows.filter(pk=subject_id).first() if subject_id <= LARGEST_ID else None
        if subject is None:
            raise missing()
        return subject

    def is_visible(self, request: HttpRequest, subject: M) -> bool:
        """Whether the asker can see the subject, and so may report it."""
        return True

    def is_open_to_moderators(self, subject: M) -> bool:
        """Whether a moderator may open its page even if they cannot see it on the site."""
        return True

    def label(self, subject: M) -> str:
        """Its name, or its words."""
        return str(subject)

    def url(self, subject: M) -> str:
        """The page that shows it."""
        return str(subject.get_absolute_url())  # type: ignore[attr-defined]

    def account(self, subject: M) -> User | None:
        """The one person who answers for it, if there is one."""
        return None

    def bearer(self, subject: M) -> User | None:
        """Whom an act on it touches. If that is a moderator, only an administrator may act."""
        return self.account(subject)

    def context(self, subject: M) -> list[Fact]:
        """What a moderator needs to judge it. Never cards, keys or source."""
        return []

    def renamed(self, subject: M, name: str) -> Fields:
        """The fields that give it this name. Raises Refusal if it may not have it."""
        raise Refusal(_("This has no name to change."))

    def hidden(self, subject: M) -> Fields:
        """The fields that hide it."""
        raise NotImplementedError

    def change(self, subject: M, fields: Fields) -> None:
        """Store these fields, and carry them to wherever the subject is shown. Undoing calls it too."""
        for field, value in fields.items():
            setattr(subject, field, value)
        subject.save(update_fields=list(fields))


def register(kind: type[SubjectKind[Any]]) -> type[SubjectKind[Any]]:
    """A class decorator that makes a kind reportable."""
    _registered[kind.name] = kind()
    return kind


@cache
def all_kinds() -> dict[str, SubjectKind[Any]]:
    """Every app's kinds, by name."""
    autodiscover_modules("subjects")
    return dict(sorted(_registered.items()))


def kind_named(name: str) -> SubjectKind[Any]:
    """The kind with this name, or NotFound."""
    if name not in all_kinds():
        raise missing()
    return all_kinds()[name]


def page_of(kind: str, subject_id: int) -> str:
    """The address of the moderators' page for a subject."""
    return reverse("moderation:subject", args=[kind, subject_id])


def missing() -> NotFound:
    """The refusal for a subject that is gone, which is also that for one that the asker may not see."""
    return NotFound(_("What you mean is gone, or is private."))
