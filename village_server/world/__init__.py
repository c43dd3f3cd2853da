"""One village, put together from its parts and driven by a clock."""
