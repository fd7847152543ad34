"""Users, their tokens, and clubs."""

from accounts.models.club import Club, Membership
from accounts.models.token import ApiToken
from accounts.models.user import User

__all__ = ["ApiToken", "Club", "Membership", "User"]
