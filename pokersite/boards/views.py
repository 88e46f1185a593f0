"""The board form."""

from typing import Any

from engine.squares.position import Position
from engine.squares.reading import read_draft
from pokersite.boards.forms import BoardForm
from pokersite.pages.editor import EditorView
from pokersite.pages.scoring import scoring_values
from pokersite.problems.wording import cards_shown
from pokersite.sharing.presentation import Offer, Resubmission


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

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = kwargs["form"]
        return super().get_context_data(offer=form.errors and _advice_for(form), **kwargs)


def _advice_for(form: BoardForm) -> Offer | None:
    """A sound board that lacks remaining cards is likely a game in progress."""
    data = form.cleaned_data
    cells, remaining, mistakes = read_draft(form.data.get("board", ""), form.data.get("remaining"))
    if not cells or mistakes or len(remaining) >= cells.count(None):
        return None
    card = remaining if len(remaining) == 1 else ()
    values = {
        "board": "/".join(Position(cells).rows),
        "card": " ".join(card),
        **scoring_values(form.scoring_options()),
        **{name: data.get(name, "") for name in ("title", "unlisted")},
    }
    label = f"Ask the coach where {cards_shown(card) or 'the next card'} goes"
    return Offer(label, Resubmission("new-advice", values), is_link=True)
