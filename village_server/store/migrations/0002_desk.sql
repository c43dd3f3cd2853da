-- One row a fingerprint, for good: a case that comes back keeps its number and its record.
CREATE TABLE cases (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    monitor TEXT NOT NULL,
    lane TEXT NOT NULL,
    personal INTEGER NOT NULL,
    state TEXT NOT NULL,
    role TEXT,
    outcome TEXT,
    stuck INTEGER NOT NULL,
    acknowledged INTEGER NOT NULL,
    present INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    sightings INTEGER NOT NULL,
    regressions INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    moved_at REAL NOT NULL,
    seen_at REAL NOT NULL,
    expires_at REAL,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    facts TEXT NOT NULL
);
CREATE INDEX cases_by_state ON cases (state, moved_at);
-- The list of open cases, in its order, so that it is read without the table.
CREATE INDEX cases_listed ON cases (
    (state IN ('decision', 'failed', 'review') AND NOT acknowledged) DESC, moved_at DESC,
    title, lane, state, outcome, acknowledged
) WHERE state != 'closed';
CREATE INDEX cases_present ON cases (monitor) WHERE present;
CREATE INDEX cases_expiring ON cases (expires_at) WHERE present AND expires_at IS NOT NULL;

CREATE TABLE case_record (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER NOT NULL REFERENCES cases,
    at REAL NOT NULL,
    who TEXT NOT NULL,
    what TEXT NOT NULL,
    state TEXT NOT NULL,
    note TEXT NOT NULL
);
CREATE INDEX case_record_by_case ON case_record (number);

CREATE TRIGGER case_record_is_never_changed BEFORE UPDATE ON case_record
BEGIN SELECT raise(ABORT, 'the record is append-only'); END;
CREATE TRIGGER case_record_is_never_deleted BEFORE DELETE ON case_record
BEGIN SELECT raise(ABORT, 'the record is append-only'); END;

-- What a monitor has learned of one job, service or disk, as JSON.
CREATE TABLE monitor_memory (
    subject TEXT PRIMARY KEY,
    memory TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE pushes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER NOT NULL REFERENCES cases,
    state TEXT NOT NULL,
    queued_at REAL NOT NULL,
    sent_at REAL
);
CREATE INDEX pushes_by_case ON pushes (number, state);
CREATE INDEX pushes_by_sending ON pushes (sent_at);
