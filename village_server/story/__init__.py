"""The story: what the residents say. It hears nothing of real work."""
