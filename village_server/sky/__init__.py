"""The sky over the island: sun, moon and weather, from a place, a seed and the time."""
