"""The page's cookie. The token buys it, and signing out or a new token ends it."""

import hmac
import secrets
import time

from sqlalchemy import select

from netops_service.database import Database
from netops_service.tables import signed_out

COOKIE, COOKIE_AGE_S = "netops_session", 7 * 86_400


def session_cookie(token: str, expires: int | None = None) -> str:
    """It does not give the token away."""
    expires = int(time.time()) + COOKIE_AGE_S if expires is None else expires
    return _signed(token, f"{expires}.{secrets.token_hex(8)}")


def _signed(token: str, session: str) -> str:
    return f"{session}.{hmac.new(token.encode(), f'session:{session}'.encode(), 'sha256').hexdigest()}"


class Sessions:
    """Every method raises StoreError."""

    def __init__(self, database: Database, token: str | None) -> None:
        self._database, self._token = database, token

    def is_open(self, cookie: str) -> bool:
        if (session := self._session(cookie)) is None:
            return False
        with self._database.reading() as connection:
            return (
                connection.scalar(select(signed_out.c.session).where(signed_out.c.session == session)) is None
            )

    def end(self, cookie: str) -> None:
        """A copy of the cookie is then worthless too."""
        if session := self._session(cookie):
            is_old = signed_out.c.ended_at < time.time() - COOKIE_AGE_S
            with self._database.writing() as connection:
                connection.execute(signed_out.delete().where(is_old | (signed_out.c.session == session)))
                connection.execute(signed_out.insert(), {"session": session, "ended_at": time.time()})

    def _session(self, cookie: str) -> str | None:
        session = cookie.rpartition(".")[0]
        if not (
            self._token and cookie.isascii() and hmac.compare_digest(cookie, _signed(self._token, session))
        ):
            return None
        return session if int(session.partition(".")[0]) > time.time() else None
