"""The agents' side of the case desk: its tools, and Hermes set up to use them."""
