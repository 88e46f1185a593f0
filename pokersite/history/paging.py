"""Paging by record number, which costs the same however many records there are.

Each table numbers its own records, so a place in the history is one number for each table. It is
written with full stops between them, and lies just below those numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import Any

PAGE_SIZE = 24
PLACE_PATTERN = r"^[0-9]{1,18}(\.[0-9]{1,18})*\Z"

_TOP = 10**18 - 1


@dataclass(frozen=True)
class Page:
    """Newest first. To turn the page, pass `older` as `before`, or `newer` as `after`."""

    records: list[Any]
    older: str | None
    newer: str | None


def page_of(tables: Sequence[Any], *, before: str = "", after: str = "") -> Page:
    place = (
        [*map(int, (after or before).split(".")), *[_TOP] * len(tables)] if after or before else []
    )
    place = place[: len(tables)] or [_TOP] * len(tables)
    if after:
        found = _next(tables, [{"number__gt": number} for number in place], "number")
        if len(found) <= PAGE_SIZE:
            return page_of(tables)
        top = {table: number + 1 for _, table, number in found[:PAGE_SIZE]}
        place = [top.get(table, min(number + 1, _TOP)) for table, number in enumerate(place)]
    found = _next(tables, [{"number__lt": number} for number in place], "-number")
    shown = found[:PAGE_SIZE]
    bottom = dict(enumerate(place)) | {table: number for _, table, number in shown}
    records = {
        (table, record.number): record
        for table, rows in enumerate(tables)
        for record in rows.model.objects.filter(
            number__in=[number for _, its_table, number in shown if its_table == table]
        ).wholes()
    }
    return Page(
        [records[table, number] for _, table, number in shown if (table, number) in records],
        older=".".join(map(str, bottom.values())) if len(found) > PAGE_SIZE else None,
        newer=".".join(str(max(number - 1, 0)) for number in place) if after or before else None,
    )


def _next(tables: Sequence[Any], bounds: list[dict[str, int]], order: str) -> list[Any]:
    """A page and one more, of all tables by age. Each is its time, its table and its number."""
    lists = [
        [
            (created_at, table, number)
            for created_at, number in rows.filter(**bounds[table])
            .order_by(order)
            .values_list("created_at", "number")[: PAGE_SIZE + 1]
        ]
        for table, rows in enumerate(tables)
    ]
    return list(islice(merge(*lists, reverse=order.startswith("-")), PAGE_SIZE + 1))
