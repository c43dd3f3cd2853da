"""Patterns that several toys share, so that they all look like the work of one maker."""
