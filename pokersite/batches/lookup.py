"""Finding what a share link shows."""

from typing import TypeVar

from django.http import Http404

from pokersite.batches.models import Item
from pokersite.boards.models import Board
from pokersite.comparisons.models import Comparison
from pokersite.jobs.models import Kind
from pokersite.pages.results import check_id

_J = TypeVar("_J", Board, Comparison)


def find_shared(model: type[_J], id: str) -> _J:
    """The job with this id, or an unsaved, unlisted and unowned stand-in for a batch's item."""
    check_id(id)
    if job := model.objects.filter(id=id).first():
        return job
    item = Item.objects.select_related("batch").filter(id=id).first()
    if item is None or item.is_invalid or not isinstance(shown := stand_in(item), model):
        raise Http404
    return shown


def stand_in(item: Item) -> Board | Comparison:
    """A valid item as the job that it would be on its own."""
    model = Board if item.kind == Kind.BOARD else Comparison
    return model(
        id=item.id,
        kind=item.kind,
        title=f"Line {item.line} of a batch",
        status=item.status,
        result=item.result,
        error=item.error,
        score=item.score,
        verdict=item.verdict,
        created_at=item.batch.created_at,
        **item.input,
    )
