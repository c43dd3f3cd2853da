"""The past: the history of runs, the timeline, replays and the Gazette."""
