"""Child processes that are ended by their own id, and waiting for things to happen."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import psutil


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=60, pause=0.05):
    """Return the first true value of `condition()`. The limit only keeps a fault from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(pause)
    return value


class Process:
    """A command in a process group of its own, with its output in a file."""

    def __init__(self, command, log, **options):
        self.command = [str(part) for part in command]
        self.log = log
        self._options = options
        self._process = None
        self._log_start = 0

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()

    def is_ready(self):
        return True

    def start(self):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **self._options,
            )
        until(lambda: self.is_ready() or not self.is_alive, seconds=600)
        if not self.is_alive:
            raise RuntimeError(f"{self.command} ended:\n{self.output}")
        return self

    @property
    def pid(self):
        return self._process.pid

    @property
    def is_alive(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """Since the latest start."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def children(self):
        return psutil.Process(self.pid).children()

    def stop(self, how=signal.SIGINT):
        """Ask it to end, and return its exit status."""
        self._process.send_signal(how)
        return self._process.wait(60)

    def restart(self):
        self.stop()
        self.start()

    def kill(self):
        if self.is_alive:
            self._signal_group(signal.SIGKILL)
            self._process.wait()

    def freeze(self):
        self._signal_group(signal.SIGSTOP)

    def thaw(self):
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)
