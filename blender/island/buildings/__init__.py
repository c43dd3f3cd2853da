"""Every building. Each is built in its own frame, with its door towards -Y."""
