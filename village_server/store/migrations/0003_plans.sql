-- What agents and the owner have made of a case since it last opened, as JSON.
CREATE TABLE dossiers (
    number INTEGER PRIMARY KEY REFERENCES cases,
    dossier TEXT NOT NULL
);

-- One turn of one agent at one case, and what it cost.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER NOT NULL REFERENCES cases,
    key_name TEXT NOT NULL,
    role TEXT NOT NULL,
    personal INTEGER NOT NULL,
    claimed_at REAL NOT NULL,
    held INTEGER NOT NULL DEFAULT 1,
    tokens INTEGER NOT NULL DEFAULT 0,
    ending TEXT,
    reported_at REAL
);
CREATE UNIQUE INDEX one_holder_for_a_case ON claims (number) WHERE held;
CREATE INDEX claims_by_cost ON claims (personal, reported_at, tokens);
CREATE INDEX claims_by_ending ON claims (role, reported_at);

CREATE INDEX cases_waiting ON cases (state, personal, moved_at) WHERE role IS NULL;

-- A row for each case that has closed, by its number. A role may search only some of the columns.
CREATE VIRTUAL TABLE recall USING fts5 (
    title, findings, steps, verdict, outcome UNINDEXED, tokenize = 'porter unicode61'
);
