"""Keys, cookies and one-time links. Only their hashes are stored."""

import hashlib
import secrets
import sqlite3
from typing import Literal, NamedTuple

from village_server.errors import VillageError
from village_server.vocabulary import Scope

COOKIE_SECONDS = 180 * 86_400
LINK_SECONDS = 3_600


class Grant(NamedTuple):
    key_name: str | None  # None for whoever came by the one-time link.
    scope: Scope

    def allows(self, scope: Scope) -> bool:
        return self.scope in ("owner", scope)


def _new_secret() -> str:
    return f"vk_{secrets.token_hex(20)}"


def _hash(secret: str) -> bytes:
    # 160 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


class Keys:
    """Every check reads the file, so a key added or revoked by another process counts at once."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, name: str, scope: Scope, now: float) -> str:
        key = _new_secret()
        try:
            row = (name, scope, _hash(key), now)
            self._database.execute("INSERT INTO keys VALUES (?, ?, ?, ?)", row)
        except sqlite3.IntegrityError:
            raise VillageError(f"There is already a key named {name}.") from None
        return key

    def revoke(self, name: str) -> None:
        """The key's cookies go with it."""
        if not self._database.execute("DELETE FROM keys WHERE name = ?", (name,)).rowcount:
            raise VillageError(f"There is no key named {name}. See `village key list`.")

    def listed(self) -> list[tuple[str, Scope, float]]:
        return self._database.execute("SELECT name, scope, created FROM keys ORDER BY 1").fetchall()

    def check_key(self, key: str) -> Grant | None:
        return self._grant("SELECT name, scope FROM keys WHERE hash = ?", _hash(key))

    def check_cookie(self, cookie: str, now: float) -> Grant | None:
        return self._grant(
            "SELECT key_name, scope FROM sessions "
            "WHERE hash = ? AND kind = 'cookie' AND expires > ?",
            _hash(cookie),
            now,
        )

    def new_cookie(self, grant: Grant, now: float) -> str:
        return self._open("cookie", grant, now, COOKIE_SECONDS)

    def end_cookie(self, cookie: str) -> None:
        self._database.execute("DELETE FROM sessions WHERE hash = ?", (_hash(cookie),))

    def new_link(self, now: float) -> str:
        """A code that signs one browser in as the owner. Any earlier one is void."""
        self._database.execute("DELETE FROM sessions WHERE kind = 'link'")
        return self._open("link", Grant(None, "owner"), now, LINK_SECONDS)

    def use_link(self, code: str, now: float) -> Grant | None:
        return self._grant(
            "DELETE FROM sessions WHERE hash = ? AND kind = 'link' AND expires > ? "
            "RETURNING key_name, scope",
            _hash(code),
            now,
        )

    def _open(self, kind: Literal["cookie", "link"], grant: Grant, now: float, life: float) -> str:
        secret = _new_secret()
        self._database.execute("DELETE FROM sessions WHERE expires <= ?", (now,))
        row = (_hash(secret), kind, grant.key_name, grant.scope, now + life)
        self._database.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?)", row)
        return secret

    def _grant(self, query: str, *values: object) -> Grant | None:
        rows = self._database.execute(query, values).fetchall()
        return Grant(*rows[0]) if rows else None
