"""What is written in `souls/` and `seasons/`, and the reading of it."""
