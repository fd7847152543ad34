"""The tokens and sessions behind open sockets: finding them, ending them, and telling which have ended."""

from typing import NamedTuple

from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connections
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.models.token import digest_of
from core.live import publish

BATCH = 200

# Plain SQL, because these run for every message and handshake, and the ORM takes several times as long.
_STILL_GOOD = """
    WITH held (user_id, secret, password) AS (VALUES {rows})
    SELECT held.user_id, held.secret, held.password
    FROM held JOIN accounts_user account ON account.id = held.user_id
    WHERE account.is_active AND (
        EXISTS (SELECT 1 FROM accounts_apitoken WHERE digest = held.secret)
        OR account.password = held.password
        AND EXISTS (SELECT 1 FROM django_session WHERE session_key = held.secret AND expire_date > %s)
    )
"""
_TOKEN_OWNER = """
    SELECT account.* FROM accounts_user account JOIN accounts_apitoken token ON token.user_id = account.id
    WHERE token.digest = %s AND account.is_active
"""


class SignIn(NamedTuple):
    """What a socket was let in by."""

    user_id: int
    secret: str  # a token's digest, or a session's key
    password: str = ""  # its hash at the time. A session ends when that changes, and a token does not.


def by_token(key: str) -> tuple[User, SignIn] | None:
    """Whose token this is, if it works."""
    digest = digest_of(key)
    for user in User.objects.raw(_TOKEN_OWNER, [digest]):
        return user, SignIn(user.pk, digest)
    return None


def by_session(session_key: str) -> tuple[User, SignIn] | None:
    """Whose session this is, if it is signed in."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    return (user, SignIn(user.pk, session_key, user.password)) if isinstance(user, User) else None


def ended_among(sign_ins: list[SignIn]) -> set[SignIn]:
    """Those that would no longer let anyone in."""
    ended = set(sign_ins)
    database = connections["default"]
    now = database.ops.adapt_datetimefield_value(timezone.now())
    with database.cursor() as cursor:
        for start in range(0, len(sign_ins), BATCH):
            batch = sign_ins[start : start + BATCH]
            rows = ", ".join(["(%s, %s, %s)"] * len(batch))
            values = [value for sign_in in batch for value in sign_in]
            cursor.execute(_STILL_GOOD.format(rows=rows), [*values, now])
            ended.difference_update(cursor.fetchall())
    return ended


def topic_of(user_id: int) -> str:
    """The live topic that an account's sockets follow."""
    return f"account:{user_id}"


def recheck(user_id: int) -> None:
    """Have every web process check this account's sockets, once the transaction has committed."""
    publish(topic_of(user_id))


def owner_of(session: Session) -> int | None:
    """The id of the account that a session is signed in to."""
    user_id = session.get_decoded().get(SESSION_KEY)
    return int(user_id) if user_id else None


def deactivate(user: User, keep_sessions: bool = False) -> list[str]:
    """End an account's sessions and sockets at once, and give the keys of the sessions that were deleted.

    Its tokens, and any sessions that are kept, work again if it is made active.
    """
    user.is_active = False
    user.save(update_fields=["is_active"])
    if keep_sessions:
        return []
    # Django keeps a session's owner only inside its signed data, so all must be read.
    current = Session.objects.filter(expire_date__gt=timezone.now())
    own = [session.pk for session in current.iterator() if owner_of(session) == user.pk]
    Session.objects.filter(pk__in=own).delete()
    return own
