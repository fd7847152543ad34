"""The limits on sockets. docs/api-tables.md states them."""

MESSAGE_BYTES = 16 * 1024
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 400
UNREAD_BYTES = 512 * 1024
PAGE_ADDRESS_BYTES = 4096
# A live page fetches a larger region instead, which compresses it for any browser.
REGION_BYTES = 96_000
# Both are counted in each web process.
SOCKETS_PER_ADDRESS = 2000
SOCKETS_PER_ACCOUNT = 100
