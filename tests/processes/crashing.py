"""`pokersite`, except that a comparison with a dead 2C kills the process that runs it."""

import os
import signal
import sys

from celery.signals import worker_process_init

from engine.showdown import analysis
from pokersite.cli import main

analyse = analysis.analyse


def analyse_or_die(problem):
    if "2C" in problem.dead:
        os.kill(os.getpid(), signal.SIGKILL)
    return analyse(problem)


@worker_process_init.connect
def shorten_leases(**_):
    """The test waits for several to run out, one after another."""
    sys.modules["pokersite.jobs.leases"].LEASE_SECONDS = 4


if __name__ == "__main__":
    analysis.analyse = analyse_or_die
    sys.exit(main())
