"""The SQLite file: the journal and the keys."""
