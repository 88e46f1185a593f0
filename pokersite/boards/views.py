"""The board form."""

from typing import Any

from engine.squares.position import Position
from engine.squares.reading import read_draft
from pokersite.boards.forms import BoardForm
from pokersite.pages.editor import EditorView


class GridEditorView(EditorView):
    """For a form with a `board`."""

    def initial_values(self) -> dict[str, Any]:
        """An address holds the grid on one line, but the text box has room for five."""
        initial = super().initial_values()
        draft = read_draft(initial.get("board", ""))
        if draft.cells and not draft.remaining and not draft.mistakes:
            initial["board"] = "\n".join(Position(draft.cells).rows)
        return initial


class NewBoardView(GridEditorView):
    form_class = BoardForm
    template_name = "boards/form.html"
