"""What a database that cannot be reached raises, and how a socket tells its client."""

from django.db import InterfaceError, OperationalError

OUTAGES = (OperationalError, InterfaceError)
TRY_LATER = 1013
