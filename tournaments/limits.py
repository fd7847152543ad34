"""What a tournament may hold."""

ENTRIES = 512
WAITING_LIST = 512
ROUNDS = 512
TOURNAMENT_NAME = 100
PLAYER_NAME = 100
PEOPLE = 20_000  # in one club
PERSON_NOTE = 30
ENTRY_NAME = 2 * PLAYER_NAME + 10  # room for both players' names
REASON_LENGTH = 300
MINUTES = 24 * 60
TURN_SECONDS = 3600
BOT_PACE_SECONDS = 10
SEED = 2**31 - 1
TOURNAMENTS_AN_HOUR = 300  # made by one account
REGISTRATIONS_AN_HOUR = 300  # from one address: a hall shares one
SHEET_CHANGES_A_MINUTE = 60  # to one table's sheet
DEALS_ON_A_CARD = 30
YEARS = range(2000, 2200)
