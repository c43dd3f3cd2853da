"""Small outputs of each tool, and what they should read as."""

import json

from village_server.sources.storage import Progress

DATE = "Tue Mar  3 04:05:06 2026"
SECRET = "CANARY_7"


def unraid(quote="", **changed):
    values = {
        "sbLabel": SECRET,
        "sbSyncErrs": 0,
        "mdState": "STARTED",
        "mdResyncAction": "check P Q",
        "mdResyncSize": 8_000_000_000,
        "mdResyncCorr": 1,
        "mdResync": 0,
        "mdResyncPos": 0,
        "mdResyncDt": 0,
        "mdResyncDb": 0,
        "diskId.0": SECRET,
        "csrf_token": SECRET,
    } | changed
    return "".join(f"{key}={quote}{value}{quote}\n" for key, value in values.items())


def mdstat(*notes):
    arrays = [
        f"md{number} : active raid1 vda[0] vdb[1](F)\n"
        f"      4000 blocks super 1.2 [2/1] [U_]\n      {note}\n\n"
        for number, note in enumerate(notes)
    ]
    return f"Personalities : [raid1]\n{''.join(arrays)}unused devices: <none>\n"


def md_pass(verb="check", percent="40.5", minutes="2.5"):
    return f"[====>.....]  {verb} = {percent}% (1620/4000) finish={minutes}min speed=16K/sec"


def pool(*lines, label="scan"):
    scan = f"  {label}: " + "\n\t".join(lines) + "\n" if lines else ""
    return (
        f"  pool: {SECRET}\n state: ONLINE\n{scan}config:\n\n"
        f"\tNAME  STATE  READ WRITE CKSUM\n\tata-{SECRET}  ONLINE  0 0 0  (12% trimmed)\n\n"
        f"errors: Permanent errors have been detected in the following files:\n\n\t/{SECRET}\n"
    )


def pool_scrubbing(progress, kind="scrub"):
    amounts = "3T / 4T scanned at 90M/s, 1T / 4T issued at 30M/s"
    return pool(f"{kind} in progress since {DATE}", amounts, f"0B repaired, {progress}")


def pool_scrubbed(errors):
    return pool(f"scrub repaired 8K in 01:02:03 with {errors} errors on {DATE}")


def pool_json(command="zpool status", **scan):
    fields = {"state": "ONLINE"} | ({"scan_stats": scan} if scan else {})
    document = {"output_version": {"command": command}, "pools": {SECRET: fields}}
    return json.dumps(document, indent=1)


def btrfs(status, *lines, heading=f"UUID:  {SECRET}"):
    return "\n".join([heading, f"Scrub started:  {DATE}", f"Status:  {status}", *lines, ""])


def btrfs_device(status, *lines):
    return btrfs(status, *lines, heading=f"\nScrub device /dev/{SECRET} (id 1) status")


def old_btrfs(ending, errors=0):
    return (
        f"scrub status for {SECRET}\n\tscrub started at {DATE}{ending}\n"
        f"\ttotal bytes scrubbed: 1.50GiB with {errors} errors\n"
    )


def snapraid(*lines):
    return "\n".join(["SnapRAID status report:", "7% of the array is not scrubbed.", *lines, ""])


def at_rest(errors=None):
    return Progress(errors=errors)


def going(percent=None, eta=None, errors=None):
    return Progress(running=True, percent=percent, eta_seconds=eta, errors=errors)


def held(percent, errors=None):
    return Progress(paused=True, percent=percent, errors=errors)


CHECKING = {"mdResync": 8_000_000_000, "mdResyncPos": 2_000_000_000}
RATE = {"mdResyncDt": 30, "mdResyncDb": 3_000_000}
SCANNING = {"state": "SCANNING", "to_examine": "1.5T", "skipped": "512G", "issued": "256G"}
CLEAN = "Error summary:  no errors found"
PAUSED_POOL = pool(f"scrub paused since {DATE}", f"scrub started on {DATE}", "0B, 9.50% done")

