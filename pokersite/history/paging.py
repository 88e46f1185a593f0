"""Paging by job number, which costs the same however many jobs there are."""

from dataclasses import dataclass

from pokersite.jobs.models import Job, JobQuerySet

PAGE_SIZE = 24


@dataclass(frozen=True)
class Page:
    """Newest first. To turn the page, pass `older` as `before`, or `newer` as `after`."""

    numbers: list[int]
    older: int | None
    newer: int | None


def page_of(jobs: JobQuerySet[Job], *, before: int | None, after: int | None) -> Page:
    numbers = jobs.values_list("number", flat=True)
    if after is not None:
        found = list(numbers.filter(number__gt=after).order_by("number")[: PAGE_SIZE + 1])
        if len(found) <= PAGE_SIZE:
            return page_of(jobs, before=None, after=None)
        shown = found[PAGE_SIZE - 1 :: -1]
        return Page(shown, older=shown[-1], newer=shown[0])
    if before is not None:
        numbers = numbers.filter(number__lt=before)
    found = list(numbers.order_by("-number")[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(
        shown,
        older=shown[-1] if len(found) > PAGE_SIZE else None,
        newer=None if before is None else max(before - 1, 0),
    )
