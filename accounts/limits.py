"""The limits on accounts and clubs."""

NAME_LENGTH = 40
GUESTS_PER_ADDRESS_PER_HOUR = 300
SIGN_UPS_PER_ADDRESS_PER_HOUR = 300
# Each in five minutes. A whole club may share one address.
SIGN_INS_PER_NAME_AND_ADDRESS = 10
SIGN_INS_PER_NAME = 60
SIGN_INS_PER_ADDRESS = 600
EMAILS_PER_RECIPIENT_PER_HOUR = 5
TOKENS = 50
TOKEN_NAME_LENGTH = 60
PASSWORD_LENGTH = 1000

CLUB_NAME_LENGTH = 100
CLUBS_AN_HOUR = 300  # made by one account
OPEN_INVITATIONS = 50
INVITATION_DAYS = 30

REASON_LENGTH = 500
LABEL_LENGTH = 300
REPORTS_PER_HOUR = 20  # by one account, or by the visitors at one address who have none
REPORTS_PER_ADDRESS_PER_HOUR = 200
BLOCKS = 500
MUTE_HOURS = 24 * 365
OPEN_SITE_INVITATIONS = 500
# For how long the browsers of a suspended account cannot be used to start again under another name.
SUSPENDED_BROWSER_DAYS = 7
