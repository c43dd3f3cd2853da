-- The story's tables, each a set of JSON values by key: memories, feelings, moods, knowledge and more.
CREATE TABLE story (
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (name, key)
) WITHOUT ROWID;
