"""Builds the models in assets/. Never imported at run time."""
