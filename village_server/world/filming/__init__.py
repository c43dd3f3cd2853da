"""Puts the director to work on a stage: its scenery, bodies and events in, shots out."""
