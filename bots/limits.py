"""The stated limits on uploaded bots. Those on a running bot are the runner's."""

NAME_LENGTH = 32
UPLOAD_BYTES = 10 * 1024 * 1024
UNPACKED_BYTES = 32 * 1024 * 1024
FILES = 200
# Counted before anything is left out, since a zipped working folder holds .git and the like.
ZIP_ENTRIES = 5000
PATH_BYTES = 200
# The file that is run, in a folder of several.
ENTRY_NAMES = ("bot.py", "main.py", "__main__.py", "bot.wasm", "main.wasm")

BOTS_PER_OWNER = 30
UPLOADS_PER_DAY = 100
STORED_BYTES_PER_OWNER = 500 * 1024 * 1024

CHALLENGE_MATCHES = 200
CHALLENGE_SECONDS = 900
CHALLENGES_AT_ONCE = 3
CHALLENGES_PER_DAY = 100

# A version is paused when it has forfeited this many of its latest rated matches.
FAULTS_TO_PAUSE = 3
FAULT_WINDOW = 20

SEASON_NAME_LENGTH = 60
REPLAY_DAYS = 30
LOG_DAYS = 14
LOGS_PER_BOT = 200
DOWNLOADS_PER_HOUR = 12
