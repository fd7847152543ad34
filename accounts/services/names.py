"""Which names a person may take. Names that are stored already are never judged again."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import limits
from accounts.likeness import bare_forms, bare_words, likeness, likenesses, skeleton
from accounts.models import Act, User
from accounts.models.user import GUEST_MARK
from accounts.site_names import GUEST
from core.refusals import NotFound, Refusal
from core.text import clean_name, searchable, spellings

# Refused as any word of a name.
TITLES = (
    "admin",
    "admins",
    "administrator",
    "administrador",
    "sysadmin",
    "moderator",
    "moderators",
    "moderador",
)
# Refused as a whole name, with or without a number. The last few are what the site itself calls people and bots.
RESERVED = (
    *TITLES,
    *("pushtable", "pushtableteam", "pushtablesupport"),
    *("formerplayer", "hiddenplayer", "deletedbot", "hiddenbot"),
)
# A person with one of these names would seem to speak for the site. A bot says nothing, and may have them.
RESERVED_FROM_PEOPLE = (*RESERVED, "mod", "staff", "support", "system", "root", "official")
_GUESTS_USERNAME = re.compile(rf"{GUEST_MARK}-[0-9a-f]{{12}}", re.IGNORECASE)


def account_named(username: str) -> User:
    """The account with this username, suspended or not, or that had it until a moderator changed it."""
    if len(username) <= limits.LABEL_LENGTH:
        for spelling in spellings(username):
            user = User.objects.filter(username__iexact=spelling).first() or formerly_called(spelling)
            if user:
                return user
    raise NotFound(_("There is no account called “%(name)s”.") % {"name": username[: limits.NAME_LENGTH]})


def formerly_called(username: str) -> User | None:
    """The account from which a moderator took this username."""
    return User.objects.filter(former_username__iexact=username).first() if username else None


def refuse_reserved(name: str, reserved: tuple[str, ...] = RESERVED) -> None:
    """Refuse a name that claims an office on the site."""
    forms = bare_forms(name)
    if forms & set(map(skeleton, reserved)) or bare_words(name) & set(map(skeleton, TITLES)):
        raise Refusal(
            _("That name is kept for the site and its moderators. Choose another."), code="name_taken"
        )


def _refuse_official(name: str, user: User | None = None) -> None:
    refuse_reserved(name, RESERVED_FROM_PEOPLE)
    _refuse_moderators_name(name, user)


def _refuse_moderators_name(name: str, user: User | None = None) -> None:
    officers = _others(user).filter(Q(is_staff=True) | Q(is_moderator=True))
    if _called(officers, name).exists():
        raise Refusal(
            _("That name is too like a moderator's. Add an initial, or choose another."), code="name_taken"
        )


def refuse_reserved_username(username: str) -> None:
    """Refuse a username that would pass for an officer's or a guest's."""
    _refuse_official(username)
    if skeleton(username) == skeleton(GUEST_MARK) or _GUESTS_USERNAME.fullmatch(username):
        raise Refusal(_("That name is kept for guests. Choose another."), code="name_taken")


def refuse_taken_username(username: str, user: User | None = None) -> None:
    """Refuse a username that passes for what another account is called."""
    if _called(_others(user), username).exists() or formerly_called(username) not in (None, user):
        raise Refusal(_("That name is too like another account's. Choose another."), code="name_taken")


def check_operators_username(username: str) -> User | None:
    """Refuse a username that not even the operator may give. Gives an account that it resembles, if any does.

    A club's list may hold both Leila and Lelia, and a script's both player_i and player_l.
    """
    _refuse_moderators_name(username)
    if not searchable(username).isascii() or formerly_called(username):
        refuse_taken_username(username)
    return _called(_others(None), username).first()


def clean_new_username(username: str, user: User) -> str:
    """The username that a moderator gives to an account."""
    username = User.normalize_username(clean_name(username, limits.NAME_LENGTH))
    try:
        User.username_validator(username)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    refuse_reserved_username(username)
    refuse_taken_username(username, user)
    return username


def refuse_removed(kind: str, name: str, subject_id: int | None = None) -> None:
    """Refuse a name that a moderator took from this subject, or from any of its kind if none is given."""
    acts = Act.objects.in_force().filter(kind=kind, action__in=[Act.Action.RENAME, Act.Action.HIDE])
    if subject_id is not None:
        acts = acts.filter(subject_id=subject_id)
    # Someone who had no display name was shown by their username, which is the act's label.
    removed = {
        old or label
        for before, label in acts.values_list("before", "label")
        for old in before.values()
        if isinstance(old, str)
    }
    if likenesses(name) & {likeness(old) for old in removed if old}:
        raise Refusal(_("A moderator removed that name. Choose another."), code="name_taken")


def has_namesake(user: User, name: str) -> bool:
    """Whether another account goes by this display name. One's own username is always one's own."""
    if name in ("", GUEST) or searchable(name) == searchable(user.username):
        return False
    return _called(_others(user), name).exists()


def check_name(user: User, name: str) -> bool:
    """Refuse a display name that `user` may not take. True if they may, but must be marked as a namesake.

    Two people may both be called Ann. A disguised spelling of Ann, or a handle such as ann_1961, is one person's.
    """
    if user.pk:
        refuse_removed("user", name or user.username, user.pk)
    # The site itself calls people "Guest", whatever a moderator is called.
    if name not in ("", GUEST) and not user.moderates and name.casefold() != user.username.casefold():
        _refuse_official(name, user)
    if not has_namesake(user, name):
        return False
    others = _called(_others(user), name)
    plain = searchable(name)
    is_handle = not name.isalpha() and others.filter(username_likeness__in=likenesses(name)).exists()
    if is_handle or not any(
        plain in (searchable(other.name), searchable(other.username)) for other in others
    ):
        raise Refusal(
            _("That name is too like another account's. Add an initial, or choose another."),
            code="name_taken",
        )
    return True


def give_name(user: User, typed: str) -> None:
    """Check a display name that a person has chosen, and save it."""
    name = clean_name(typed, limits.NAME_LENGTH)
    user.is_namesake = check_name(user, name)
    user.display_name = name
    user.needs_name = False
    user.save(update_fields=["display_name", "is_namesake", "needs_name"] if user.pk else None)


def _others(user: User | None) -> QuerySet[User]:
    """A guest has no account to pass for."""
    accounts = User.objects.filter(is_guest=False)
    return accounts.exclude(pk=user.pk) if user and user.pk else accounts


def _called(users: QuerySet[User], name: str) -> QuerySet[User]:
    alike = likenesses(name)
    return users.filter(Q(username_likeness__in=alike) | Q(name_likeness__in=alike))
