"""The monitors that need no set-up. They read the facts, after viewers have been told."""
