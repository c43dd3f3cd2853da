"""Souls, memories and arcs. A closed set of phrases is all that they hear of real work."""
