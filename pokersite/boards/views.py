"""The board form and a board's share link."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from engine.squares.position import Position
from engine.squares.reading import read_draft
from pokersite.boards.forms import BoardForm
from pokersite.boards.models import Board
from pokersite.boards.presentation import BoardPresentation
from pokersite.pages.editor import EditorView
from pokersite.pages.results import preview_image, result_page

Finder = Callable[[type[Board], str], Board]


class NewBoardView(EditorView):
    form_class = BoardForm
    template_name = "boards/form.html"

    def initial_values(self) -> dict[str, Any]:
        """An address holds the grid on one line, but the text box has room for five."""
        initial = super().initial_values()
        draft = read_draft(initial.get("board", ""))
        if draft.cells and not draft.remaining and not draft.mistakes:
            initial["board"] = "\n".join(Position(draft.cells).rows)
        return initial


@require_safe
def result(request: HttpRequest, id: str, find: Finder) -> HttpResponse:
    return result_page(request, BoardPresentation(find(Board, id)), "boards/result.html")


@require_safe
def preview(request: HttpRequest, id: str, find: Finder) -> HttpResponse:
    return preview_image(BoardPresentation(find(Board, id)))
