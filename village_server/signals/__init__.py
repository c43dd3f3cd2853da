"""Signals: the whitelist. Nothing else enters the Village."""
