-- An index of the journal, so that no chart or timeline has to fold it. Names are as reported.
CREATE TABLE runs (
    job TEXT NOT NULL,
    ended REAL NOT NULL,
    duration REAL,
    outcome TEXT NOT NULL,
    tokens INTEGER,
    PRIMARY KEY (job, ended)
) WITHOUT ROWID;
CREATE INDEX runs_in_time ON runs (ended);

-- Trouble, downtime and good news. What is over in an instant ends as it begins.
CREATE TABLE marks (
    began REAL NOT NULL,
    what TEXT NOT NULL,
    item TEXT NOT NULL,
    name TEXT NOT NULL,
    ended REAL,
    PRIMARY KEY (began, what, item)
) WITHOUT ROWID;
CREATE INDEX marks_by_end ON marks (ended);

-- The last journal row that was written before there was an index, until the index has caught up.
CREATE TABLE unindexed (journal_id INTEGER NOT NULL);
INSERT INTO unindexed SELECT id FROM journal ORDER BY id DESC LIMIT 1;
