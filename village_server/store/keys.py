"""Keys, cookies, one-time links and pairing codes. Only their hashes are stored."""

import hashlib
import secrets
import sqlite3
from typing import Literal, NamedTuple

from village_server import limits
from village_server.errors import NotFoundError, VillageError
from village_server.vocabulary import Scope

COOKIE_SECONDS = 180 * 86_400
LINK_SECONDS = 3_600
PAIRING_SECONDS = 600
# Crockford's base 32. Eight of them are 40 bits, against five guesses.
CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8
CODE_GUESSES = 5
_AS_MEANT = str.maketrans("OIL", "011", " -")

Kind = Literal["cookie", "link", "pairing", "code"]


class Grant(NamedTuple):
    key_name: str | None  # None for whoever came by the one-time link.
    scope: Scope

    def allows(self, scope: Scope) -> bool:
        return self.scope in ("owner", scope)


class Device(NamedTuple):
    """A browser that holds a cookie."""

    id: str
    name: str
    key_name: str | None
    scope: Scope
    signed_in_at: float


def _new_secret() -> str:
    return f"vk_{secrets.token_hex(20)}"


def _hash(secret: str) -> bytes:
    # 160 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def device_id(cookie: str) -> str:
    """Names a cookie in public: it cannot be turned back into one."""
    return _hash(cookie).hex()


class Keys:
    """Every check reads the file, so a key added or revoked by another process counts at once."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, name: str, scope: Scope, now: float) -> str:
        if not (name.strip() and name.isprintable() and len(name) <= 64):
            raise VillageError("A key's name is 1 to 64 printable characters.")
        key = _new_secret()
        try:
            row = (name, scope, _hash(key), now)
            self._database.execute("INSERT INTO keys VALUES (?, ?, ?, ?, NULL)", row)
        except sqlite3.IntegrityError:
            raise VillageError("There is already a key of that name.") from None
        return key

    def revoke(self, name: str) -> None:
        """The key's cookies go with it."""
        if not self._database.execute("DELETE FROM keys WHERE name = ?", (name,)).rowcount:
            raise NotFoundError("There is no key of that name. See `village key list`.")

    def listed(self) -> list[tuple[str, Scope, float]]:
        return self._database.execute("SELECT name, scope, created FROM keys ORDER BY 1").fetchall()

    def keep_heard(self, by_name: dict[str, str]) -> None:
        rows = [(heard, name) for name, heard in by_name.items()]
        self._database.executemany("UPDATE keys SET heard = ? WHERE name = ?", rows)

    def take_heard(self) -> dict[str, str]:
        """Taken, so that after a kill an old report cannot pass for the last."""
        by_name = dict(self._database.execute("SELECT name, heard FROM keys WHERE heard NOT NULL"))
        self._database.execute("UPDATE keys SET heard = NULL WHERE heard NOT NULL")
        return by_name

    def check_key(self, key: str) -> Grant | None:
        return self._grant("SELECT name, scope FROM keys WHERE hash = ?", _hash(key))

    def check_cookie(self, cookie: str, now: float) -> Grant | None:
        return self._grant(
            "SELECT key_name, scope FROM sessions "
            "WHERE hash = ? AND kind = 'cookie' AND expires > ?",
            _hash(cookie),
            now,
        )

    def new_cookie(self, grant: Grant, now: float, device: str = "A browser") -> str:
        # Signing in is the one way for a viewer to add a row, so the oldest make room.
        self._database.execute(
            "DELETE FROM sessions WHERE hash IN (SELECT hash FROM sessions WHERE kind = 'cookie' "
            "AND key_name IS ? AND scope = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)",
            (*grant, limits.VIEWERS - 1),
        )
        return self._open("cookie", _new_secret(), grant, now, COOKIE_SECONDS, device)

    def devices(self, now: float) -> list[Device]:
        rows = self._database.execute(
            "SELECT lower(hex(hash)), device, key_name, scope, expires - ? FROM sessions "
            "WHERE kind = 'cookie' AND expires > ? ORDER BY expires DESC",
            (COOKIE_SECONDS, now),
        )
        return [Device(*row) for row in rows]

    def sign_out(self, device: str) -> None:
        self._database.execute("DELETE FROM sessions WHERE lower(hex(hash)) = ?", (device,))

    def new_link(self, now: float) -> str:
        """A code that signs one browser in as the owner. Any earlier one is void."""
        self._database.execute("DELETE FROM sessions WHERE kind = 'link'")
        return self._open("link", _new_secret(), Grant(None, "owner"), now, LINK_SECONDS)

    def new_pairing(self, grant: Grant, now: float) -> tuple[str, str]:
        """A secret for a link and a code to type, each good once. Any earlier pair is void."""
        self.end_pairing()
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        return (
            self._open("pairing", _new_secret(), grant, now, PAIRING_SECONDS),
            self._open("code", code, grant, now, PAIRING_SECONDS),
        )

    def unused_pairing(self, now: float) -> set[Kind]:
        query = "SELECT kind FROM sessions WHERE kind IN ('pairing', 'code') AND expires > ?"
        return {kind for (kind,) in self._database.execute(query, (now,))}

    def end_pairing(self) -> None:
        self._database.execute("DELETE FROM sessions WHERE kind IN ('pairing', 'code')")

    def use_link(self, secret: str, now: float) -> Grant | None:
        return self._use("link", secret, now) or self._use("pairing", secret, now)

    def use_code(self, typed: str, now: float) -> Grant | None:
        """Guesses count together, whoever makes them: a proxy hides who is who."""
        code = typed.upper().translate(_AS_MEANT)
        if len(code) != CODE_LENGTH:
            return None
        if grant := self._use("code", code, now):
            return grant
        self._database.execute("UPDATE sessions SET misses = misses + 1 WHERE kind = 'code'")
        self._database.execute("DELETE FROM sessions WHERE misses >= ?", (CODE_GUESSES,))
        return None

    def _use(self, kind: Kind, secret: str, now: float) -> Grant | None:
        return self._grant(
            "DELETE FROM sessions WHERE hash = ? AND kind = ? AND expires > ? "
            "RETURNING key_name, scope",
            _hash(secret),
            kind,
            now,
        )

    def _open(
        self, kind: Kind, secret: str, grant: Grant, now: float, life: float, device: str = ""
    ) -> str:
        self._database.execute("DELETE FROM sessions WHERE expires <= ?", (now,))
        row = (_hash(secret), kind, grant.key_name, grant.scope, now + life, device)
        self._database.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, 0)", row)
        return secret

    def _grant(self, query: str, *values: object) -> Grant | None:
        rows = self._database.execute(query, values).fetchall()
        return Grant(*rows[0]) if rows else None
