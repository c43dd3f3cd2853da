"""The dispatcher: asks the gate for each role, and wakes a model only for a waiting case."""

import subprocess
import sys
from pathlib import Path

from village_server.cli.agents.desk import ask_desk, read_key
from village_server.cli.agents.profile import profiles_in
from village_server.cli.client import CallError, RefusedError
from village_server.errors import VillageError


def dispatch(home: Path, program: Path) -> None:
    """Prints nothing, since Hermes would deliver it. One role's trouble does not stop the rest."""
    problems = []
    for profile in profiles_in(home):
        if not profile.folder.exists():
            continue  # The owner does without this role.
        try:
            case = ask_desk("gate", key=read_key(profile.key_file))["case"]
        except (RefusedError, VillageError) as error:
            problems.append(f"{profile.key_file}: {error}")
            continue
        except CallError:
            return  # A village that is down must not come back to a failed job of its own making.
        if case is None:
            continue
        command = [sys.executable, "-m", "village_server", "agents", "work", profile.role]
        command += [str(case), "--hermes", str(home), "--program", str(program)]
        # The run outlives this job, so that a slow model holds up neither Hermes nor another role.
        with (profile.folder / "village.log").open("w") as log:
            subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
    if problems:
        raise VillageError("\n".join(problems))
