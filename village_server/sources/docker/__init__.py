"""Docker and Podman, read by list and events and never by inspect."""
