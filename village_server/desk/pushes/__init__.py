"""Calling the owner: pushes by ntfy, and a heartbeat for whoever watches the Village."""
