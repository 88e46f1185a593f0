from pokersite.jobs.scheduler import Scheduler


def claim(slots):
    """As a slot that has just been woken."""
    return Scheduler(slots).claim()
