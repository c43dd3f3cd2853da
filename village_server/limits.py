"""The stated limits. Past one, the answer is a quick refusal that names it."""

BODY_BYTES = 1_000_000
DROPPED_BODY_BYTES = 16_000_000  # Of pings and hooks, which send whole outputs.
JSON_DEPTH = 32
SERVICES = 5_000
JOBS = 2_000
ARRAYS = 200
MACHINES = 200
CREW = 500
CASES = 10_000
FINDINGS = 1_000  # In one request.
RUNS_PER_JOB = 32
VIEWERS = 1_000
REQUESTS_PER_SECOND = 1_000
FILE_BYTES = 256_000
SETTINGS_AT_ONCE = 50  # That change,
SETTINGS_SENT = 500  # of those that are sent.
ACTORS = 40
JOURNAL_DAYS = 30
REPLAYS = 8  # At once. Each has a stage of its own.
JOBS_CHARTED = 100  # In one request,
RUNS_CHARTED = 200  # and of each.
