"""Sit.Rep, the case desk. Its text is for the owner alone: the island gets `CaseMoved`."""
