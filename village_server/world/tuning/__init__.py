"""Settings while the village runs: showing them, saving them, and putting them to use."""
