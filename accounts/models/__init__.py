"""Users, their tokens, clubs, and moderation."""

from accounts.models.club import Club, Membership
from accounts.models.moderation import Act, Block, Report, SiteInvitation
from accounts.models.token import ApiToken
from accounts.models.user import User

__all__ = ["Act", "ApiToken", "Block", "Club", "Membership", "Report", "SiteInvitation", "User"]
