"""The Village: a home server as a toy island."""
