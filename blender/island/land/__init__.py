"""The land, and everything on it that is not a building."""
