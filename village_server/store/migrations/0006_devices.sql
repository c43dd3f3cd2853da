-- A pairing is a long secret for a link, and a short code to type. Each is exchanged for a cookie.
CREATE TABLE new_sessions (
    hash BLOB PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('cookie', 'link', 'pairing', 'code')),
    key_name TEXT REFERENCES keys (name) ON DELETE CASCADE,
    scope TEXT NOT NULL,
    expires REAL NOT NULL,
    -- Of a cookie: what sort of browser holds it, in our own words.
    device TEXT NOT NULL DEFAULT 'A browser',
    -- Of a code: the wrong guesses so far.
    misses INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_sessions (hash, kind, key_name, scope, expires) SELECT * FROM sessions;
DROP TABLE sessions;
ALTER TABLE new_sessions RENAME TO sessions;

-- Its last report and refusal as JSON, from a stop of the server until the next start.
ALTER TABLE keys ADD COLUMN heard TEXT;
