"""Guests: accounts with only a name, which their owner may keep later."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from accounts.services import names
from accounts.services.door import require_guests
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


def account_or_guest(request: HttpRequest, name: str) -> User:
    """Whoever is signed in, or else a new guest called `name`."""
    return request.user if isinstance(request.user, User) else sign_in_guest(request, name)
