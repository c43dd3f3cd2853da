"""The stage: the toy world, which turns facts into timed cues."""
