"""From an uploaded file to a queued batch."""

import logging
import time
from collections.abc import Mapping
from itertools import islice, pairwise
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from pokersite.batches.models import CHUNK, INVALID_INPUT, Batch, Chunk, Item
from pokersite.files.limits import MAX_BYTES, too_large, unreadable
from pokersite.files.reading import Entry, ProblemFile, read_file
from pokersite.jobs import limits
from pokersite.jobs.models import Lane, expiry
from pokersite.jobs.slots import wake_workers
from pokersite.sharing.clients import Client
from pokersite.sharing.models import Status

logger = logging.getLogger(__name__)

_MOST_CHUNKS = 16
_FEWEST_IN_A_CHUNK = 8
_UPLOAD_SECONDS = 600
_ROWS_AT_ONCE = 250

# Naming every mistake costs far more than reading good cards, so a large file of something else
# could keep a web thread busy for minutes.
_MOST_INVALID_AT_THE_START = 500
_MOST_CPU_SECONDS = 60


@limits.room_for_upload()
def submit_file(
    upload: "UploadedFile[bytes]",
    client: Client,
    *,
    kind: str | None,
    options: Mapping[str, Any],
    title: str,
    listed: bool,
) -> tuple[Batch, str]:
    """Store and queue a batch, and return it with its owner token.

    Raises `LimitError`, `TooLargeError` or `InputError`, and then stores nothing.
    """
    limits.admit(client.address, limits.BATCH)
    file = read_file(
        upload.read(MAX_BYTES + 1),
        name=upload.name or "",
        kind=kind,
        defaults={"time_limit": settings.DEFAULT_TIME_LIMIT, **options},
    )
    # Items are stored in short transactions, so that other clients can write in between. Until
    # the last, the batch is hidden, and the sweep deletes it should this process die.
    batch = Batch.objects.create(
        kind=limits.BATCH,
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
        _store_items(batch, file)
        batch.listed, batch.lease_expires_at = listed, None
        batch.solver = batch.kind_of_items.name
        with transaction.atomic():
            token = client.adopt(batch)
            batch.save(force_update=True)
            chunks = _queue_chunks(batch)
    except Exception:
        batch.discard()
        raise
    logger.info("%s queued with %d items", batch, batch.total)
    wake_workers(chunks)
    return batch, token


def _queue_chunks(batch: Batch) -> int:
    """Several workers can share the chunks. Only one gets a slice in the quick lane."""
    chunks = max(1, min(_MOST_CHUNKS, batch.total // _FEWEST_IN_A_CHUNK))
    for start, end in pairwise(batch.total * index // chunks for index in range(chunks + 1)):
        Chunk.objects.create(
            kind=CHUNK,
            parent=batch,
            client=batch.client,
            solver=batch.solver,
            lane=Lane.SLOW if start else Lane.QUICK,
            start=start,
            end=end,
        )
    return chunks


def _store_items(batch: Batch, file: ProblemFile) -> None:
    """Also notes, on the unsaved batch, how many are invalid and the rules that the rest share.

    Raises `InputError` if the file is not worth reading to its end.
    """
    deadline = time.thread_time() + _MOST_CPU_SECONDS
    rules_seen: list[dict[str, Any]] = []
    items = (_item(batch, position, entry) for position, entry in enumerate(file))
    while rows := list(islice(items, _ROWS_AT_ONCE)):
        if not rules_seen and batch.invalid >= _MOST_INVALID_AT_THE_START:
            line, error = batch.items.values_list("line", "error")[0]
            raise unreadable(
                f"None of the first {batch.invalid} items can be read. "
                f"Line {line}: {error['detail']}"
            )
        if time.thread_time() > deadline:
            raise too_large(
                f"The file takes more than {_MOST_CPU_SECONDS} seconds to read, with "
                f"{batch.invalid} bad items so far. Split it into smaller ones."
            )
        Item.objects.bulk_create(rows)
        for item in rows:
            if item.is_invalid:
                batch.invalid += 1
            elif len(rules_seen) < 2 and (rules := _rules_of(item)) not in rules_seen:
                rules_seen.append(rules)
    batch.finished = batch.invalid
    batch.shared_rules = rules_seen[0] if len(rules_seen) == 1 else None


def _rules_of(item: Item) -> dict[str, Any]:
    return {it.name: item.input[it.name] for it in item.batch.kind_of_items.fields if it.rule}


def _item(batch: Batch, position: int, entry: Entry) -> Item:
    item = Item(batch=batch, position=position, line=entry.line, input=entry.input)
    item.extra = entry.extra
    faults = [mistake.detail for mistake in entry.mistakes]
    low, high = settings.MIN_TIME_LIMIT, settings.MAX_TIME_LIMIT
    if entry.problem and not low <= (entry.input.get("time_limit", low) or 0) <= high:
        faults.append(f"time_limit must be from {low} to {high} seconds.")
    if faults:
        item.status, item.error = Status.FAILED, {"code": INVALID_INPUT, "detail": " ".join(faults)}
    return item
