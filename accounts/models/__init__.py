from accounts.models.allowance import Allowance
from accounts.models.club import Club, Membership
from accounts.models.token import ApiToken
from accounts.models.user import User

__all__ = ["Allowance", "ApiToken", "Club", "Membership", "User"]
