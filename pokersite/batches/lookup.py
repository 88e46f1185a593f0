"""Finding what a share link shows."""

import re
from typing import TypeVar

from django.http import Http404

from pokersite.batches.models import Item, ItemKind
from pokersite.boards.models import Board
from pokersite.comparisons.models import Comparison
from pokersite.jobs.models import ID_PATTERN, Kind

_J = TypeVar("_J", Board, Comparison)


def find_shared(model: type[_J], id: str) -> _J:
    """The job with this id, or an unsaved, unlisted and unowned stand-in for a batch's item."""
    if not re.fullmatch(ID_PATTERN, id):
        raise Http404
    if job := model.objects.filter(id=id).first():
        return job
    kind, item_kind = (
        (Kind.BOARD, ItemKind.BOARDS) if model is Board else (Kind.COMPARISON, ItemKind.COMPARISONS)
    )
    item = Item.objects.select_related("batch").filter(id=id, batch__item_kind=item_kind).first()
    if item is None or item.is_invalid:
        raise Http404
    return model(
        id=item.id,
        kind=kind,
        title=f"Line {item.line} of a batch",
        status=item.status,
        result=item.result,
        error=item.error,
        score=item.score,
        verdict=item.verdict,
        created_at=item.batch.created_at,
        **item.input,
    )
