-- One row is one batch of signals: stored whole or not at all, and folded as one.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    signals TEXT NOT NULL
);

-- The facts once every journal row up to `journal_id` has been folded in.
CREATE TABLE checkpoints (
    journal_id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    facts BLOB NOT NULL
);

CREATE TABLE keys (
    name TEXT PRIMARY KEY,
    scope TEXT NOT NULL,
    hash BLOB NOT NULL UNIQUE,
    created REAL NOT NULL
);

-- Cookies, and the one-time links that are exchanged for them.
CREATE TABLE sessions (
    hash BLOB PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('cookie', 'link')),
    key_name TEXT REFERENCES keys (name) ON DELETE CASCADE,
    scope TEXT NOT NULL,
    expires REAL NOT NULL
);

CREATE TABLE install (alias_secret BLOB NOT NULL, id TEXT NOT NULL);
INSERT INTO install VALUES (randomblob(32), lower(hex(randomblob(4))));
