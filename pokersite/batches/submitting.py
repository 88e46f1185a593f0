"""From an uploaded file to a queued batch."""

import logging
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from engine import InputError
from pokersite.batches.intake import store_items
from pokersite.batches.models import Batch, Chunk
from pokersite.files.limits import MAX_BYTES
from pokersite.files.reading import read_file
from pokersite.jobs import control, limits
from pokersite.jobs.clients import Client
from pokersite.jobs.leases import expiry
from pokersite.jobs.models import Kind, Lane
from pokersite.jobs.submitting import enqueue, give_to
from pokersite.jobs.waking import wake_workers

logger = logging.getLogger(__name__)

_MOST_CHUNKS = 16
_FEWEST_IN_A_CHUNK = 8
_UPLOAD_SECONDS = 600


@limits.room_for_upload()
def submit_file(
    upload: "UploadedFile[bytes]",
    client: Client,
    *,
    kind: Literal["boards", "comparisons"] | None,
    options: Mapping[str, Any],
    title: str,
    listed: bool,
) -> tuple[Batch, str]:
    """Store and queue a batch, and return it with its owner token.

    Raises `LimitError`, `TooLargeError` or `InputError`, and then stores nothing.
    """
    limits.admit(client.address, Kind.BATCH)
    file = read_file(
        upload.read(MAX_BYTES + 1),
        name=upload.name or "",
        kind=kind,
        defaults={"time_limit": settings.DEFAULT_TIME_LIMIT, **options},
    )
    # Items are stored in short transactions, so that other clients can write in between. Until
    # the last, the batch is hidden, and the sweep deletes it should this process die.
    batch = Batch.objects.create(
        kind=Kind.BATCH,
        title=title,
        client=client.address,
        lease_expires_at=expiry(_UPLOAD_SECONDS),
        item_kind=file.kind,
        options=dict(options),
        extra_columns=list(file.extra_columns),
        total=file.total,
        seconds_left=settings.BATCH_TIME_LIMIT,
    )
    try:
        store_items(batch, file)
    except InputError:
        control.delete(batch)
        raise
    batch.listed, batch.lease_expires_at = listed, None
    token = give_to(batch, client)
    with transaction.atomic():
        batch.save(force_update=True)
        chunks = _queue_chunks(batch)
    logger.info("%s queued with %d items", batch, batch.total)
    wake_workers(chunks)
    return batch, token


def _queue_chunks(batch: Batch) -> int:
    """Several workers can share the chunks. Only one gets a slice in the quick lane."""
    chunks = max(1, min(_MOST_CHUNKS, batch.total // _FEWEST_IN_A_CHUNK))
    for start, end in pairwise(batch.total * index // chunks for index in range(chunks + 1)):
        chunk = Chunk(kind=Kind.CHUNK, parent=batch, client=batch.client, start=start, end=end)
        enqueue(chunk, Lane.SLOW if start else Lane.QUICK)
    return chunks
