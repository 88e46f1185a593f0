"""From a file's entries to stored items."""

import time
from itertools import islice
from typing import Any

from django.conf import settings

from engine.squares.problem import BoardProblem
from pokersite.batches.models import INVALID_INPUT, Batch, Item
from pokersite.files.limits import too_large, unreadable
from pokersite.files.reading import Entry, ProblemFile
from pokersite.jobs.models import Status

_RULES = ("points", "ace_low", "diagonals", "rules")
_ROWS_AT_ONCE = 250

# Naming every mistake costs far more than reading good cards, so a large file of something else
# could keep a web thread busy for minutes.
_MOST_INVALID_AT_THE_START = 500
_MOST_CPU_SECONDS = 60


def store_items(batch: Batch, file: ProblemFile) -> None:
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
    return {name: item.input[name] for name in _RULES if name in item.input}


def _item(batch: Batch, position: int, entry: Entry) -> Item:
    item = Item(
        batch=batch, position=position, line=entry.line, input=entry.input, extra=entry.extra
    )
    faults = [mistake.detail for mistake in entry.mistakes]
    if isinstance(entry.problem, BoardProblem):
        low, high = settings.MIN_TIME_LIMIT, settings.MAX_TIME_LIMIT
        if not low <= (entry.problem.time_limit or 0) <= high:
            faults.append(f"time_limit must be from {low} to {high} seconds.")
    if faults:
        item.status, item.error = Status.FAILED, {"code": INVALID_INPUT, "detail": " ".join(faults)}
    return item
