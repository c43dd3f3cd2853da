"""Programs for working on the Village. None is needed at run time."""
