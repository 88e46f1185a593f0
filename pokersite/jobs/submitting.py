"""The one way into the queue."""

import logging

from django.db import transaction

from pokersite.jobs import limits, turns
from pokersite.jobs.clients import Client, digest, new_secret
from pokersite.jobs.models import Job, Lane
from pokersite.jobs.waking import wake_workers

logger = logging.getLogger(__name__)


def submit(job: Job, client: Client) -> str:
    """Store and queue an unsaved job, and return its owner token. May raise `LimitError`."""
    token = give_to(job, client)
    with transaction.atomic():
        limits.admit(client.address, job.kind)
        enqueue(job, Lane.QUICK)
    logger.info("%s queued", job)
    wake_workers()
    return token


def give_to(job: Job, client: Client) -> str:
    """Make the client the job's owner, and return the token that shows it."""
    token = new_secret()
    job.client, job.browser_hash, job.owner_hash = (
        client.address,
        client.browser_hash,
        digest(token),
    )
    return token


def enqueue(job: Job, lane: Lane) -> None:
    job.lane, job.turn = lane, turns.next_turn(job.client, lane, turns.SLICE_SECONDS)
    job.save(force_insert=True)
