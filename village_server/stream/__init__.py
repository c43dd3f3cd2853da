"""The stream: its messages, its viewers, and tapes of it."""
