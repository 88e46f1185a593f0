"""The order of the queue: start-time fair queueing between clients.

Each lane has a virtual clock, counted in seconds of work, and the job with the lowest `turn` goes
next. A client's jobs are spaced out by their cost, so a newcomer passes another client's backlog.
"""

from pokersite.jobs.models import Job, Lane

#: How long a job may run in the quick lane, and how long one turn of a batch lasts.
SLICE_SECONDS = 0.25


def next_turn(client: str | None, lane: Lane, cost: float) -> float:
    """The turn for a job that joins `lane` and will take about `cost` seconds."""
    last = _first_turn("-turn", client=client, lane=lane)
    now = _clock(lane)
    return now if last is None else max(now, last + cost)


def _clock(lane: Lane) -> float:
    held = Job.objects.filter(lease_expires_at__isnull=False).values_list("lane", "turn")
    running = [turn for its_lane, turn in held.order_by() if its_lane == lane and turn is not None]
    return max(running) if running else _first_turn("turn", lane=lane) or 0.0


def _first_turn(order: str, **where: object) -> float | None:
    return Job.objects.filter(**where).order_by(order).values_list("turn", flat=True).first()
