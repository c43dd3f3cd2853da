"""Hermes Agent, read from the files in its home."""
