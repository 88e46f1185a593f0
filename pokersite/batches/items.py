"""One page of a batch's items."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from pokersite.batches.models import Batch, Item
from pokersite.sharing.models import Status
from pokersite.sharing.presentation import Presentation, present

PAGE_SIZE = 25
_MOST_EXTRA = 4


@dataclass(frozen=True)
class ItemRow:
    """`shown` is None for an item that could not be read."""

    item: Item
    shown: Presentation[Any] | None

    @property
    def extra(self) -> list[tuple[str, str]]:
        """The first of the file's other columns. The exports have them all."""
        return [(name, text) for name, text in self.item.extra.items() if text][:_MOST_EXTRA]


def page_of_items(
    batch: Batch, number: str | None, *, only_faults: bool
) -> tuple["Page[int]", list[ItemRow]]:
    """Positions have no gaps, so a page far into the batch costs no more than the first."""
    positions: Sequence[int] = range(batch.total)
    if only_faults:
        faults = batch.items.filter(status=Status.FAILED)
        positions = list(faults.values_list("position", flat=True))
    page = Paginator(positions, PAGE_SIZE).get_page(number)
    items = batch.items.filter(position__in=list(page))
    return page, [ItemRow(item, present(item) if item.has_page else None) for item in items]
