"""Code that runs in the bot's own interpreter, before the bot does.

That interpreter has no site-packages and imports this folder as the top-level package `inside`, so
these modules use only the standard library and relative imports.
"""

# The first line on standard output. No bot code has run until it is sent, so whatever goes wrong
# before it is the platform's fault, and a bot cannot pass its own failure off as one.
CONFINED = b"confined"
