"""`village run`: a command as a job. Whatever becomes of the village, the command is unharmed."""

import errno
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NoReturn

BEAT = 30.0
# If this process is killed outright, the run stops being believed after three missed beats.
VALID_FOR = 3 * BEAT + 10
PATIENCE = 2.0  # The longest that an absent village can hold up the exit.
RETRY = 0.1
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
        was_there = self._tell(kind="run_started", valid_for=VALID_FOR) is None
        while not self._ended.wait(BEAT):
            self._tell(kind="run_progress", valid_for=VALID_FOR)
        self.problem = self._tell(kind="run_ended", **self._ending)
        while self.problem and was_there:  # It may only be restarting. `finish` sets the limit.
            time.sleep(RETRY)
            self.problem = self._tell(kind="run_ended", **self._ending)

    def finish(self, exit_code: int, duration: float) -> None:
        self._ending = {"ok": exit_code == 0, "exit_code": exit_code, "duration": duration}
        self._ended.set()
        self.join(PATIENCE)

    def _tell(self, **fields: object) -> str | None:
        from village_server.cli.client import CallError, call  # Loaded while the command runs.

        try:
            call("api/signals", "jobs", self._run | fields, timeout=5)
        except CallError as error:
            return str(error)
        return None


def _complain(message: str) -> None:
    """Standard error may be closed or full, and that must not change the exit code."""
    if sys.stderr is not None:
        with suppress(OSError):
            os.write(sys.stderr.fileno(), os.fsencode(f"village run: {message}\n"))


def _environment_as_given() -> dict[bytes, bytes] | None:
    """Under cron's plain locale Python adds LC_CTYPE to its own. Linux keeps the original."""
    try:
        with open("/proc/self/environ", "rb") as file:
            entries = [entry.partition(b"=") for entry in file.read().split(b"\0")]
    except OSError:
        return None
    return {name: value for name, _, value in entries if name}


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(command, close_fds=False, env=_environment_as_given())
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
    return _start(["/bin/sh", "-c", '"$0" "$@"', *command])  # A script with no "#!" line.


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
        child = _start(command)
    except OSError as error:
        _complain(f"{command[0]}: {error.strerror}")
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
        _complain(f"this run was not reported. {reporter.problem}")
    if result < 0:
        # Ending by the same signal tells a shell or systemd what the command itself would have.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -result != signal.SIGKILL:
            signal.signal(-result, signal.SIG_DFL)
        signal.raise_signal(-result)
    os._exit(exit_code)  # The reporter may still be waiting on a name look-up.
