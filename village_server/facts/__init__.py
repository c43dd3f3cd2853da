"""Facts: a pure fold of signals and the clock."""
