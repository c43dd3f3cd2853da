"""The `village` command."""

import sys


def main() -> None:
    # `village run` wraps other people's jobs, so it starts without loading anything it can avoid.
    arguments = sys.argv[1:]
    if len(arguments) > 3 and arguments[0] == "run" and arguments[2] == "--":
        from village_server.cli.run import run_job

        run_job(arguments[1], arguments[3:])

    from village_server.cli.commands import village

    village(prog_name="village")
