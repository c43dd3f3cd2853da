"""Runs the story beside the facts: what it hears, when it moves on, and who words it."""