READINGS = {
    "unraid idle": (unraid(sbSyncErrs=12), at_rest(12)),
    "unraid stopped": (unraid(mdState="STOPPED"), at_rest(0)),
    "unraid checking": (unraid(**CHECKING, **RATE), going(25, 60_000, 0)),
    "unraid var.ini": (unraid('"', **CHECKING, **RATE, sbSyncErrs=2), going(25, 60_000, 2)),
    "unraid without a rate": (unraid(**CHECKING), going(25, None, 0)),
    "unraid paused": (unraid(mdResyncPos=6_000_000_000), held(75, 0)),
    "unraid without a count": (unraid(sbSyncErrs=""), at_rest()),
    "unraid absurd count": (unraid(sbSyncErrs=2**60), at_rest()),
    "unraid twice": (unraid(**CHECKING) + unraid(sbSyncErrs=1), going(25, None, 1)),
    "md idle": (mdstat("bitmap: 1/9 pages [4KB], 65536KB chunk"), at_rest()),
    "md without arrays": (mdstat(), at_rest()),
    "md waiting": (mdstat("resync=DELAYED", "resync=PENDING"), at_rest()),
    "md check": (mdstat(md_pass()), going(40.5, 150)),
    "md resync": (mdstat(md_pass("resync")), going(40.5, 150)),
    "md recovery": (mdstat(md_pass("recovery")), going(40.5, 150)),
    "md reshape, unspaced": (mdstat(md_pass("reshape").replace(" = ", "=")), going(40.5, 150)),
    "md stalled": (mdstat(md_pass(minutes="98765432.1")), going(40.5)),
    "md on another node": (mdstat("recover=REMOTE"), going()),
    "md named": (mdstat(md_pass()).replace("md0", "md_home:0"), going(40.5, 150)),
    "md several": (mdstat("resync=DELAYED", md_pass(), md_pass(percent="3")), going(40.5, 150)),
    "zfs no scan line": (pool(), at_rest()),
    "zfs none requested": (pool("none requested"), at_rest()),
    "zfs cancelled": (pool(f"scrub canceled on {DATE}"), at_rest()),
    "zfs finished": (pool_scrubbed(4), at_rest(4)),
    "zfs resilvered": (pool("resilvered (mirror-0) 5G in 0h2m with 1 errors on"), at_rest(1)),
    "zfs 2": (pool_scrubbing("25.10% done, 01:00:05 to go"), going(25.1, 3605)),
    "zfs days": (pool_scrubbing("25.10% done, 2 days 00:01:00 to go"), going(25.1, 172_860)),
    "zfs no eta": (pool_scrubbing("0.10% done, no estimated completion time"), going(0.1)),
    "zfs past 100": (pool_scrubbing("103.20% done"), going(100)),
    "zfs rebuild": (pool_scrubbing("5.00% done", "resilver (draid1:4d:6c:1s-0)"), going(5)),
    "zfs thorough": (pool_scrubbing("5.00% done", "thorough scrub"), going(5)),
    "zfs paused": (PAUSED_POOL, held(9.5)),
    "zfs 0.7": (
        pool(f"scrub in progress since {DATE}", "1T scanned at 9.5M/s, 30h2m to go", "6.25% done"),
        going(6.25, 108_120),
    ),
    "zfs solaris": (
        pool("resilver in progress for 0h9m, 50.00% done, 0h9m to go", label="scrub"),
        going(50, 540),
    ),
    "zfs solaris finished": (
        pool(f"scrub completed after 0h9m with 0 errors on {DATE}", label="scrub"),
        at_rest(0),
    ),
    "zfs error scrub": (
        pool("none requested", f"scrub: error scrub in progress since {DATE}", "8.00% done"),
        going(8),
    ),
    "zfs error scrub finished": (
        pool(f"scrubbed 2 error blocks in 0 days 00:00:01 on {DATE}", label="scrub"),
        at_rest(),
    ),
    "zfs removal is not the scrub": (
        pool(f"scrub in progress since {DATE}", "remove: Evacuation", "70.00% done, 0h5m to go"),
        going(),
    ),
    "zfs errors add up": (pool_scrubbed(1) + pool() + pool_scrubbed(2), at_rest(3)),
    "zfs running outranks paused": (PAUSED_POOL + pool_scrubbing("1.00% done"), going(1)),
    "zfs clean neighbour": (pool_scrubbed(0) + pool_scrubbing("1.00% done"), going(1)),
    "zfs damaged neighbour": (pool_scrubbed(5) + PAUSED_POOL, held(9.5, 5)),
    "json running": (pool_json(**SCANNING, scrub_pause="-", errors="2"), going(25, None, 2)),
    "json paused": (pool_json(**SCANNING, scrub_pause=DATE), held(25)),
    "json-int running": (
        pool_json(state="SCANNING", to_examine=900, skipped=100, issued=80, scrub_pause=0),
        going(10),
    ),
    "json-int paused": (pool_json(**SCANNING, scrub_pause=1_770_000_000, errors=0), held(25, 0)),
    "json nothing to examine": (pool_json(state="SCANNING", to_examine=0, issued=0), going()),
    "json finished": (pool_json(state="FINISHED", errors=6), at_rest(6)),
    "json cancelled": (pool_json(state="CANCELED", errors=0), at_rest()),
    "json never scrubbed": (pool_json(), at_rest()),
    "json error scrub": (
        pool_json(
            state="NONE",
            err_scrub_state="ERRORSCRUBBING",
            err_scrub_examined=1,
            err_scrub_to_examine=3,
        ),
        going(25),
    ),
    "json rebuild": (
        pool_json(rebuild_stats={"mirror-0": {"state": "ACTIVE", "scanned": 1, "to_scan": 5}}),
        going(20),
    ),
    "json twice": (pool_json() + pool_json(**SCANNING), going(25)),
    "btrfs running": (
        btrfs("running", "Time left:  100:00:09", "Bytes scrubbed:  1.00GiB  (12.50%)", CLEAN),
        going(12.5, 360_009, 0),
    ),
    "btrfs before 5.10": (
        btrfs("running", "Total to scrub:  2.00TiB", "Bytes scrubbed:  512.00GiB"),
        going(25),
    ),
    "btrfs absurd": (
        btrfs("running", "Time left:  30000000:00:00", "Bytes scrubbed:  9TiB  (104.00%)"),
        going(100),
    ),
    "btrfs resumed": (btrfs("running").replace("started", "resumed"), going()),
    "btrfs errors": (
        btrfs("finished", "Error summary:  read=1 super=2 verify=3 csum=4", "  Corrected:  10"),
        at_rest(10),
    ),
    "btrfs aborted": (btrfs("aborted", CLEAN), at_rest(0)),
    "btrfs interrupted": (btrfs("interrupted", CLEAN), at_rest(0)),
    "btrfs never": (f"UUID: 1\n\tno stats available\nTotal to scrub: 9\n{CLEAN}", at_rest()),
    "btrfs just begun": (
        "UUID: 1\n\tno stats available\nTime left: 0:01:00\nTotal to scrub: 9",
        going(None, 60),
    ),
    "btrfs counters": (
        btrfs("finished", "\tread_errors: 1", "\tcsum_errors: 2", "\tcorrected_errors: 3"),
        at_rest(3),
    ),
    "btrfs devices": (
        "UUID: 1\n"
        + btrfs_device("finished", "Error summary: csum=1")
        + btrfs_device("running", "Bytes scrubbed: 4GiB (100.00%)", CLEAN)
        + btrfs_device("running", "Bytes scrubbed: 2GiB (50.00%)", "Error summary: read=2"),
        going(50, None, 3),
    ),
    "btrfs old running": (old_btrfs(", running for 20 seconds"), going(None, None, 0)),
    "btrfs old finished": (old_btrfs(" and finished after 00:01:00", 7), at_rest(7)),
    "btrfs old aborted": (old_btrfs(" and was aborted after 00:01:00"), at_rest(0)),
    "btrfs old interrupted": (old_btrfs(", interrupted after 00:01:00, not running"), at_rest(0)),
    "snapraid clean": (snapraid("No error detected."), at_rest(0)),
    "snapraid errors": (snapraid("DANGER! In the array there are 9 errors!"), at_rest(9)),
    "snapraid unfinished sync": (
        snapraid("You have a sync in progress at 40%.", "No error detected."),
        at_rest(0),
    ),
    "snapraid empty": (snapraid("The array is empty."), at_rest()),
    "two tools": (mdstat("") + pool_scrubbing("7.00% done"), going(7)),
}
