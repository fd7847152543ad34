"""Guests: accounts with only a name, which their owner may keep later."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from accounts.services import names
from accounts.services.door import require_guests
from accounts.site_names import GUEST
from accounts.viewers import Viewer
from core.ratelimit import address_of, spend


def sign_in_guest(request: HttpRequest, name: str) -> User:
    """Make a guest called `name`, and sign this browser in as them."""
    require_guests(request)
    guest = User(username=f"guest-{secrets.token_hex(6)}", is_guest=True)
    guest.set_unusable_password()
    spend(f"guest:{address_of(request)}", limits.GUESTS_PER_ADDRESS_PER_HOUR, 3600)
    names.give_name(guest, name)
    login(request, guest)
    return guest


def must_give_name(user: Viewer) -> bool:
    """Whether a page that puts this visitor among people should ask what to call them."""
    return not isinstance(user, User) or user.needs_name


def account_or_guest(request: HttpRequest, name: str) -> User:
    """Whoever is signed in, or else a new guest called `name`. Someone who has given no name yet takes this one."""
    user = request.user
    if not isinstance(user, User):
        return sign_in_guest(request, name)
    if user.needs_name and name:
        names.give_name(user, name)
    return user


def account_or_nameless_guest(request: HttpRequest) -> User:
    """Whoever is signed in, or else a new guest who will be asked for a name later."""
    if isinstance(request.user, User):
        return request.user
    guest = sign_in_guest(request, GUEST)
    guest.needs_name = True
    guest.save(update_fields=["needs_name"])
    return guest
