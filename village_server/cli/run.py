"""`village run`: a command as a job. Whatever becomes of the village, the command is unharmed."""

import os
import resource
import signal
import subprocess
import sys
import threading
import time
from typing import NoReturn

BEAT = 30.0
# If this process is killed outright, the run stops being believed after three missed beats.
VALID_FOR = 3 * BEAT + 10
PATIENCE = 2.0  # The longest that an absent village can hold up the exit.
PASSED_ON = (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2)
FROM_KEYBOARD = (signal.SIGINT, signal.SIGQUIT)


class Reporter(threading.Thread):
    """Tells the village of the start, that the run goes on, and of the end, in that order."""

    def __init__(self, name: str) -> None:
        super().__init__(daemon=True)
        self.problem: str | None = "The village did not answer in time."
        self._run = {"name": name, "run": int.from_bytes(os.urandom(6))}
        self._ending: dict[str, object] = {}
        self._ended = threading.Event()

    def run(self) -> None:
        self._tell(kind="run_started", valid_for=VALID_FOR)
        while not self._ended.wait(BEAT):
            self._tell(kind="run_progress", valid_for=VALID_FOR)
        self.problem = self._tell(kind="run_ended", **self._ending)

    def finish(self, exit_code: int, duration: float) -> None:
        self._ending = {"ok": exit_code == 0, "exit_code": exit_code, "duration": duration}
        self._ended.set()
        self.join(PATIENCE)

    def _tell(self, **fields: object) -> str | None:
        from village_server.cli.client import CallError, call  # Loaded while the command runs.

        try:
            call("api/signals", self._run | fields, timeout=5)
        except CallError as error:
            return str(error)
        return None


def _is_in_foreground() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _run_command(command: list[str], reporter: Reporter) -> int:
    """Gives the exit code, or minus the signal that ended it."""
    child: subprocess.Popen[bytes] | None = None
    early: list[int] = []

    def pass_on(number: int, frame: object) -> None:
        if child is None:
            early.append(number)
        elif number not in FROM_KEYBOARD or not _is_in_foreground():
            child.send_signal(number)  # A terminal has sent it to the command already.

    for number in (*PASSED_ON, *FROM_KEYBOARD):
        if signal.getsignal(number) != signal.SIG_IGN:  # Under nohup it stays ignored.
            signal.signal(number, pass_on)
    try:
        child = subprocess.Popen(command, close_fds=False)
    except OSError as error:
        print(f"village run: {command[0]}: {error.strerror}", file=sys.stderr)
        return 127 if isinstance(error, FileNotFoundError) else 126
    finally:
        reporter.start()
    for missed in early:
        child.send_signal(missed)
    return child.wait()


def run_job(name: str, command: list[str]) -> NoReturn:
    reporter = Reporter(name)
    began = time.monotonic()
    result = _run_command(command, reporter)
    exit_code = result if result >= 0 else 128 - result
    reporter.finish(exit_code, round(time.monotonic() - began, 3))
    if reporter.problem:
        print(f"village run: this run was not reported. {reporter.problem}", file=sys.stderr)
    sys.stderr.flush()
    if result < 0:
        # Ending by the same signal tells a shell or systemd what the command itself would have.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -result != signal.SIGKILL:
            signal.signal(-result, signal.SIG_DFL)
        signal.raise_signal(-result)
    os._exit(exit_code)  # The reporter may still be waiting on a name look-up.
